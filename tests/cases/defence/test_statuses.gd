extends FighterCase

const READY = "res://addons/melee_kit/statuses/%s.tres"


func test_it_builds_up_over_hits_and_that_fades():
	await begin()
	var frost = status({name = &"frost", build_up = 0.4, build_up_decay = 0.2})
	_strike_with(frost)
	_strike_with(frost)
	check_eq(vitals.get_statuses(), [])
	await run_for(2.0)
	check_near(vitals.get_status_build_up(&"frost"), 0.8, 0.01)
	await run_for(2.0)
	check_near(vitals.get_status_build_up(&"frost"), 0.4, 0.01)
	_strike_with(frost)
	check_eq(vitals.get_statuses(), [])
	_strike_with(frost)
	check_eq([vitals.get_status_stacks(&"frost"), vitals.get_status_time_left(&"frost")], [1, 5.0])


func test_a_block_stops_it_and_a_resistance_slows_it():
	await begin()
	guard.parry_time = 0.0
	vitals.resistances = {"status": 0.75}
	body.request(&"guard")
	await ticks(3)
	_strike_with(status())
	check_eq(vitals.get_status_build_up(&"status"), 0.0)
	_strike_with(status(), {unblockable = true})
	check_eq(vitals.get_status_build_up(&"status"), 0.25)


func test_its_whole_damage_is_the_same_at_any_tick_rate():
	await begin()
	for rate in [10, 60, 144]:
		set_tick_rate(rate)
		await ticks(2)
		vitals.revive()
		vitals.add_status(
			status({duration = 1.7, damage_per_second = 10.0, burst_damage = 5.0}), null
		)
		await run_for(2.2)
		check_near(vitals.health, 78.0, 0.01, str(rate))


func test_its_damage_passes_guards_and_dodges_and_does_not_stagger():
	await begin({dodge_invulnerable_end = 0.6})
	var phases = {}
	body.action_changed.connect(func(_before, now): phases[now] = true)
	vitals.add_status(status({duration = 3.0, damage_per_second = 10.0, interval = 0.1}), null)
	body.request(&"guard")
	await run_for(1.0)
	body.release(&"guard")
	tap(&"dodge")
	await run_for(1.0)
	tap()
	await run_for(1.5)
	check_near(vitals.health, 70.0, 0.01)
	check(CombatCharacterBody.ACTION_STAGGER not in phases)
	check_eq(story, [&"swing", &"recovery", &"finished"])


func test_a_blade_gives_it_and_its_kill_is_the_wielders():
	await begin()
	var foe = vitals_of(add_foe().root)
	give(
		rig.weapon,
		"statuses",
		[status({name = &"poison", damage_per_second = 60.0, damage_type = &"venom"})]
	)
	foe.resistances = {"venom": 0.5}
	var taken = []
	var events = []
	foe.hit_taken.connect(taken.append)
	foe.status_started.connect(func(it, stacks): events.append([it, stacks]))
	foe.status_ended.connect(events.append)
	foe.died.connect(events.append.bind("died"))
	tap()
	await run_for(5.0)
	check_eq(taken.size(), 7)
	check_eq([taken[-1].attacker, taken[-1].from_status], [body, &"poison"])
	check_eq(taken[-1].outcome, CombatHit.OUTCOME_KILLED)
	check_eq(events, [[&"poison", 1], "died", &"poison"])


func test_it_goes_on_when_its_giver_is_freed():
	await begin()
	var foe = add_foe().root
	vitals.add_status(status({duration = 1.0, damage_per_second = 10.0}), foe)
	foe.free()
	await run_for(1.5)
	check_near(vitals.health, 90.0, 0.01)


func test_stacks_multiply_its_changes_up_to_their_most():
	await begin()
	var curse = status(
		{
			max_stacks = 2,
			speed_scale = 0.5,
			damage_scale = 3.0,
			damage_taken_scale = 2.0,
			duration = 60
		}
	)
	for time in 3:
		vitals.add_status(curse, null)
	check_eq(vitals.get_status_stacks(&"status"), 2)
	add_foe()
	tap()
	await run_for(1.0)
	check_near(body.get_action_time(), 0.25, 0.01)
	await run_for(2.0)
	check_eq(only_hit().damage, 90.0)
	strike()
	check_eq(vitals.health, 60.0)
	vitals.clear_status()
	strike()
	check_eq(vitals.health, 50.0)


func test_a_stun_holds_it_for_its_duration_whatever_hits_it():
	await begin()
	vitals.add_status(status({stuns = true, duration = 3.0}), null)
	walk(Vector3.FORWARD)
	for time in 5:
		await run_for(0.5)
		tap()
		if time == 1:
			strike()
	check_eq([started(), body.action], [[], CombatCharacterBody.ACTION_STAGGER])
	check_near(body.position.z, 0.0, 0.05)
	await run_for(1.3)
	check_eq(body.action, CombatCharacterBody.ACTION_FREE)


func test_each_ready_status_shows_while_it_lasts_and_comes_back_with_a_snapshot():
	await begin()
	var shown = func(): return body.get_children(true).size() - body.get_child_count()
	for ready in ["bleed", "burn", "poison", "frost", "stun"]:
		vitals.revive()
		vitals.add_status(load(READY % ready), null, 3.0)
		await ticks(2)
		check_eq([vitals.get_statuses(), shown.call()], [PackedStringArray([ready]), 1])
		var saved = CombatWorld.of(self).save_snapshot()
		await run_for(10.5)
		var health = vitals.health
		check_eq([vitals.get_statuses(), shown.call()], [PackedStringArray(), 0])
		CombatWorld.of(self).restore_snapshot(saved)
		await ticks(2)
		check_eq(shown.call(), 1, ready)
		await run_for(10.5)
		check_eq(vitals.health, health)


func _strike_with(given, properties = {}):
	var hit = Build.with(CombatHit.new(), properties.merged({damage = 1, direction = Vector3.BACK}))
	give(hit, "statuses", [given]).deliver(body)


func test_each_ready_status_sets_in_with_the_hit_that_the_manual_names():
	await begin()
	for row in [["bleed", 3], ["burn", 2], ["poison", 2], ["frost", 3], ["stun", 2]]:
		for hit in row[1]:
			check_eq(vitals.get_status_stacks(row[0]), 0, row[0])
			vitals.add_status(load("res://addons/melee_kit/statuses/%s.tres" % row[0]), null)
			await run_for(1.0)
		check_eq(vitals.get_status_stacks(row[0]), 1, row[0])
		vitals.revive()


func test_a_stun_ends_on_time_however_often_it_is_given_meanwhile():
	await begin()
	var stun = status({stuns = true, duration = 0.5})
	for time in 4:
		vitals.add_status(stun, null)
		await run_for(0.1)
		check_eq(body.action, CombatCharacterBody.ACTION_STAGGER)
	await run_for(0.15)
	check_eq(body.action, CombatCharacterBody.ACTION_FREE)


func test_death_clears_them_even_if_its_handler_revives():
	await begin()
	vitals.died.connect(func(): vitals.health = 50.0)
	for kill in [strike.bind({damage = 500}), vitals.set.bind("health", 0.0)]:
		vitals.add_status(status({name = &"venom"}), null)
		kill.call()
		check_eq(vitals.get_statuses(), PackedStringArray())


func test_a_whole_number_of_ones_own_takes_fractions_as_they_add_up_and_is_read_before_a_hit():
	await begin()
	var script = Build.with(
		GDScript.new(), {source_code = "extends Node\nvar health := 100\nvar max_health := 100"}
	)
	script.reload()
	var own = add(script.new())
	vitals.health_source = own
	vitals.add_status(status({damage_per_second = 0.5, duration = 4.0}), null)
	await run_for(4.2)
	check_eq(own.health, 98)
	own.health = 0
	check_eq(strike(), CombatHit.OUTCOME_ALREADY_DEAD)
