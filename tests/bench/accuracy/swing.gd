extends RefCounted
## One clip of one rig, with a blade on one limb.

const BLADE_RADIUS = 0.03

var rig: String
var scene: PackedScene
var clip: String
## A bone, or a node on a rig without a skeleton.
var limb: String
## The blade's ends, in the limb's space.
var base: Vector3
var tip: Vector3


func title() -> String:
	return "%s/%s/%s" % [rig, clip, limb]


## A fresh model, away from the origin and turned, so that mixed-up spaces show.
func instantiate() -> Node3D:
	var model: Node3D = scene.instantiate()
	model.position = Vector3(3.0, 0.5, -2.0)
	model.rotation.y = 0.7
	return model


func limb_of(model: Node3D) -> Node3D:
	var skeleton := skeleton_of(model)
	if skeleton == null:
		return model.find_child(limb)
	var attachment := BoneAttachment3D.new()
	attachment.bone_name = limb
	skeleton.add_child(attachment)
	return attachment


func make_weapon(start_time: float, end_time: float) -> MeleeWeapon:
	var weapon := MeleeWeapon.new()
	weapon.blade_radius = BLADE_RADIUS
	weapon.blade_base = _add_socket(weapon, base)
	weapon.blade_tip = _add_socket(weapon, tip)
	var window := AttackTraceNotify.new()
	window.animation = clip
	window.start_time = start_time
	window.end_time = end_time
	window.damage = 0.01
	weapon.add_child(window)
	return weapon


func _add_socket(weapon: Node3D, place: Vector3) -> Marker3D:
	var socket := Marker3D.new()
	socket.position = place
	weapon.add_child(socket)
	return socket


static func player_of(model: Node) -> AnimationPlayer:
	return model.find_children("*", "AnimationPlayer")[0]


static func skeleton_of(model: Node) -> Skeleton3D:
	var found := model.find_children("*", "Skeleton3D")
	return null if found.is_empty() else found[0]
