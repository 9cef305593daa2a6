extends TestCase
## A quick part of cargo xtask bench accuracy, and checks of the benchmark itself.

const Arena = preload("res://bench/accuracy/arena.gd")
const Catalogue = preload("res://bench/accuracy/catalogue.gd")
const Course = preload("res://bench/accuracy/course.gd")
const Crossing = preload("res://bench/accuracy/crossing.gd")
const Duel = preload("res://bench/accuracy/duel.gd")
const Oracle = preload("res://bench/accuracy/oracle.gd")
const Swing = preload("res://bench/accuracy/swing.gd")

## Ticks a second, and speed.
const PACES = [[10, 4.0], [15, 0.5], [30, 2.0], [60, 1.0], [240, 4.0]]


func test_the_demo_knight_hits_exactly_what_it_crosses():
	await _check_swing(Catalogue.swings(Catalogue.DEMO_RIG)[0])


func test_a_spin_hits_exactly_what_it_crosses():
	await _check_clip("kaykit_knight", "2H_Melee_Attack_Spin")


func test_a_lunge_hits_exactly_what_it_crosses():
	await _check_clip("quaternius_ual", "Sword_Attack_RM")


func test_a_rig_without_a_skeleton_hits_exactly_what_it_crosses():
	await _check_clip("kenney_blocky", "attack-melee-right")


func test_a_retargeted_clip_hits_exactly_what_it_crosses():
	await _check_clip("retargeted_knight", "fitted/greatsword_light_1")


func test_a_fighter_in_motion_hits_exactly_the_moving_targets_that_it_crosses():
	for plan in Duel.PLANS:
		var duel := Duel.new(plan)
		add_child(duel)
		for rate in [15, 60]:
			var run: Dictionary = await duel.run(rate, 1.0, 0)
			check_eq(run.scores[0].faults, [], "%s at %d Hz" % [plan, rate])
		duel.free()


func test_a_tilt_after_a_moving_target_is_traced_as_drawn_in_the_tick_of_the_strike():
	var duel := Duel.new("stooping")
	add_child(duel)
	var run: Dictionary = await duel.run(10, 2.0, 0)
	check_eq(run.scores[0].faults, [])


func test_blades_clash_exactly_when_they_cross():
	var swing := Catalogue.swings(Catalogue.DEMO_RIG)[0]
	var crossing := Crossing.new(swing, Oracle.new(swing, self), 0)
	add_child(crossing)
	for pace in PACES:
		check_eq((await crossing.run(pace[0], pace[1])).scores[0].faults, [], str(pace))


func test_the_oracle_agrees_with_the_formula_for_a_quarter_turn():
	var swing := _quarter_turn()
	var oracle := Oracle.new(swing, self)
	var model := swing.instantiate()
	# The point's turn from the start, distance from the pivot and height, then the answers.
	for row in [[30, 0.5, 0.2, 0.2, 1 / 30.0], [45, 1.3, 0.4, 0.5, 0.05], [120, 0.8, 0, 0.4, 0.1]]:
		var point := Vector3(row[1], row[2], 0).rotated(Vector3.UP, deg_to_rad(row[0]))
		var approach := oracle.closest_approach(model.transform * point, 0, oracle.times.size() - 1)
		check_near(approach.x, row[3], 1e-4, "distance")
		check_near(approach.y, row[4], 1e-3, "time")
	model.free()


func test_the_oracles_shortcuts_agree_with_trying_every_sample():
	var swing := Catalogue.swings(Catalogue.DEMO_RIG)[0]
	var oracle := Oracle.new(swing, self)
	for target in Course.new(swing.title(), oracle, "whole", 0).targets:
		var least := INF
		for sample in oracle.times.size():
			least = minf(least, oracle.distance_at(target.centre, sample))
		var gap: float = least - target.radius - Swing.BLADE_RADIUS
		check_near(target.gap, gap, 1e-5)
		check(gap > 0.01 if target.kind == Course.Kind.CLEARED else gap < -0.01, target.describe())


func test_the_score_shows_misses_and_false_hits_when_the_window_is_wrong():
	var swing := _quarter_turn()
	var course := Course.new(swing.title(), Oracle.new(swing, self), "middle", 0)
	course.end_time = (course.start_time + course.end_time) / 2.0
	course.start_time = 0.0
	var arena := Arena.new(swing, course)
	add_child(arena)
	var score: Dictionary = (await arena.run(60, 1.0))[0]
	check(score.missed_pierced > 0 and score.missed_grazed > 0 and score.false_hits > 0, str(score))
	check_eq(score.faults.size(), score.missed_pierced + score.missed_grazed + score.false_hits)


func _check_clip(rig: String, clip: String):
	if not Catalogue.is_available(rig):
		skip("MELEE_KIT_RIGS is not set")
		return
	await _check_swing(Catalogue.swings(rig).filter(func(swing): return swing.clip == clip)[0])


func _check_swing(swing: Swing):
	var oracle := Oracle.new(swing, self)
	for window in Course.WINDOWS:
		var course := Course.new(swing.title(), oracle, window, 0)
		var arena := Arena.new(swing, course)
		arena.with_usual_methods = false
		add_child(arena)
		for pace in PACES:
			var scores: Array = await arena.run(pace[0], pace[1])
			check_eq(scores[0].faults, [], "%s at %d Hz, speed %s" % ([course.title] + pace))
		remove_child(arena)
		arena.queue_free()


## A 1 m blade along +X that turns 90° about +Y in 0.1 s.
func _quarter_turn() -> Swing:
	var clip := Animation.new()
	clip.length = 0.1
	clip.add_track(Animation.TYPE_ROTATION_3D)
	clip.track_set_path(0, "Arm")
	clip.rotation_track_insert_key(0, 0.0, Quaternion.IDENTITY)
	clip.rotation_track_insert_key(0, 0.1, Quaternion(Vector3.UP, PI / 2.0))
	var library := AnimationLibrary.new()
	library.add_animation("turn", clip)
	var player := AnimationPlayer.new()
	player.add_animation_library("", library)
	var arm := Node3D.new()
	arm.name = "Arm"
	var model := Node3D.new()
	for child in [player, arm]:
		model.add_child(child)
		child.owner = model

	var swing := Swing.new()
	swing.scene = PackedScene.new()
	swing.scene.pack(model)
	model.free()
	swing.clip = "turn"
	swing.limb = "Arm"
	swing.tip = Vector3.RIGHT
	return swing
