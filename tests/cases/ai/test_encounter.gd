extends AiCase


func _kind(kind):
	var enemy = make_enemy()
	enemy.set_meta("kind", kind)
	return pack(enemy)


func test_meeting_the_quota_completes_once_stops_spawners_and_routs_survivors():
	add_ground()
	var hero = add_hero(Vector3(8, 0, 0))
	var encounter = add_encounter({enemies_left = 2})
	var spawner = add_spawner({max_alive = 6})
	var lefts = record(encounter.enemies_left_changed)
	var endings = record(encounter.completed)
	await ticks(40)
	check_eq([encounter.enemies_left, encounter.get_enemies().size()], [2, 6])
	kill(encounter.get_enemies()[0])
	await ticks(1)
	encounter.get_enemies().slice(0, 2).map(kill)
	await ticks(1)
	check_eq(encounter.get_fleeing_count(), 3)
	kill(encounter.get_enemies()[0])
	await ticks(200)
	check_eq([lefts, endings.size(), spawner.get_spawned_count()], [[1, 0], 1, 6])
	for enemy in encounter.get_enemies():
		check(gap(enemy, hero) > 12.0)


func test_survivors_can_freeze_or_fight_on():
	add_ground()
	var cases = {
		CombatEncounter.SURVIVORS_FREEZE: &"frozen", CombatEncounter.SURVIVORS_FIGHT_ON: &"idle"
	}
	for setting in cases:
		var encounter = add_encounter({enemies_left = 5, survivors = setting})
		var enemy = place(make_enemy(), Vector3.ZERO, encounter)
		await ticks(2)
		encounter.enemies_left = 0
		await ticks(2)
		check_eq([encounter.is_completed(), brain(enemy).state], [true, cases[setting]])
		encounter.free()


func test_waves_of_several_kinds_come_from_their_spawners_in_order():
	add_ground()
	var first = wave([{scene = _kind("a"), count = 2}, {scene = _kind("b"), count = 2}])
	var second = wave([{scene = _kind("boss"), spawner_name = &"Gate"}], 0.5)
	var encounter = add_encounter({}, [first, null, second])
	var side = record(add_spawner({}, encounter).enemy_spawned)
	var gate = record(add_spawner({name = "Gate"}, encounter).enemy_spawned)
	var events = []
	encounter.wave_started.connect(func(index): events.append("start %s" % index))
	encounter.wave_cleared.connect(func(index): events.append("clear %s" % index))
	encounter.enemy_spawned.connect(func(enemy): events.append(enemy.get_meta("kind")))
	encounter.completed.connect(events.append.bind("done"))
	await ticks(60)
	check_eq([encounter.enemies_left, events], [5, ["start 0", "a", "b", "a", "b"]])
	encounter.get_enemies().map(kill)
	await ticks(25)
	check_eq(events.slice(5), ["clear 0"])
	await ticks(10)
	encounter.get_enemies()[0].free()
	await ticks(60)
	check_eq(events.slice(6), ["start 1", "boss", "clear 1", "done"])
	check_eq([side.size(), gate.size()], [2, 3])


func test_waves_repeat_until_a_larger_quota_is_met_and_wait_for_start():
	var encounter = add_encounter({enemies_left = 3, auto_start = false}, [wave([{}])])
	add_spawner()
	var waves = record(encounter.wave_started)
	encounter.enemy_spawned.connect(kill)
	await ticks(30)
	check_eq(waves, [])
	encounter.start()
	await ticks(60)
	check_eq([waves, encounter.is_completed()], [[0, 0, 0], true])


func test_a_squad_with_an_unknown_spawner_is_reported():
	expect_error(["Gaet", "spawner"])
	var encounter = add_encounter({}, [wave([{spawner_name = &"Gaet"}])])
	add_spawner()
	await ticks(20)
	check_eq(encounter.get_enemies(), [])


func test_a_saved_fight_goes_on_in_a_fresh_scene():
	add_ground()
	var waves = [wave([{}]), wave([{count = 3}])]
	var first = add_encounter({}, waves)
	add_spawner({}, first)
	for kills in 2:
		await ticks(30)
		kill(first.get_enemies()[0])
	await ticks(1)
	var saved = JSON.parse_string(JSON.stringify(first.save_state()))
	check(first.load_state(saved))
	await ticks(30)
	check_eq(first.get_enemies().size(), 2, "loading in place adds nobody")
	first.free()
	var second = add_encounter({}, waves)
	add_spawner({}, second)
	check(second.load_state(saved))
	await ticks(40)
	check_eq([second.enemies_left, second.get_wave_index(), second.get_enemies().size()], [2, 1, 2])
	second.get_enemies().map(kill)
	await ticks(1)
	check(second.is_completed())


func test_a_completed_fight_stays_completed_and_an_unsound_state_changes_nothing():
	var first = add_encounter({enemies_left = 1})
	await ticks(1)
	first.enemies_left = 0
	await ticks(1)
	var second = add_encounter({enemies_left = 1})
	var spawner = add_spawner({}, second)
	var endings = record(second.completed)
	expect_error(["load_state()", "wave"])
	check(not second.load_state(first.save_state().merged({wave = 4}, true)))
	check_eq(second.enemies_left, 1)
	check(second.load_state(first.save_state()))
	await ticks(20)
	check_eq([second.is_completed(), endings, spawner.get_spawned_count()], [true, [], 0])


func test_a_behaviour_tree_takes_turns_with_brains():
	add_ground()
	var hero = add_hero()
	var encounter = add_encounter({max_attackers = 1})
	var own = place(Node3D.new(), Vector3.ZERO)
	check(encounter.request_turn(own, hero))
	var enemy = add_enemy(Vector3(3, 0, 0))
	await ticks(90)
	check_eq([brain(enemy).state, encounter.get_attackers(hero)], [&"circling", [own]])
	check(absf(enemy.position.z) > 0.5 and absf(gap(enemy, hero) - 3.5) < 0.4, "it circles")
	encounter.release_turn(own)
	check(not encounter.request_turn(own, hero), "the brain has waited longer")
	check(await until(encounter.request_turn.bind(own, hero)))
	check_eq(vitals(hero).health, 990.0)


func test_a_turn_is_for_one_target_and_ends_with_death_or_time():
	add_ground()
	var encounter = add_encounter({max_attackers = 1, max_turn_time = 1.0})
	var all = range(4).map(func(index): return add_hero(Vector3(index * 3, 0, 0)))
	check(encounter.request_turn(all[0], all[2]) and encounter.request_turn(all[1], all[3]))
	kill(all[0])
	await ticks(1)
	check_eq([encounter.has_turn(all[0]), encounter.has_turn(all[1])], [false, true])
	await ticks(61)
	check(not encounter.has_turn(all[1]))
