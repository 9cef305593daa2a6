extends FighterCase

var dodges = []


func test_dodged_comes_once_for_each_strike():
	await begin({dodge_distance = 0.0, dodge_duration = 0.0, dodge_invulnerable_end = 0.6})
	body.dodged.connect(dodges.append)
	var foe = add_foe(0.8)
	for strikes in [1, 2]:
		dodges.clear()
		foe.window.hit_count = strikes
		foe.root.request(&"swing")
		await run_for(0.2)
		tap(&"dodge")
		await run_for(2.0)
		check_eq(dodges.map(func(hit): return hit.strike_index), range(strikes))
	check_eq(vitals.health, 100.0)


func test_only_a_late_dodge_is_perfect_which_opens_a_counter_and_slows_the_attacker():
	var slow = status({speed_scale = 0.2, duration = 1.0})
	await begin({dodge_perfect_time = 0.1, dodge_perfect_status = slow})
	body.dodged.connect(dodges.append)
	var foe = add_foe().root
	var after = condition(CombatCondition.KIND_AFTER_DODGE, {perfect = true})
	rig.weapon.moveset = moveset([move(&"swing"), give(move(&"last"), "conditions", [after])])
	for wait in [0.2, 0.05]:
		tap(&"dodge")
		await run_for(wait)
		check_eq(strike({attacker = foe, direct = true}), CombatHit.OUTCOME_DODGED)
		check_eq(
			[body.can_counter(), vitals_of(foe).get_status_stacks(&"status") > 0],
			[wait < 0.1, wait < 0.1]
		)
		await run_for(0.5 - wait)
		tap()
		await run_for(1.5)
	check_eq(dodges.map(func(hit): return hit.perfectly_dodged), [false, true])
	check_eq(started(), [&"swing", &"last"])


func test_it_dodges_in_the_air_as_often_as_it_may_and_holds_its_height():
	await begin({dodge_air_count = 1, jump_height = 3.0})
	for flight in 2:
		tap(&"jump")
		await run_for(0.7)
		var start = body.position
		tap(&"dodge")
		await run_for(0.5)
		check_near(body.position, start + Vector3.FORWARD * 3.0, 0.1)
		tap(&"dodge")
		await run_for(0.2)
		check(body.action != CombatCharacterBody.ACTION_DODGE or body.get_action_time() > 0.5)
		await run_for(1.5)


func test_a_time_scale_slows_one_fighter_in_all_that_it_does():
	await begin({time_scale = 0.5})
	var other = make_fighter({position = Vector3.RIGHT * 5}).root
	add(other)
	await ticks(5)
	for fighter in [body, other]:
		fighter.move_intent = Vector3.FORWARD
	await run_for(0.5)
	var starts = [body.position, other.position]
	[body, other].map(func(fighter): fighter.request(&"jump"))
	await run_for(0.4)
	var way = other.position - starts[1]
	await run_for(0.4)
	check_near(body.position - starts[0], way, 0.01)
	walk(Vector3.ZERO)
	await run_for(2.0)
	add_ball(body.position + Rig.at(0.5))
	tap()
	await run_for(0.9)
	check_eq(heard.hits, [])
	await run_for(0.2)
	check_near(only_hit().clip_time, 0.47, 0.02)


func test_a_strike_that_a_perfect_dodge_slows_does_not_land_when_the_dodge_ends():
	var slow = status({speed_scale = 0.02, build_up = 0.1})
	await begin({dodge_distance = 0.0, dodge_perfect_time = 1.0, dodge_perfect_status = slow})
	var foe = add_foe().root
	foe.request(&"light")
	await run_for(0.25)
	tap(&"dodge")
	await run_for(1.0)
	check_eq([vitals_of(foe).get_statuses().size(), vitals.health], [1, 100.0])
