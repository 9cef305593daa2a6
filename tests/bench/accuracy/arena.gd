extends Node3D
## Swings through a course's targets with the kit set up as a user would, and scores.

const Clock = preload("res://harness/clock.gd")
const Course = preload("res://bench/accuracy/course.gd")
const Swing = preload("res://bench/accuracy/swing.gd")
const Targets = preload("res://bench/accuracy/targets.gd")
const UsualMethods = preload("res://bench/accuracy/usual_methods.gd")

var with_usual_methods := true
var animates_on_idle := false

var _course: Course
var _swing: Swing
var _targets: Targets


func _init(swing: Swing, course: Course) -> void:
	_swing = swing
	_course = course
	_targets = Targets.new(course)
	add_child(_targets)


## Plays the clip once on a fresh model. Returns the trace's score, then the usual methods'.
func run(rate: int, speed: float) -> Array[Dictionary]:
	Engine.physics_ticks_per_second = rate
	await get_tree().process_frame

	var model := _swing.instantiate()
	var player := Swing.player_of(model)
	if not animates_on_idle:
		player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
	var limb := _swing.limb_of(model)
	var weapon := _swing.make_weapon(_course.start_time, _course.end_time)
	limb.add_child(weapon)
	var counts := Targets.count_hits(weapon)
	var usual: UsualMethods = UsualMethods.new(_swing) if with_usual_methods else null
	if usual:
		limb.add_child(usual)
	add_child(model)
	await Clock.ticks(2)

	player.speed_scale = speed
	player.play(_swing.clip)
	await _follow(player, usual)

	var scores: Array[Dictionary] = [_targets.score_of(Targets.TRACE, counts)]
	if usual:
		for method: String in usual.hits:
			scores.append(_targets.score_of(method, usual.hits[method]))
	model.free()
	return scores


## The usual methods run as keys on a method track would have them: from the first tick at or
## after the window's start to the first at or after its end.
func _follow(player: AnimationPlayer, usual: UsualMethods) -> void:
	var closed := false
	var spare_ticks := 2
	while spare_ticks > 0:
		await Clock.ticks(1)
		var time := player.current_animation_position if player.is_playing() else INF
		if usual:
			usual.step(time > 0.0 and time >= _course.start_time and not closed)
		closed = time >= _course.end_time
		if not player.is_playing():
			spare_ticks -= 1
