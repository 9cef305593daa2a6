extends Node3D
## The kit's ready fighter attacks twice in the same way: first to be filmed, then through moving
## targets that are placed by that film.

const Clock = preload("res://harness/clock.gd")
const Course = preload("res://bench/accuracy/course.gd")
const Film = preload("res://bench/accuracy/film.gd")
const Swing = preload("res://bench/accuracy/swing.gd")
const Targets = preload("res://bench/accuracy/targets.gd")

const FIGHTER = "res://addons/melee_kit/scenes/fighter.tscn"
## The sword cuts what is on it, and the fighter walks through it.
const TARGET_LAYER = 2
const FRAMES_PER_CLIP_SECOND = 720.0
## For each: the window, the seconds of the fade into it, the way that the fighter runs before it,
## the input, where the thing that it aims at starts, and the velocity of that and of the targets.
const PLANS = {
	fading = ["Forehand", 0.3, Vector3.ZERO, &"light", null, Vector3(2, 0, 1)],
	running = ["Forehand", 0.2, Vector3(1, 0, -1), &"light", null, Vector3(-6, 0, 5)],
	chaining = ["Backhand", 0.25, Vector3.ZERO, &"light", null, Vector3(0, -3, 0)],
	turning = ["Forehand", 0.1, Vector3.LEFT, &"light", Vector3(-1, 1, 2), Vector3(5, 0, 0)],
	stooping = ["Forehand", 0.2, Vector3.ZERO, &"light", Vector3(1, -0.4, -2), Vector3(-2, 0, 0)],
	reaching = ["Overhead", 0.1, Vector3.ZERO, &"heavy", Vector3(0, 2.6, -2), Vector3(1, 0, 0)],
}

var _plan: String
var _fighter: CombatCharacterBody
var _film: Film
var _counts: Dictionary
## The tick after which the targets move.
var _start: int


func _init(plan: String) -> void:
	_plan = plan
	var ground := _solid(Vector3(60, 1, 60), Vector3.DOWN / 2.0)
	add_child(ground)


func title() -> String:
	return "fighter/" + _plan


## Returns a report, which is empty if the swing is over too soon to be drawn.
func run(rate: int, speed: float, random_seed: int) -> Dictionary:
	var usual := Engine.physics_ticks_per_second
	var usual_jitter_fix := Engine.physics_jitter_fix
	# It bends the length of frames for a while after each change of the tick rate.
	Engine.physics_jitter_fix = 0.0
	await _slow_down(rate, FRAMES_PER_CLIP_SECOND * speed / rate)
	await _attack(rate, speed, Node3D.new())
	var path := _film.path(PLANS[_plan][5] / rate, _start)
	var report := {}
	if path:
		var course := Course.new(title(), path, "whole", random_seed)
		var targets := Targets.new(course, TARGET_LAYER)
		targets.velocity = PLANS[_plan][5]
		await _attack(rate, speed, targets)
		report = course.summary(rate, speed)
		report.scores = [targets.score_of(Targets.TRACE, _counts)]
	_fighter.get_parent().free()
	Engine.time_scale = 1.0
	Engine.physics_ticks_per_second = usual
	Engine.physics_jitter_fix = usual_jitter_fix
	return report


## Has a whole number of frames drawn in each tick, and no fewer than [param frames] if it can.
func _slow_down(rate: int, frames: float) -> void:
	await Clock.ticks(2)
	await get_tree().process_frame
	var frame_rate := roundi(Engine.time_scale / get_process_delta_time())
	var ticks := maxi(floori(frame_rate / maxf(frames, 2.0)), 1)
	while frame_rate % ticks != 0:
		ticks -= 1
	Engine.physics_ticks_per_second = ticks
	Engine.time_scale = float(ticks) / rate
	await Clock.ticks(2)


func _attack(rate: int, speed: float, targets: Node3D) -> void:
	var plan: Array = PLANS[_plan]
	if is_instance_valid(_fighter):
		_fighter.get_parent().free()
	var stage := Node3D.new()
	add_child(stage)
	_fighter = _make_fighter(plan[1] / speed, speed)
	stage.add_child(_fighter)
	stage.add_child(targets)
	_start = Engine.get_physics_frames()
	var sword: MeleeWeapon = _fighter.get_node("Hand/Sword")
	_film = Film.new(sword.get_node(plan[0]))
	_fighter.add_child(_film)
	_counts = Targets.count_hits(sword)
	_fighter.move_intent = plan[2].normalized()
	await Clock.ticks(ceili(0.25 * rate))
	if plan[4] != null:
		_fighter.aim_target = _solid(Vector3.ONE * 0.4, plan[4])
		_fighter.aim_target.collision_layer = 0
		stage.add_child(_fighter.aim_target)
	while not _film.is_complete():
		_fighter.request(plan[3])
		_fighter.release(plan[3])
		if _fighter.aim_target:
			_fighter.aim_target.position += plan[5] / rate
		await Clock.ticks(1)


## Its other windows are taken away, and nothing that it hits slows it.
func _make_fighter(fade: float, speed: float) -> CombatCharacterBody:
	var fighter: CombatCharacterBody = load(FIGHTER).instantiate()
	fighter.get_node("Feedback").free()
	fighter.get_node("Trail").free()
	fighter.collision_mask = 1
	fighter.hit_stop_time = 0.0
	fighter.action_blend_in_time = fade
	fighter.attack_speed_scale = speed
	var sword: MeleeWeapon = fighter.get_node("Hand/Sword")
	sword.blade_radius = Swing.BLADE_RADIUS
	sword.obstacle_mask = 0
	for window: Node in sword.find_children("*", "AttackTraceNotify"):
		if window.name != PLANS[_plan][0]:
			window.free()
	return fighter


static func _solid(size: Vector3, at: Vector3) -> StaticBody3D:
	var collider := CollisionShape3D.new()
	collider.shape = BoxShape3D.new()
	collider.shape.size = size
	var body := StaticBody3D.new()
	body.position = at
	body.add_child(collider)
	return body
