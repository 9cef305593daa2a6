class_name Rig
extends RefCounted
## A wielder with a weapon, a hit window and clips, whose motion is easy to work out by hand.
##
## Its arm turns about the vertical axis, 1 m above the ground, and holds a level blade that reaches
## from 0.5 m to 1.5 m from that axis. Bearing 0 is straight ahead (-Z) and positive is to the left.
## The clips "swing" and "again" turn it evenly from -90° to 90° in one second, and "swing" has a
## window from 0.3 s to 0.7 s. "idle" holds it at 90°. Before any clip has played it points ahead.

enum Keys { ROTATION, VALUE, BEZIER }

const SWING = {0.0: -90.0, 0.5: 0.0, 1.0: 90.0}
const IDLE = {0.0: 90.0, 1.0: 90.0}
const BLADE_RADIUS = 0.03

var root
var hand
var weapon
var window
var player
var tree
var skeleton
var attack = &"swing"
var idle = &"idle"
var arm_track = "Arm"
var keys = Keys.ROTATION


## The point at `reach` metres from the axis, at the blade's height.
static func at_bearing(degrees, reach = 1.0):
	return Vector3.UP + Vector3.FORWARD.rotated(Vector3.UP, deg_to_rad(degrees)) * reach


## Where the swing has the blade at `clip_time`.
static func at(clip_time, reach = 1.0):
	return at_bearing(-90.0 + 180.0 * clip_time, reach)


## A weapon whose blade runs from its origin to `tip`.
static func sword(tip = Vector3.FORWARD):
	var marker = Build.with(Marker3D.new(), {name = "Tip", position = tip})
	return Build.with(MeleeWeapon.new(), {name = "Weapon", blade_tip = marker}, [marker])


## A rig with no skeleton.
static func of_nodes(key_kind = Keys.ROTATION, body = Node3D.new()):
	var rig = Build.with(Rig.new(), {keys = key_kind})
	rig.hand = Build.with(Node3D.new(), {name = "Hand", position = Vector3(0, 0, -0.5)})
	var arm = Build.with(Node3D.new(), {name = "Arm", position = Vector3.UP}, [rig.hand])
	rig.root = Build.with(body, {name = "Wielder"}, [arm])
	rig.add_player()
	rig.equip(sword())
	return rig


## A rig with the bones Hips, Arm and Hand, of the same size in the world at any `scale`.
static func of_bones(scale = 1.0, prefix = ""):
	var rig = Rig.new()
	rig.skeleton = Build.with(Skeleton3D.new(), {name = "Skeleton"})
	var offsets = {Hips = Vector3.UP / 2, Arm = Vector3.UP / 2, Hand = Vector3.FORWARD / 2}
	for bone_name in offsets:
		var bone = rig.skeleton.add_bone(prefix + bone_name)
		rig.skeleton.set_bone_parent(bone, bone - 1)
		rig.skeleton.set_bone_rest(bone, Transform3D(Basis.IDENTITY, offsets[bone_name] / scale))
	rig.skeleton.reset_bone_poses()
	rig.hand = Build.with(BoneAttachment3D.new(), {name = "Hand", bone_name = prefix + "Hand"})
	rig.skeleton.add_child(rig.hand)
	var armature = Build.with(Node3D.new(), {name = "Armature"}, [rig.skeleton])
	armature.scale = Vector3.ONE * scale
	rig.root = Build.with(Node3D.new(), {name = "Wielder"}, [armature])
	rig.arm_track = "Armature/Skeleton:%sArm" % prefix
	rig.add_player()
	rig.equip(sword(Vector3.FORWARD / scale))
	return rig


## The rig around a copy of another one's root.
static func around(copy):
	var rig = Build.with(Rig.new(), {root = copy, player = copy.get_node("Player")})
	rig.weapon = copy.find_child("Weapon", true, false)
	rig.window = rig.weapon.get_node("Window")
	rig.hand = rig.weapon.get_parent()
	return rig


## Adds a player with the three clips. It runs in step with physics.
func add_player():
	player = Build.with(AnimationPlayer.new(), {name = "Player"})
	player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
	root.add_child(player)
	add_clip("swing", SWING)
	add_clip("again", SWING)
	add_clip("idle", IDLE)


## Puts a weapon in the hand, with the usual window.
func equip(new_weapon):
	weapon = new_weapon
	window = add_window({animation = attack, start_time = 0.3, end_time = 0.7})
	hand.add_child(weapon, true)


func add_window(properties, parent = weapon):
	var added = Build.with(AttackTraceNotify.new(), {name = "Window", animation = attack})
	parent.add_child(Build.with(added, properties), true)
	return added


func set_window(start_time, end_time):
	Build.with(window, {start_time = start_time, end_time = end_time})


## Adds or replaces the clip "name" or "library/name". `bearings` maps seconds to degrees.
func add_clip(clip_name, bearings):
	var library = clip_name.get_base_dir()
	if not player.has_animation_library(library):
		player.add_animation_library(library, AnimationLibrary.new())
	var clip = Build.with(Animation.new(), {length = bearings.keys().max()})
	Tracks.turn(clip, arm_track, bearings, keys)
	player.get_animation_library(library).add_animation(clip_name.get_file(), clip)
	return clip


func attack_clip():
	return player.get_animation(attack)


## Hands the player's clips to an AnimationTree on the same clock.
func use_tree(tree_root):
	tree = Build.with(AnimationTree.new(), {name = "Tree", tree_root = tree_root})
	tree.callback_mode_process = player.callback_mode_process
	tree.anim_player = "../" + player.name
	player.add_sibling(tree)
	return tree


## Slopes the blade down so that its tip drags through the ground. Its middle is 0.475 m high.
func drag_tip():
	weapon.blade_tip.position = Vector3(0, -1.05, -1)
