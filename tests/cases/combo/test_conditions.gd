extends FighterCase


class Moody:
	extends CombatCondition
	var is_angry = false
	var asked = []

	func _holds(fighter, target):
		asked = [fighter, target]
		return is_angry


func test_the_stick_chooses_among_moves_on_one_button():
	await _begin_with(
		[
			_when(&"again", CombatCondition.KIND_STICK),
			_when(&"last", CombatCondition.KIND_STICK, {direction = CombatCondition.DIRECTION_BACK})
		]
	)
	body.aim_target = add_foe(20.0).root
	for stick in [Vector3.FORWARD, Vector3.BACK, Vector3.LEFT, Vector3.ZERO]:
		walk(stick)
		await _press()
	check_eq(started(), [&"again", &"last", &"swing", &"swing"])


func test_a_hold_waits_and_a_tap_starts_the_plain_move_when_it_is_let_go():
	await _begin_with([_when(&"again", CombatCondition.KIND_HOLD, {seconds = 0.5})])
	for held in [0.0, 0.4, 0.6]:
		story.clear()
		body.request(&"light")
		await run_for(held)
		check_eq(started(), [&"again"] if held > 0.5 else [])
		body.release(&"light")
		await ticks(1)
		check_eq(started(), [&"again"] if held > 0.5 else [&"swing"])
		await run_for(1.5)


func test_a_pause_before_the_press_takes_another_branch():
	var late = Build.with(
		_when(&"last", CombatCondition.KIND_PAUSE, {seconds = 0.15}), {link_only = true}
	)
	await _begin_with([move(&"again"), late])
	first_move().links = ["last"]
	for wait in [0.5, 0.78, 0.9]:
		story.clear()
		tap()
		await run_for(wait)
		await _press()
		check_eq(started(), [&"swing", &"last" if wait > 0.85 else &"again"])


func test_two_buttons_in_either_order_make_one_move_and_one_alone_does_not():
	var both = _when(&"last", CombatCondition.KIND_SECOND_BUTTON, {name = &"heavy"})
	await _begin_with([move(&"again", {input = &"heavy"}), both])
	for inputs in [[&"light", &"heavy"], [&"heavy", &"light"], [&"light"], [&"heavy"]]:
		for input in inputs:
			tap(input)
			await ticks(2)
		await run_for(2.0)
	check_eq(started(), [&"last", &"last", &"swing", &"again"])


func test_a_follow_up_goes_by_whether_the_last_attack_hit_was_blocked_or_missed():
	var on_block = _when(
		&"last", CombatCondition.KIND_LAST_ATTACK, {result = CombatCondition.RESULT_BLOCKED}
	)
	await _begin_with([_when(&"again", CombatCondition.KIND_LAST_ATTACK), on_block])
	var foe = add_foe().root
	foe.get_node("Guard").parry_time = 0.0
	for follower in [&"again", &"last", &"swing"]:
		story.clear()
		if follower == &"last":
			foe.request(&"guard")
		elif follower == &"swing":
			foe.free()
		tap()
		await ticks(5)
		await _press()
		await run_for(1.0)
		check_eq(started(), [&"swing", follower])


func test_a_move_comes_only_just_after_a_dodge():
	await _begin_with([_when(&"again", CombatCondition.KIND_AFTER_DODGE)])
	for wait in [0.4, 0.7, 1.0]:
		tap(&"dodge")
		await run_for(wait)
		await _press()
	check_eq(started(), [&"again", &"again", &"swing"])


func test_a_move_changes_the_stance_whose_own_moves_then_chain():
	var low = {name = &"low"}
	var stoop = move(&"swing", {name = &"stoop", input = &"heavy", stance = &"low"})
	await _begin_with(
		[
			stoop,
			_when(&"again", CombatCondition.KIND_STANCE, low),
			_when(&"last", CombatCondition.KIND_STANCE, low)
		]
	)
	await _press(&"heavy")
	check_eq(body.stance, &"low")
	for press in 3:
		tap()
		await run_for(0.72)
	await run_for(1.0)
	body.stance = &""
	await _press()
	check_eq(started(), [&"stoop", &"again", &"last", &"again", &"swing"])


func test_a_move_goes_by_its_targets_state():
	var hit = func(foe, kind): Build.with(CombatHit.new(), {reaction = reaction(kind)}).deliver(foe)
	var causes = {
		CombatCondition.STATE_STAGGERED: hit.bind(CombatReaction.KIND_FLINCH),
		CombatCondition.STATE_HELPLESS:
		func(foe): vitals_of(foe).add_status(status({stuns = true}), null),
		CombatCondition.STATE_AIRBORNE: hit.bind(CombatReaction.KIND_LAUNCH),
		CombatCondition.STATE_DOWN: hit.bind(CombatReaction.KIND_KNOCKDOWN),
		CombatCondition.STATE_GUARDING: func(foe): foe.request(&"guard"),
		CombatCondition.STATE_ATTACKING: func(foe): foe.request(&"light"),
		CombatCondition.STATE_WHIFFING: _whiff,
		CombatCondition.STATE_FACING_AWAY: func(foe): foe.face(Vector3.FORWARD),
		CombatCondition.STATE_UNAWARE:
		func(foe): foe.add_child(Build.with(CombatBrain.new(), {chase_distance = 1.0})),
	}
	for state in causes:
		await _check_switch(
			CombatCondition.KIND_TARGET_STATE, {target_state = state}, causes[state]
		)


func test_a_move_goes_by_distance_health_and_status_and_can_be_inverted():
	await _check_switch(
		CombatCondition.KIND_TARGET_WITHIN, {distance = 3.0}, func(foe): foe.position.z = -2.9
	)
	await _check_switch(
		CombatCondition.KIND_TARGET_WITHIN,
		{distance = 5.0, inverted = true},
		func(foe): foe.position.z = -6
	)
	await _check_switch(
		CombatCondition.KIND_TARGET_HEALTH, {}, func(foe): vitals_of(foe).health = 25
	)
	await _check_switch(CombatCondition.KIND_OWN_HEALTH, {}, func(_foe): vitals.health = 25)
	var curse = func(foe): vitals_of(foe).add_status(status(), null)
	await _check_switch(CombatCondition.KIND_TARGET_STATUS, {name = &"status"}, curse)


func test_a_script_answers_a_condition_of_its_own():
	var moody = Build.with(Moody.new(), {kind = CombatCondition.KIND_SCRIPT})
	await _begin_with([give(move(&"again"), "conditions", [moody])])
	body.aim_target = add_foe(5.0).root
	for is_angry in [false, true]:
		moody.is_angry = is_angry
		await _press()
	check_eq([started(), moody.asked], [[&"swing", &"again"], [body, body.aim_target]])


func test_a_script_condition_with_no_script_is_one_clear_error():
	expect_error(["kind Script", "_holds"])
	await _begin_with([_when(&"again", CombatCondition.KIND_SCRIPT)])
	await _press()
	await _press()
	check_eq(started(), [&"swing", &"swing"])


func test_a_name_skips_how_a_move_is_pressed_but_not_what_it_needs_of_the_scene():
	await _begin_with(
		[
			_when(&"again", CombatCondition.KIND_HOLD),
			_when(&"last", CombatCondition.KIND_OWN_HEALTH)
		]
	)
	await _press(&"again")
	await _press(&"last")
	check_eq(started(), [&"again"])


func test_a_brain_uses_a_move_only_while_its_conditions_hold():
	await _begin_with([_when(&"again", CombatCondition.KIND_TARGET_HEALTH, {health_ratio = 0.5})])
	var foe = vitals_of(add_foe().root)
	foe.invulnerable = true
	body.add_child(Build.with(CombatBrain.new(), {attack_pause = 0.1, max_chain = 1}))
	await run_for(12.0)
	check(started().size() > 4 and &"again" not in started(), str(started()))
	foe.health = 50.0
	await run_for(12.0)
	check(&"again" in started())


func test_frame_data_takes_a_move_with_conditions_to_be_reachable():
	await _begin_with(
		[_when(&"again", CombatCondition.KIND_HOLD), _when(&"last", CombatCondition.KIND_STICK)]
	)
	for row in CombatAuthoring.get_frame_data(body):
		check("reach" not in " ".join(row.problems), str(row.problems))


func _when(clip, kind, properties = {}):
	return give(move(clip), "conditions", [condition(kind, properties)])


func _begin_with(moves):
	await begin()
	rig.weapon.moveset = moveset([move(&"swing")] + moves)


func _press(input = &"light"):
	tap(input)
	await run_for(1.6)


func _whiff(foe):
	foe.request(&"light")
	await run_for(0.72)


## Checks that a cause, which is given the foe, makes a condition hold.
func _check_switch(kind, properties, cause):
	await _begin_with([_when(&"again", kind, properties)])
	body.aim_target = add_foe(4.0).root
	await _press()
	await cause.call(body.aim_target)
	await ticks(4)
	await _press()
	check_eq(started(), [&"swing", &"again"], str(kind, properties))
	await start_over()
