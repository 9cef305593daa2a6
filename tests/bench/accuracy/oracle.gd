extends "res://bench/accuracy/blade_path.gd"
## Where a blade really goes, found by seeking the engine's own player. It uses nothing of the kit.

const Swing = preload("res://bench/accuracy/swing.gd")

const RATE = 4000.0
const MIN_INTERVAL = 1e-6

var length: float

var _swing: Swing
var _player: AnimationPlayer
var _limb: Node3D
var _bone := -1


## Poses a model of its own, which lives under [param parent] for the length of this call.
func _init(swing: Swing, parent: Node) -> void:
	_swing = swing
	var model := swing.instantiate()
	parent.add_child(model)
	_limb = Swing.skeleton_of(model)
	if _limb:
		_bone = (_limb as Skeleton3D).find_bone(swing.limb)
		assert(_bone >= 0, "%s has no bone %s." % [swing.rig, swing.limb])
	else:
		_limb = model.find_child(swing.limb)
	_player = Swing.player_of(model)
	_player.play(swing.clip)
	length = _player.current_animation_length
	for i in ceili(length * RATE) + 1:
		_sample_up_to(minf(i / RATE, length))
	model.free()


func _sample_up_to(time: float) -> void:
	_player.seek(time, true, true)
	var pose := _limb.global_transform
	if _bone >= 0:
		pose *= (_limb as Skeleton3D).get_bone_global_pose(_bone)
	var base := pose * _swing.base
	var tip := pose * _swing.tip
	if stride_to(base, tip) > MAX_STRIDE and time - times[-1] > MIN_INTERVAL:
		_sample_up_to((times[-1] + time) / 2.0)
		_sample_up_to(time)
	else:
		add(time, base, tip)
