extends FighterCase
## What an attack does to a body: turning, lunging, and moves for special situations.


func test_attack_phase_turns_but_does_not_walk():
	await begin()
	first_move().turn_speed_degrees = 90.0
	tap()
	await ticks(1)
	walk(Vector3.LEFT)
	await run_for(0.5)
	check_near(body.position, Vector3.ZERO, 0.01)
	check_near(body.rotation_degrees.y, 45.0, 2.0)


func test_attack_goes_where_the_fighter_last_moved():
	await begin()
	walk(Vector3.BACK)
	await ticks(2)
	walk(Vector3.ZERO)
	tap()
	await run_for(0.3)
	check_near(body.get_facing(), Vector3.BACK, 0.01)


func test_running_and_air_attacks_win_in_their_situations():
	await begin()
	var moves = rig.weapon.moveset.moves
	moves.append(move(&"last", {name = &"rush", situation = CombatMove.SITUATION_RUNNING}))
	moves.append(move(&"last", {name = &"plunge", situation = CombatMove.SITUATION_AIR}))
	body.request(&"sprint")
	walk(Vector3.FORWARD)
	await ticks(10)
	tap()
	await run_for(1)
	tap(&"jump")
	await ticks(5)
	tap()
	await ticks(1)
	check_eq(started(), [&"rush", &"plunge"])


func test_fighter_speed_scales_attacks():
	await begin({attack_speed_scale = 2.0})
	tap()
	await ticks(12)
	check_near(body.get_action_time(), 0.4, 0.001)


func test_dodge_needs_a_cancel_window():
	await begin()
	rig.weapon.moveset.moves[1].windows.append(span(CombatWindow.KIND_CANCEL, 0.0, 0.2))
	for row in [
		[&"swing", CombatCharacterBody.ACTION_ATTACK], [&"again", CombatCharacterBody.ACTION_DODGE]
	]:
		tap(row[0])
		await ticks(3)
		tap(&"dodge")
		await ticks(2)
		check_eq(body.action, row[1])
		await run_for(1.2)


func test_lunge_stops_short_of_its_target_and_has_a_limit():
	for row in [[3.0, 1.8], [9.0, 2.5], [1.0, 0.0]]:
		await begin()
		Build.with(first_move(), {lunge_distance = 2.5, lunge_gap = 1.2})
		body.aim_target = add_ball(Vector3(0, 1, -row[0]))
		tap()
		await run_for(1)
		check_near(body.position, Vector3.FORWARD * row[1], 0.02)
		await start_over()


func test_time_may_stop_or_pause_in_mid_lunge():
	await begin()
	first_move().travel_distance = 2.0
	first_move().attack_duration = 0.7
	var ball = add_ball(Vector3(0, 1, -3), 0.3)
	tap()
	for moment in [0.15, 0.35]:
		await run_for(moment)
		var before = [body.position, body.get_action_time()]
		get_tree().paused = true
		await ticks(30)
		get_tree().paused = false
		check_eq([body.position, body.get_action_time()], before)
		Engine.time_scale = 0.0
		await ticks(30)
		Engine.time_scale = 1.0
		check(body.transform.is_finite() and body.velocity.is_finite())
	await run_for(1)
	check_near(body.position, Vector3(0, 0, -2), 0.01)
	check_hits([ball])


func test_cone_guard_and_travel_agree_on_the_front():
	for row in [
		[CombatCharacterBody.FRONT_MINUS_Z, Vector3.FORWARD],
		[CombatCharacterBody.FRONT_PLUS_Z, Vector3.BACK]
	]:
		await begin({front = row[0]})
		rig.window.mode = AttackTraceNotify.MODE_CONE
		first_move().travel_distance = 0.5
		var ahead = add_ball(row[1] * 1.5 + Vector3.UP)
		add_ball(row[1] * -1.0 + Vector3.UP)
		tap()
		await run_for(1.1)
		check_hits([ahead])
		check_near(body.position, row[1] * 0.5, 0.01)
		guard.raise()
		await run_for(0.3)
		check_eq(strike({direction = -row[1]}), CombatHit.OUTCOME_BLOCKED)
		check_eq(strike({direction = row[1]}), CombatHit.OUTCOME_HIT)
		await start_over()


func test_missing_clip_is_reported_once():
	expect_error(["has no clip named", "nope"])
	await begin()
	rig.weapon.moveset = moveset([null, move(&"nope")])
	for i in 3:
		tap()
		await ticks(3)
	check_eq(body.action, CombatCharacterBody.ACTION_FREE)
