extends FighterCase


func test_each_type_meets_its_own_resistance():
	await begin()
	vitals.resistances = {"fire": 0.5, &"frost": 1, "holy": -1.0, "odd": "text"}
	var rows = [
		[{}, 12.0],
		[{"slash": 1}, 12.0],
		[{"slash": 2, "fire": 1}, 10.0],
		[{&"frost": 5.0}, 0.0],
		[{"holy": 1, "odd": 1, "frost": 0}, 18.0],
	]
	for row in rows:
		vitals.revive()
		strike({damage = 12, damage_types = row[0]})
		check_near(100.0 - vitals.health, row[1], 1e-4, str(row[0]))


func test_a_window_has_its_weapons_types_unless_it_names_its_own():
	await begin()
	var foe = add_foe()
	vitals_of(foe.root).resistances["fire"] = 0.5
	rig.weapon.damage_types = {"slash": 3, "fire": 2}
	CombatWorld.of(self).hit_proposed.connect(_add_frost)
	for own in [{}, {"fire": 1}]:
		rig.window.damage_types = own
		tap(&"swing")
		await run_for(1.5)
	check_eq(heard.hits.map(func(hit): return hit.get_damage_of(&"fire")), [4.0, 10.0])
	check_eq(heard.each("damage_dealt"), [8.0, 5.0])
	check_eq(rig.weapon.damage_types.size(), 2, "a handler changes only its hit")


func test_one_seed_makes_the_same_hits_critical_and_a_snapshot_keeps_its_place():
	var runs = []
	for critical_seed in [7, 7, 8]:
		await begin()
		Build.with(rig.weapon, {critical_chance = 0.5, critical_seed = critical_seed})
		for index in 24:
			add_ball(Rig.at_bearing(-33 + index * 2.7), 0.01)
		await _swing()
		var saved = CombatWorld.of(self).save_snapshot()
		await _swing()
		CombatWorld.of(self).restore_snapshot(saved)
		await _swing()
		var rolls = heard.each("critical")
		check_eq(rolls.slice(24, 48), rolls.slice(48))
		check(rolls.count(true) in range(22, 51), str(rolls.count(true)))
		check_eq(heard.each("damage"), rolls.map(func(it): return 20.0 if it else 10.0))
		runs.append(rolls)
		await start_over()
	check(runs[0] == runs[1] and runs[0] != runs[2])


func test_chip_damage_passes_a_block_but_no_parry_and_can_kill():
	await begin()
	guard.chip_scale = 0.25
	var levels = []
	vitals.health_changed.connect(func(health, _most): levels.append(health))
	body.request(&"guard")
	await ticks(2)
	check_eq(strike({damage = 20}), CombatHit.OUTCOME_PARRIED)
	await run_for(0.6)
	check_eq(strike({damage = 20}), CombatHit.OUTCOME_BLOCKED)
	check_eq([levels, body.action], [[95.0], CombatCharacterBody.ACTION_GUARD])
	vitals.health = 3.0
	check_eq(strike({damage = 20}), CombatHit.OUTCOME_KILLED)
	check_eq(body.action, CombatCharacterBody.ACTION_DEAD)


func test_a_directional_guard_stops_only_the_line_that_the_stick_chose():
	await begin()
	Build.with(guard, {directional = true, parry_time = 0.0, stamina_per_damage = 0.0})
	body.aim_target = add_foe(5.0).root
	body.request(&"guard")
	var lines = {
		Vector3.LEFT: CombatMove.LINE_LEFT,
		Vector3.RIGHT: CombatMove.LINE_RIGHT,
		Vector3.FORWARD: CombatMove.LINE_HIGH,
		Vector3.BACK: CombatMove.LINE_LOW,
	}
	for stick in lines:
		for line in 5:
			vitals.revive()
			await run_for(0.5)
			walk(stick)
			await ticks(2)
			walk(Vector3.ZERO)
			await ticks(2)
			check_eq(guard.line, lines[stick])
			var is_stopped = line in [CombatMove.LINE_ANY, lines[stick]]
			check_eq(
				strike({line = line}) == CombatHit.OUTCOME_BLOCKED, is_stopped, str(stick, line)
			)


func test_a_brain_holds_its_directional_guard_on_the_line_of_the_attack():
	await begin()
	var foe = add_foe().root
	Build.with(foe.get_node("Guard"), {directional = true, parry_time = 0.0})
	var habits = {
		aggressive = false, skill = 1.0, reaction_time = 0.0, parry_weight = 0, dodge_weight = 0
	}
	foe.add_child(Build.with(CombatBrain.new(), habits))
	await run_for(0.5)
	for line in [CombatMove.LINE_LEFT, CombatMove.LINE_LOW]:
		first_move().line = line
		body.aim_target = foe
		await _swing()
	check_eq(heard.each("outcome"), [CombatHit.OUTCOME_BLOCKED, CombatHit.OUTCOME_BLOCKED])
	check_eq(heard.each("line"), [CombatMove.LINE_LEFT, CombatMove.LINE_LOW])


func test_sprinting_takes_stamina_and_stops_until_a_quarter_is_back():
	await begin({sprint_stamina_cost = 50.0})
	body.request(&"sprint")
	walk(Vector3.FORWARD)
	await run_for(1.0)
	check_near(vitals.stamina, 50.0, 2.0)
	check_near(body.velocity.length(), body.sprint_speed, 0.01)
	await run_for(2.6)
	check_near(body.velocity.length(), body.run_speed, 0.01)
	check(await until(func(): return body.velocity.length() > body.run_speed + 0.1))
	check_near(vitals.stamina, 25.0, 2.0)


func _swing():
	tap(&"swing")
	await run_for(1.5)


func _add_frost(hit):
	hit.damage_types["frost"] = 0
