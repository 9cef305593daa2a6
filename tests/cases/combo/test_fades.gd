extends FighterCase
## How long a body's cross-fades last on an AnimationPlayer.


func test_locomotion_fades_for_a_tenth_of_a_second_and_only_on_a_change():
	await begin()
	var starts = []
	rig.player.animation_started.connect(starts.append)
	walk(Vector3.FORWARD)
	await body.locomotion_changed
	check_near(await seconds_until_arm_is(80.0), 0.1, 0.035)
	await run_for(3)
	check_eq(starts, [&"run"])


func test_attack_fades_in_and_out():
	await begin()
	rig.add_clip("swing", {0.0: 0.0, 1.0: 0.0})
	tap()
	check_near(await seconds_until_arm_is(0.0), 0.05, 0.02)
	await body.attack_finished
	check_near(await seconds_until_arm_is(90.0), 0.1, 0.02)


func test_walking_out_of_a_recovery_fades_for_longer():
	await begin()
	tap()
	await run_for(0.75)
	walk(Vector3.FORWARD)
	check_near(await seconds_until_arm_is(80.0), 0.2, 0.035)


func test_clip_that_is_not_flagged_to_loop_goes_round():
	var made = make_fighter()
	made.add_clip("idle", {0.0: 0.0, 0.5: 50.0})
	await begin({}, made)
	for i in 90:
		var before = arm()
		await ticks(1)
		check_near(fposmod(arm() - before, 50.0), 100.0 / 60.0, 0.05)
