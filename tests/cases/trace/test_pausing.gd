extends TraceCase
## Pause, process_mode and Engine.time_scale hold a swing and let it go on.


func test_paused_tree_holds_the_swing():
	await _check_hold(get_tree(), "paused", true)


func test_time_scale_0_holds_the_swing():
	await _check_hold(Engine, "time_scale", 0.0)


func test_disabled_wielder_holds_the_swing():
	var made = Rig.of_nodes()
	await _check_hold(made.root, "process_mode", PROCESS_MODE_DISABLED, made)


func test_paused_tree_holds_a_repeating_window():
	await _check_repeats_held(get_tree(), "paused", true)


func test_time_scale_0_holds_a_repeating_window():
	await _check_repeats_held(Engine, "time_scale", 0.0)


func test_paused_window_neither_ticks_nor_hits_a_newcomer():
	_add_pausable_rig(Rig.of_nodes())
	var newcomer = add_ball(Vector3(1, 1, -1))
	await open_window()
	var ticked = heard.ticked
	get_tree().paused = true
	newcomer.position.x = 0
	await ticks(10)
	check_eq([heard.events, heard.ticked], [["began"], ticked])
	get_tree().paused = false
	await ticks(3)
	check_hits([newcomer])


func test_wielder_that_always_processes_hits_while_the_tree_is_paused():
	add_rig()
	rig.root.process_mode = PROCESS_MODE_ALWAYS
	add_ball_at(0.5)
	await ticks(2)
	get_tree().paused = true
	await swing()
	check_events(ONE_HIT)


func test_disabled_weapon_node_hits_nothing_and_does_not_catch_up_later():
	add_rig()
	var balls = [0.45, 0.65].map(add_ball_at)
	await swing_until(0.35)
	rig.weapon.process_mode = PROCESS_MODE_DISABLED
	await run_for(0.2)
	rig.weapon.process_mode = PROCESS_MODE_INHERIT
	await finish_swing()
	check_hits([balls[1]])


func test_slow_motion_hits_the_same_and_is_left_alone():
	add_rig()
	var balls = [0.2, 0.5, 0.8].map(add_ball_at)
	Engine.time_scale = 0.25
	rig.player.play("swing")
	await finish_swing(0.25)
	check_hits([balls[1]])
	check_eq(Engine.time_scale, 0.25)


func test_world_time_follows_the_time_scale():
	add_rig()
	for time_scale in [1.0, 0.5, 0.0]:
		Engine.time_scale = time_scale
		await ticks(2)
		var start = CombatWorld.of(self).time
		await ticks(30)
		check_near(CombatWorld.of(self).time - start, 0.5 * time_scale, 0.0001)


func _add_pausable_rig(made):
	made.root.process_mode = PROCESS_MODE_PAUSABLE
	add_rig(made)


func _hold(object, property, value):
	var before = object.get(property)
	object.set(property, value)
	await ticks(30)
	object.set(property, before)


func _check_hold(object, property, value, made = Rig.of_nodes()):
	_add_pausable_rig(made)
	var balls = [0.48, 0.6].map(add_ball_at)
	await swing_until(0.5)
	await _hold(object, property, value)
	check_events(["began", "hit"], "while held")
	await finish_swing()
	check_hits(balls)
	check_events(["began", "hit", "hit", "ended"])
	for hit in heard.hits:
		check((hit.position + hit.normal + hit.direction).is_finite() and is_finite(hit.time))


func _check_repeats_held(object, property, value):
	_add_pausable_rig(Rig.of_nodes())
	rig.window.repeat_interval = 0.2
	add_ball_at(0.5)
	await open_window()
	await _hold(object, property, value)
	await ticks(2)
	check_eq(heard.hits.size(), 1, "held time does not count")
	await run_for(0.2)
	check_eq(heard.hits.size(), 2)
