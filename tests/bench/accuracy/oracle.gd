extends RefCounted
## Where a blade really goes, found by seeking the engine's own player. It uses nothing of the kit.

const Swing = preload("res://bench/accuracy/swing.gd")

const RATE = 4000.0
## Where an end of the blade moves further than this between two samples, more are taken.
const MAX_STRIDE = 0.004
const MIN_INTERVAL = 1e-6

var length: float
var times := PackedFloat64Array()
var bases := PackedVector3Array()
var tips := PackedVector3Array()
## Up to each sample, a bound on how far any point of the blade has moved.
var travel := PackedFloat64Array()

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


## The first sample at which the blade has made this share of its whole travel.
func sample_at_travel(share: float) -> int:
	return mini(travel.bsearch(share * travel[-1]), travel.size() - 1)


## Between samples [param first] and [param last], the least distance from the blade's axis to
## [param point], and the clip time of that approach.
func closest_approach(point: Vector3, first: int, last: int) -> Vector2:
	var least := INF
	var least_time := 0.0
	# A coarse pass makes the exact one skip more.
	for i in range(first, last + 1, 128):
		var distance := distance_at(point, i)
		if distance < least:
			least = distance
			least_time = times[i]
	var i := first
	while i <= last:
		var distance := distance_at(point, i)
		if distance < least:
			least = distance
			least_time = times[i]
		# The blade cannot come closer until it has travelled the difference.
		i = maxi(i + 1, travel.bsearch(travel[i] + distance - least, false))
	return Vector2(least, least_time)


func distance_at(point: Vector3, sample: int) -> float:
	var nearest := Geometry3D.get_closest_point_to_segment(point, bases[sample], tips[sample])
	return point.distance_to(nearest)


func _sample_up_to(time: float) -> void:
	_player.seek(time, true, true)
	var pose := _limb.global_transform
	if _bone >= 0:
		pose *= (_limb as Skeleton3D).get_bone_global_pose(_bone)
	var base := pose * _swing.base
	var tip := pose * _swing.tip
	if times.is_empty():
		travel.append(0.0)
	else:
		var stride := maxf(base.distance_to(bases[-1]), tip.distance_to(tips[-1]))
		if stride > MAX_STRIDE and time - times[-1] > MIN_INTERVAL:
			_sample_up_to((times[-1] + time) / 2.0)
			_sample_up_to(time)
			return
		travel.append(travel[-1] + stride)
	times.append(time)
	bases.append(base)
	tips.append(tip)
