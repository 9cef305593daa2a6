extends TraceCase
## When a clip's windows open and close, and what each carries.


func test_window_begins_ticks_and_ends():
	add_rig()
	await swing_until(0.25)
	check_eq([heard.events, heard.ticked, rig.window.is_open()], [[], 0, false], "before")
	await run_for(0.25)
	check_eq([heard.events, rig.window.is_open()], [["began"], true], "during")
	await finish_swing()
	check_eq([heard.events, rig.window.is_open()], [NO_HIT, false], "after")
	check_near(float(heard.ticked), 0.4 * 60, 2.0, "one ticked for each tick of the window")


func test_only_the_part_of_the_swing_inside_the_window_hurts():
	set_tick_rate(10)
	add_rig()
	rig.set_window(0.35, 0.65)
	var balls = [0.315, 0.335, 0.665, 0.685].map(add_ball_at)
	await swing()
	check_hits([balls[1], balls[2]])


func test_20_ms_window_at_10_ticks_a_second_begins_hits_and_ends():
	set_tick_rate(10)
	await _check_short_window(1.0)


func test_20_ms_window_at_speed_8_begins_hits_and_ends():
	await _check_short_window(8.0)


func test_window_as_long_as_its_clip_hits_at_both_ends():
	add_rig()
	rig.set_window(0.0, 1.0)
	var balls = [-0.02, 1.02].map(add_ball_at)
	await swing()
	check_hits(balls)
	check_events(["began", "hit", "hit", "ended"])


func test_window_that_outlasts_its_clip_ends_with_the_clip():
	add_rig()
	rig.set_window(0.3, 5.0)
	add_ball_at(0.9)
	await swing()
	check_events(ONE_HIT)


func test_each_swing_hits_the_same_target_anew():
	add_rig()
	add_ball_at(0.5)
	await swing()
	await swing()
	check_events(ONE_HIT + ONE_HIT)


func test_clip_without_a_window_hurts_nothing():
	add_rig()
	add_ball_at(0.5)
	rig.attack = &"again"
	await swing()
	check_events([])


func test_each_window_of_a_clip_carries_its_own_damage_knockback_poise_and_tags():
	add_rig()
	Build.with(rig.window, {end_time = 0.45, damage = 3, knockback = 1, poise_damage = 5})
	rig.window.tags = ["cut"]
	var second = rig.add_window({start_time = 0.55, end_time = 0.7, tags = ["fire", "heavy"]})
	Build.with(second, {damage = 20, knockback = 4, poise_damage = 30})
	var ball = add_ball(Rig.at(0.5), 0.4)
	await swing()
	check_eq(heard.each("window"), [rig.window, second])
	check_eq(heard.each("damage"), [3.0, 20.0])
	check_eq(heard.each("knockback"), [1.0, 4.0])
	check_eq(heard.each("poise_damage"), [5.0, 30.0])
	check_eq(heard.each("tags").map(func(tags): return Array(tags)), [["cut"], ["fire", "heavy"]])
	check_eq(vitals_of(ball).health, 77.0)


func test_overlapping_windows_each_hit_once():
	add_rig()
	rig.add_window({start_time = 0.4, end_time = 0.6})
	var ball = add_ball_at(0.5)
	await swing()
	check_hits([ball, ball])


func test_hit_count_cuts_a_window_into_equal_strikes():
	for speed in [1.0, 60.0]:
		add_rig()
		rig.window.hit_count = 4
		add_ball(Vector3.UP, 2.0)
		await swing(speed)
		check_events(["began", "hit", "hit", "hit", "hit", "ended"], "speed %s" % speed)
		check_eq(heard.each("strike_index"), [0, 1, 2, 3])
		for hit in heard.hits:
			check_near(hit.clip_time, 0.3 + 0.1 * hit.strike_index, 0.002)
		await start_over()


func test_strike_hits_only_what_the_blade_crosses_during_it():
	add_rig()
	rig.window.hit_count = 4
	var in_one = add_ball_at(0.45)
	var across_two = add_ball_at(0.6)
	await swing()
	check_hits([in_one, across_two, across_two])
	check_eq(heard.each("strike_index"), [1, 2, 3])


func test_disabled_weapon_hurts_nothing_until_it_is_enabled():
	add_rig()
	var ball = add_ball_at(0.5)
	rig.weapon.enabled = false
	await swing()
	check_hits([])
	rig.weapon.enabled = true
	await swing()
	check_hits([ball])


func test_weapon_disabled_in_mid_swing_hurts_nothing_more():
	add_rig()
	var balls = [0.4, 0.6].map(add_ball_at)
	await swing_until(0.5)
	rig.weapon.enabled = false
	await finish_swing()
	check_hits([balls[0]])
	check_events(ONE_HIT)


func test_window_added_in_mid_game_works():
	add_rig()
	await swing()
	rig.add_window({start_time = 0.8, end_time = 1.0})
	var ball = add_ball_at(0.9)
	await swing()
	check_hits([ball])


func test_window_moved_between_swings_hurts_at_its_new_place():
	add_rig()
	await swing()
	rig.set_window(0.8, 1.0)
	var balls = [0.5, 0.9].map(add_ball_at)
	await swing()
	check_hits([balls[1]])


func _check_short_window(speed):
	add_rig()
	rig.set_window(0.54, 0.56)
	var balls = [0.505, 0.55, 0.595].map(add_ball_at)
	await swing(speed)
	check_events(ONE_HIT)
	check_hits([balls[1]])
