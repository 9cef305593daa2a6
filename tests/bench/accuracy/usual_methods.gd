extends Node3D
## Four common ways to detect a blade's hits. Put it on the limb, and call [method step] each tick.
## Each finds every target in its way, not only the first, and counts a target once.

const Swing = preload("res://bench/accuracy/swing.gd")

const RAY = "One ray from hilt to tip each tick"
const AREA = "Area3D on the weapon"
const RAYS = "8 rays from the last pose to this one"
const CAPSULES = "8 capsule sub-steps along an arc"
const PARTS = 8
const MAX_RESULTS = 256

## For each method, the bodies that it has hit, each with a count of 1.
var hits := {RAY: {}, AREA: {}, RAYS: {}, CAPSULES: {}}

var _swing: Swing
var _area := Area3D.new()
var _capsule_pose: Transform3D
var _queries := {}
var _last_pose: Transform3D
var _was_active := false


func _init(swing: Swing) -> void:
	_swing = swing
	var capsule := CapsuleShape3D.new()
	capsule.radius = Swing.BLADE_RADIUS
	capsule.height = swing.base.distance_to(swing.tip) + 2.0 * Swing.BLADE_RADIUS
	var turn := Quaternion(Vector3.UP, swing.base.direction_to(swing.tip))
	_capsule_pose = Transform3D(Basis(turn), swing.base.lerp(swing.tip, 0.5))

	var collider := CollisionShape3D.new()
	collider.shape = capsule
	_area.transform = _capsule_pose
	_area.collision_layer = 0
	_area.add_child(collider)
	add_child(_area)

	for method: String in [RAY, RAYS]:
		_queries[method] = PhysicsRayQueryParameters3D.new()
		_queries[method].hit_from_inside = true
	_queries[CAPSULES] = PhysicsShapeQueryParameters3D.new()
	_queries[CAPSULES].shape = capsule


func step(active: bool) -> void:
	var pose := global_transform
	if _was_active:
		# An area reports the overlaps of the tick before.
		for body in _area.get_overlapping_bodies():
			hits[AREA][body] = 1
	if active:
		var from := _last_pose if _was_active else pose
		_cast_ray(RAY, pose * _swing.base, pose * _swing.tip)
		for i in PARTS:
			var point := _swing.base.lerp(_swing.tip, i / (PARTS - 1.0))
			_cast_ray(RAYS, from * point, pose * point)
			_overlap(from.interpolate_with(pose, (i + 1.0) / PARTS) * _capsule_pose)
	_last_pose = pose
	_was_active = active


func _cast_ray(method: String, from: Vector3, to: Vector3) -> void:
	if from.is_equal_approx(to):
		return
	var query: PhysicsRayQueryParameters3D = _queries[method]
	query.from = from
	query.to = to
	var space := get_world_3d().direct_space_state
	var result := space.intersect_ray(query)
	while result:
		_record(method, result)
		result = space.intersect_ray(query)


func _overlap(pose: Transform3D) -> void:
	var query: PhysicsShapeQueryParameters3D = _queries[CAPSULES]
	query.transform = pose.orthonormalized()
	for result in get_world_3d().direct_space_state.intersect_shape(query, MAX_RESULTS):
		_record(CAPSULES, result)


func _record(method: String, result: Dictionary) -> void:
	hits[method][result.collider] = 1
	var excluded: Array[RID] = _queries[method].exclude
	excluded.append(result.rid)
	_queries[method].exclude = excluded
