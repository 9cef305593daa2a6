extends FighterCase
## The body's settings for which clip it shows, how fast, and with how long a fade.


func test_each_reaction_shows_the_clip_that_is_named_for_it():
	var floored = {reaction = reaction(CombatReaction.KIND_KNOCKDOWN, {down_time = 0.05})}
	var causes = {
		hit_left_animation = strike.bind({direction = Vector3.RIGHT}),
		hit_right_animation = strike.bind({direction = Vector3.LEFT}),
		knockback_animation = strike.bind({damage = 40}),
		knockback_back_animation = strike.bind({damage = 40, direction = Vector3.FORWARD}),
		launch_animation = strike.bind({reaction = reaction(CombatReaction.KIND_LAUNCH)}),
		knockdown_animation = strike.bind(floored),
		get_up_animation = _lie.bind(floored),
		parry_animation = _take_on_guard.bind(2, 100.0),
		guard_break_animation = _take_on_guard.bind(15, 0.0),
		recoil_animation = _swing_at_a_wall,
	}
	for property in causes:
		await _begin_with_own({property: &"own"})
		await causes[property].call()
		await ticks(2)
		check_eq(shown(), &"own", property)
		await start_over()


func test_each_gait_plays_its_clip_at_the_ground_speed_over_the_clips_own():
	var gaits = [
		["sprint_animation", "clip_speed_sprint", Vector3.FORWARD, 7.0],
		["walk_back_animation", "clip_speed_walk_back", Vector3.BACK, 2.0],
		["strafe_left_animation", "clip_speed_strafe_left", Vector3.LEFT, 2.0],
		["strafe_right_animation", "clip_speed_strafe_right", Vector3.RIGHT, 2.0],
	]
	for gait in gaits:
		await _begin_with_own({gait[0]: &"own", gait[1]: gait[3] / 0.8, "strafe_speed": 2.0})
		if gait[0] == "sprint_animation":
			body.request(&"sprint")
		else:
			body.aim_target = add_ball(Vector3(0, 1, -35))
		walk(gait[2])
		await ticks(25)
		var before = arm()
		await ticks(6)
		check_eq(shown(), &"own", gait[0])
		check_near(body.velocity, gait[2] * gait[3], 0.01, gait[0])
		check_near((arm() - before) / 4.0, 0.8, 0.01, gait[1])
		await start_over()


func test_a_run_at_a_steady_speed_and_the_guard_fade_in_for_the_locomotion_blend_time():
	await begin({locomotion_blend_time = 0.4, acceleration = 1000.0})
	walk(Vector3.FORWARD)
	await body.locomotion_changed
	check_near(await seconds_until_arm_is(80.0), 0.4, 0.035)
	body.request(&"guard")
	check_near(await seconds_until_arm_is(35.0), 0.4, 0.035)


func test_the_fade_into_a_run_lasts_its_time_while_the_fighter_gathers_speed():
	await begin({locomotion_blend_time = 0.4})
	walk(Vector3.FORWARD)
	await body.locomotion_changed
	check_near(await seconds_until_arm_is(80.0), 0.4, 0.035)


func test_an_attack_fades_in_and_out_for_their_own_times():
	await begin({action_blend_in_time = 0.25, action_blend_out_time = 0.4})
	rig.add_clip("swing", {0.0: 0.0, 1.0: 0.0})
	tap()
	check_near(await seconds_until_arm_is(0.0), 0.25, 0.035)
	await body.attack_finished
	check_near(await seconds_until_arm_is(90.0), 0.4, 0.035)


func test_walking_out_of_a_recovery_fades_for_the_walk_off_time():
	await begin({walk_off_blend_time = 0.5})
	tap()
	await run_for(0.75)
	walk(Vector3.FORWARD)
	await rig.player.animation_started
	check_near(await seconds_until_arm_is(80.0), 0.5, 0.035)


func test_a_clip_library_lends_its_clips_under_its_name():
	var clip = Animation.new()
	Tracks.turn(clip, "Arm", {0.0: -33.0, 1.0: -33.0})
	var library = Build.with(AnimationLibrary.new(), {resource_name = "extra"})
	library.add_animation(&"bow", clip)
	await begin({clip_library = library})
	check(body.perform(&"extra/bow"))
	await ticks(10)
	check_near(arm(), -33.0, 0.01)


func test_a_landing_lasts_as_long_as_its_clip():
	await begin({jump_height = 0.3})
	tap(&"jump")
	await body.landed
	await ticks(15)
	check_eq([body.locomotion, shown()], [CombatCharacterBody.LOCOMOTION_LANDING, &"landing"])
	await ticks(6)
	check_eq(body.locomotion, CombatCharacterBody.LOCOMOTION_IDLE)


## The clip "own" turns the arm by 40° a second.
func _begin_with_own(properties):
	var made = make_fighter()
	made.add_clip("own", {0.0: 0.0, 2.0: 80.0})
	await begin(properties, made)


func _lie(blow):
	strike(blow)
	await run_for(CLIPS.knockdown + 0.1)


func _take_on_guard(wait, stamina):
	guard.raise()
	await ticks(wait)
	vitals.stamina = stamina
	strike()


func _swing_at_a_wall():
	rig.weapon.bounce_off_walls = true
	add_wall(1.35)
	tap()
	await run_for(0.5)
