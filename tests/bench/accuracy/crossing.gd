extends Node3D
## Two models swing the same clip from seeded places, so that their blades cross or just miss.

const Clock = preload("res://harness/clock.gd")
const Oracle = preload("res://bench/accuracy/oracle.gd")
const Swing = preload("res://bench/accuracy/swing.gd")
const Targets = preload("res://bench/accuracy/targets.gd")

const PAIRS = 8
## Metres by which a crossing or a miss has to be one.
const MARGIN = 0.01
const NEAR_MISS = 0.15

var _swing: Swing
var _oracle: Oracle
## For each pair: what takes the first model to the second, and the clip times between which the
## blades come to touch. A pair that misses has none.
var _pairs: Array[Dictionary] = []


func _init(swing: Swing, oracle: Oracle, random_seed: int) -> void:
	_swing = swing
	_oracle = oracle
	var dice := RandomNumberGenerator.new()
	dice.seed = hash([swing.title(), random_seed])
	while _pairs.size() < PAIRS:
		var sample := dice.randi_range(0, oracle.times.size() - 1)
		var turn := Basis(Vector3.UP, dice.randf_range(1.0, TAU - 1.0))
		var spot := oracle.bases[sample].lerp(oracle.tips[sample], dice.randf_range(0.5, 1.2))
		var shift := spot - turn * oracle.tips[sample] + Vector3.UP * dice.randfn(0.0, 0.2)
		var pair := _judge(Transform3D(turn, shift))
		if not pair.is_empty() and pair.touch.is_empty() == bool(_pairs.size() % 2):
			_pairs.append(pair)


static func title_of(swing: Swing) -> String:
	return "clash/%s/%s" % [swing.rig, swing.clip]


func run(rate: int, speed: float) -> Dictionary:
	Engine.physics_ticks_per_second = rate
	await get_tree().process_frame
	var heard: Array[Array] = []
	for index in PAIRS:
		for side: Transform3D in [Transform3D.IDENTITY, _pairs[index].frame]:
			heard.append(_add_model(side.translated(Vector3.UP * 10.0 * index)))
	await Clock.ticks(2)
	for model in get_children():
		Swing.player_of(model).play(_swing.clip, -1, speed)
	await Clock.ticks(ceili(_oracle.length / speed * rate) + 3)
	for model in get_children():
		model.free()
	var score := {
		method = Targets.TRACE,
		missed_pierced = 0,
		missed_grazed = 0,
		false_hits = 0,
		doubled = 0,
		faults = []
	}
	for index in heard.size():
		var fault := _fault(heard[index], _pairs[index >> 1].touch)
		if fault:
			score[fault] += 1
			score.faults.append(
				"%s: heard at %s, for %s" % [fault, heard[index], _pairs[index >> 1]]
			)
	return {
		swing = title_of(_swing),
		rate = rate,
		speed = speed,
		pierced = PAIRS,
		grazed = 0,
		cleared = PAIRS,
		scores = [score]
	}


## A clash at the wrong time counts as a false one.
func _fault(times: Array, touch: Array) -> String:
	if times.is_empty():
		return "" if touch.is_empty() else "missed_pierced"
	if times.size() > 1:
		return "doubled"
	return "" if touch and times[0] >= touch[0] and times[0] <= touch[1] else "false_hits"


## Empty for a pair that is too close to call, or too far apart to test anything.
func _judge(frame: Transform3D) -> Dictionary:
	var least := INF
	var apart := -1.0
	for sample in _oracle.times.size():
		var base := _oracle.bases[sample]
		var tip := _oracle.tips[sample]
		var ends := Geometry3D.get_closest_points_between_segments(
			base, tip, frame * base, frame * tip
		)
		var gap := ends[0].distance_to(ends[1]) - 2.0 * Swing.BLADE_RADIUS
		if gap < -MARGIN:
			return {frame = frame, touch = [apart, _oracle.times[sample]]} if apart >= 0.0 else {}
		least = minf(least, gap)
		if least > MARGIN:
			apart = _oracle.times[sample]
	return {frame = frame, touch = []} if least > MARGIN and least < NEAR_MISS else {}


## Returns a list that gains the clip time of each of its clashes.
func _add_model(frame: Transform3D) -> Array[float]:
	var model := _swing.instantiate()
	model.transform = frame * model.transform
	Swing.player_of(model).callback_mode_process = (
		AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
	)
	var weapon := _swing.make_weapon(0.0, _oracle.length)
	weapon.can_clash = true
	weapon.wielder = model
	_swing.limb_of(model).add_child(weapon)
	add_child(model)
	var times: Array[float] = []
	weapon.clashed.connect(func(hit: CombatHit) -> void: times.append(hit.clip_time))
	return times
