extends TraceCase
## Loops and reverse play cross windows. Jumps of the playhead do not.

const MANUAL = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL


func test_looping_clip_hits_once_a_lap():
	_add_looping_rig(Animation.LOOP_LINEAR)
	add_ball_at(0.5)
	await swing_until(3.0)
	check_events(ONE_HIT + ONE_HIT + ONE_HIT)


func test_wrap_of_a_loop_is_not_a_swing():
	set_tick_rate(10)
	_add_looping_rig(Animation.LOOP_LINEAR)
	rig.set_window(0.0, 0.2)
	rig.add_window({start_time = 0.8, end_time = 1.0})
	var balls = [0.02, 0.5, 0.98].map(add_ball_at)
	rig.player.speed_scale = 1.3
	await swing_until(1.3)
	check_hits([balls[0], balls[2], balls[0]])


func test_window_as_long_as_its_loop_hits_once_a_lap():
	_add_looping_rig(Animation.LOOP_LINEAR)
	rig.set_window(0.0, 1.0)
	var ball = add_ball_at(0.5)
	await swing_until(2.9)
	check_hits([ball, ball, ball])


func test_loop_shorter_than_a_tick_hits_once_a_lap():
	set_tick_rate(10)
	_add_looping_rig(Animation.LOOP_LINEAR)
	add_ball_at(0.5)
	await swing_until(0.1)
	rig.player.seek(0.0, true)
	rig.player.speed_scale = 21.0
	await ticks(2)
	check_eq(heard.hits.size(), 4, "4.2 laps")


func test_ping_pong_clip_hits_on_the_way_out_and_on_the_way_back():
	_add_looping_rig(Animation.LOOP_PINGPONG)
	var balls = [0.4, 0.6].map(add_ball_at)
	await swing_until(2.0)
	check_hits([balls[0], balls[1], balls[1], balls[0]])


func test_reverse_play_hits_in_reverse_order():
	for speed in [-1.0, -60.0]:
		add_rig()
		var balls = [0.2, 0.4, 0.6, 0.8].map(add_ball_at)
		await swing(speed)
		check_hits([balls[2], balls[1]], "speed %s" % speed)
		check_events(["began", "hit", "hit", "ended"])
		await start_over()


func test_loop_played_in_reverse_hits_once_a_lap():
	_add_looping_rig(Animation.LOOP_LINEAR)
	add_ball_at(0.5)
	rig.player.play_backwards("swing")
	await run_for(2.0)
	check_events(ONE_HIT + ONE_HIT)


func test_turning_back_inside_a_window_does_not_hit_twice():
	add_rig()
	add_ball_at(0.4)
	await swing_until(0.55)
	rig.player.speed_scale = -1.0
	await finish_swing()
	check_events(ONE_HIT)


func test_seek_over_a_window_hits_nothing():
	for update in [true, false]:
		add_rig()
		add_ball_at(0.5)
		await swing_until(0.2)
		rig.player.seek(0.8, update)
		await finish_swing()
		check_events([], "update %s" % update)
		await start_over()


func test_seek_into_a_window_opens_it_without_sweeping_the_jump():
	for update in [true, false]:
		add_rig()
		var balls = [0.4, 0.6].map(add_ball_at)
		await swing_until(0.2)
		rig.player.seek(0.5, update)
		await finish_swing()
		check_events(ONE_HIT, "update %s" % update)
		check_hits([balls[1]])
		await start_over()


func test_seek_within_a_window_does_not_sweep_the_jump():
	add_rig()
	var balls = [0.5, 0.67].map(add_ball_at)
	await swing_until(0.4)
	rig.player.seek(0.6, true)
	await finish_swing()
	check_hits([balls[1]])


func test_seek_out_of_a_window_ends_it():
	add_rig()
	add_ball_at(0.6)
	await swing_until(0.4)
	rig.player.seek(0.9, true)
	await finish_swing()
	check_events(NO_HIT)


func test_time_seek_in_a_tree_over_a_window_hits_nothing():
	add_rig()
	add_ball_at(0.5)
	rig.use_tree(Trees.over(AnimationNodeTimeSeek.new(), ["swing"]))
	await run_for(0.2)
	rig.tree["parameters/Top/seek_request"] = 0.8
	await finish_swing()
	check_events([])


func test_paused_player_keeps_the_window_open():
	await _check_hold(func(): rig.player.pause(), func(): rig.player.play())


func test_player_at_speed_0_keeps_the_window_open():
	await _check_hold(func(): rig.player.speed_scale = 0, func(): rig.player.speed_scale = 1)


func test_queued_attack_follows_one_whose_window_lasts_to_its_end():
	add_rig()
	rig.set_window(0.8, 1.0)
	heard.watch(rig.add_window({animation = &"again", start_time = 0.0, end_time = 0.2}))
	var balls = [1.01, 0.5, -0.01].map(add_ball_at)
	rig.player.play("swing")
	rig.player.queue("again")
	await run_for(2.2)
	check_hits([balls[0], balls[2]])
	check_events(ONE_HIT + ONE_HIT)


func test_manual_player_advanced_over_a_window_at_once_hits():
	await _check_advances([0.9], ONE_HIT)


func test_manual_player_advanced_several_times_in_one_tick_hits():
	await _check_advances([0.25, 0.2, 0.2, 0.25], ONE_HIT)


func test_reset_trace_makes_a_manual_advance_a_jump():
	await _check_advances([0.9], [], func(): rig.weapon.reset_trace())


func _add_looping_rig(loop_mode):
	add_rig()
	rig.attack_clip().loop_mode = loop_mode


func _check_hold(hold, resume):
	add_rig()
	var balls = [0.48, 0.6].map(add_ball_at)
	await swing_until(0.5)
	hold.call()
	await run_for(0.5)
	check_events(["began", "hit"])
	check(rig.window.is_open())
	resume.call()
	await finish_swing()
	check_hits(balls)
	check_events(["began", "hit", "hit", "ended"])


func _check_advances(steps, events, afterwards = func(): pass):
	add_rig()
	add_ball_at(0.5)
	rig.player.callback_mode_process = MANUAL
	rig.player.play("swing")
	rig.player.advance(0.0)
	await ticks(2)
	for step in steps:
		rig.player.advance(step)
	afterwards.call()
	await ticks(2)
	check_events(events)
