extends Node
## Films its parent, a ready fighter, in every drawn frame. It reads only the engine's own nodes.

const BladePath = preload("res://bench/accuracy/blade_path.gd")
const Swing = preload("res://bench/accuracy/swing.gd")

var _window: AttackTraceNotify
var _frames: Array[Frame] = []
## The body's transform after each tick.
var _places: Dictionary[int, Transform3D] = {}

@onready var _body: Node3D = get_parent()
@onready var _player := Swing.player_of(_body)
@onready var _skeleton := Swing.skeleton_of(_body)
@onready var _sword: MeleeWeapon = _body.get_node("Hand/Sword")


class Frame:
	var clip_time: float
	var tick: int
	var fraction: float
	## From the sword's space to the body's.
	var pose: Transform3D


func _init(window: AttackTraceNotify) -> void:
	_window = window


func _process(_delta: float) -> void:
	var frame := Frame.new()
	frame.tick = Engine.get_physics_frames()
	_places[frame.tick] = _body.global_transform
	if _player.current_animation != _window.animation:
		return
	frame.clip_time = _player.current_animation_position
	frame.fraction = Engine.get_physics_interpolation_fraction()
	var hand := _skeleton.get_bone_global_pose(_skeleton.find_bone("weapon.R"))
	var model := _body.global_transform.affine_inverse() * _skeleton.global_transform
	frame.pose = model * hand * _sword.transform
	_frames.append(frame)


## Whether the window is over, and the body has been seen at the tick after.
func is_complete() -> bool:
	var over := _frames.filter(
		func(frame: Frame) -> bool: return frame.clip_time > _window.end_time
	)
	return not over.is_empty() and _places.has(over[0].tick + 1)


## The blade's path through the window, as seen from something that has moved by [param drift] in
## each tick after [param start]. It is null if the window opened before the clip was first drawn.
func path(drift: Vector3, start: int) -> BladePath:
	if _frames[0].clip_time > _window.start_time:
		return null
	var result := BladePath.new()
	for index in range(1, _frames.size()):
		var early := _frames[index - 1]
		var late := _frames[index]
		var from := maxf(early.clip_time, _window.start_time)
		var to := minf(late.clip_time, _window.end_time)
		if from >= to:
			continue
		var poses := [early, late].map(_in_world.bind(drift, start))
		var tip := _sword.blade_tip.position
		var parts := ceili((poses[0] * tip).distance_to(poses[1] * tip) / BladePath.MAX_STRIDE) + 1
		for part in parts + 1:
			var time := lerpf(from, to, float(part) / parts)
			var share := inverse_lerp(early.clip_time, late.clip_time, time)
			var pose: Transform3D = poses[0].interpolate_with(poses[1], share)
			result.add(time, pose * _sword.blade_base.position, pose * tip)
	return result


## A body goes evenly from its place at one tick to its place at the next.
func _in_world(frame: Frame, drift: Vector3, start: int) -> Transform3D:
	var body := _places[frame.tick].interpolate_with(_places[frame.tick + 1], frame.fraction)
	return (body * frame.pose).translated(-drift * (frame.tick - start + frame.fraction))
