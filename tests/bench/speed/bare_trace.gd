extends Node3D
## Runs `rust/bare-trace` for all knights, once their skeletons are posed.

const MANIFEST := "res://.godot/bare_trace.gdextension"
## Seconds between the poses of the hand that make its path.
const INTERVAL := 1.0 / 120.0

var _trace: RefCounted


class Tip:
	extends Node3D

	signal began
	signal ticked
	signal ended
	signal hit_landed(hit: CombatHit)


func _init(poses: Array[Transform3D], ground: RID) -> void:
	if not GDExtensionManager.is_extension_loaded(MANIFEST):
		GDExtensionManager.load_extension(MANIFEST)
	var sphere := SphereShape3D.new()
	sphere.radius = 1.4
	var near := PhysicsShapeQueryParameters3D.new()
	near.shape = sphere
	near.collide_with_areas = true
	near.exclude = [ground]
	_trace = ClassDB.class_call_static(&"BareTrace", &"make", poses, INTERVAL, near)


func _physics_process(_delta: float) -> void:
	_trace.call_deferred(&"step", get_world_3d().direct_space_state)


func _exit_tree() -> void:
	_trace.call(&"remove_knights")


## The poses that a clip gives a hand.
static func follow(
	player: AnimationPlayer, clip: StringName, hand: BoneAttachment3D
) -> Array[Transform3D]:
	var poses: Array[Transform3D] = []
	player.play(clip)
	for index in floori(player.current_animation_length / INTERVAL):
		player.seek(index * INTERVAL, true)
		poses.append(hand.get_skeleton().get_bone_global_pose(hand.bone_idx))
	return poses


func add_knight(player: AnimationPlayer, tip: Tip, target: Node3D) -> void:
	tip.position.y = 1.0
	_trace.call(&"add_knight", player, tip.get_parent(), tip, target)
