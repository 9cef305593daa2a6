extends CrowdCase

const STEPS = 200


func test_a_battle_restored_at_50_random_steps_always_ends_the_same():
	await start_battle(20)
	var dice = Build.with(RandomNumberGenerator.new(), {seed = 4})
	var saved = {}
	while saved.size() < 50:
		saved[dice.randi_range(0, STEPS - 1)] = null
	var mid_swing = 0
	for index in STEPS:
		if index in saved:
			saved[index] = [world.save_snapshot(), hits.size()]
			mid_swing += int(find_children("*", "AttackTraceNotify", true, false).any(_is_open))
		world.step(TICK)
	var ending = describe()
	var story = hits.duplicate()
	check(
		story.size() > 20 and mid_swing > 10, "%d hits, %d in mid-swing" % [story.size(), mid_swing]
	)
	check(fighters.any(func(it): return vitals_of(it).is_dead()), "some have died")
	# Only Jolt answers the same motion test in the same way every time.
	var exact = (
		ProjectSettings.get_setting_with_override("physics/3d/physics_engine") == "Jolt Physics"
	)
	for index in saved if exact else saved.keys().slice(0, 3):
		await ticks(index % 2)
		check(world.restore_snapshot(saved[index][0]))
		hits.clear()
		run_steps(STEPS - index)
		if exact:
			check_eq(hits, story.slice(saved[index][1]), "from step %d" % index)
			check_eq(describe(), ending, "from step %d" % index)


func test_a_world_that_is_stepped_by_hand_waits():
	await start_battle(2)
	var before = [world.time, describe()]
	await ticks(5)
	check_eq([world.time, describe()], before)
	run_steps(6)
	check_near(world.time - before[0], 0.1, 1e-5)


func test_bad_bytes_are_refused_and_change_nothing():
	await start_battle(4)
	var bytes = world.save_snapshot()
	var other = add(Build.with(SubViewport.new(), {own_world_3d = true}, [Node3D.new()]))
	var cases = {
		"cut short": bytes.slice(0, -1),
		"too long": bytes + bytes,
		"damaged": _flipped(bytes, 100),
		"another build": _flipped(bytes, 8),
		"another world": CombatWorld.of(other.get_child(0)).save_snapshot(),
		"not a snapshot": "hello".to_utf8_buffer(),
	}
	run_steps(30)
	var before = world.save_snapshot()
	for fault in cases:
		expect_error(["restore_snapshot()", fault])
		check(not world.restore_snapshot(cases[fault]), fault)
		check_eq(world.save_snapshot(), before, fault)
	for fighter in fighters:
		fighter.free()
	expect_error(["restore_snapshot()", "another scene"])
	check(not world.restore_snapshot(bytes))


func test_the_freed_stay_gone_a_spawner_starts_over_and_other_newcomers_stay():
	await start_battle(3)
	var spawner = add(
		Build.with(CombatSpawner.new(), {scene = FIGHTER, position = Vector3.ONE * 9})
	)
	var spawned = []
	spawner.enemy_spawned.connect(spawned.append)
	var bytes = world.save_snapshot()
	var place = fighters[1].position
	run_steps(200)
	var count = spawned.size()
	fighters[0].free()
	var newcomer = add(FIGHTER.instantiate())
	check(world.restore_snapshot(bytes))
	check_eq(fighters[1].position, place)
	check(newcomer.is_inside_tree())
	check(count > 0 and not spawned.any(func(it): return it.is_inside_tree()))
	run_steps(200)
	check_eq(spawned.size(), count * 2)
	await ticks(2)


func test_a_spawned_enemy_that_has_been_freed_comes_back_as_it_was():
	await start_battle(1)
	var spawner = add(Build.with(CombatSpawner.new(), {scene = FIGHTER}))
	spawner.position = Vector3.RIGHT * 9
	var enemy = spawner.spawn()
	run_steps(10)
	vitals_of(enemy).health = 37.0
	var place = enemy.global_position
	var count = spawner.get_enemies().size()
	var bytes = world.save_snapshot()
	enemy.free()
	run_steps(10)
	check(world.restore_snapshot(bytes))
	check_eq(spawner.get_enemies().size(), count)
	var hurt = spawner.get_enemies().filter(func(it): return vitals_of(it).health == 37.0)
	check_eq(hurt.map(func(it): return it.global_position), [place])
	await ticks(2)


func test_a_step_cannot_begin_within_a_step_or_take_a_bad_time():
	await start_battle(2)
	fighters[0].attack_started.connect(func(_move): world.step(TICK), CONNECT_ONE_SHOT)
	fighters[0].request("light")
	expect_error(["step()", "from a signal"])
	run_steps(2)
	expect_error(["step()", "cannot take"])
	world.step(NAN)
	check(is_finite(world.time))


func test_a_state_of_a_scripts_own_steers_the_same_after_a_restore():
	await start_battle(6)
	var brain = fighters[0].find_children("*", "CombatBrain", false, false)[0]
	brain.state = &"patrol"
	fighters[2].position = fighters[0].position + Vector3(1, 0, 0.1)
	run_steps(10)
	var bytes = world.save_snapshot()
	var way = brain.get_direction_to(Vector3.RIGHT * 9)
	fighters[2].position.x += 15
	run_steps(30)
	world.restore_snapshot(bytes)
	check_eq(brain.get_direction_to(Vector3.RIGHT * 9), way)


func test_a_lock_that_a_hit_has_earned_is_not_lost_in_a_restore():
	await start_battle(2)
	var lock = LockOnComponent.new()
	fighters[0].add_child(lock)
	Build.with(CombatHit.new(), {attacker = fighters[1], damage = 1}).deliver(fighters[0])
	world.restore_snapshot(world.save_snapshot())
	run_steps(1)
	check_eq(lock.target, fighters[1])


func _is_open(window):
	return window.is_open()


func _flipped(bytes, index):
	var copy = bytes.duplicate()
	copy[index] ^= 1
	return copy


func test_a_platform_that_went_on_during_a_restore_or_a_pause_flings_nobody():
	for way in ["restore", "pause"]:
		await start_battle(0, true)
		var deck = add(
			Build.solid(AnimatableBody3D.new(), Build.box(Vector3(4, 0.2, 4)), Vector3.UP)
		)
		var knight = add_fighter(Vector3.UP * 1.1)
		await ticks(5)
		var bytes = world.save_snapshot()
		knight.process_mode = PROCESS_MODE_DISABLED if way == "pause" else PROCESS_MODE_INHERIT
		for tick in 30:
			deck.position.x += 0.05
			await ticks(1)
		await ticks(3)
		knight.process_mode = PROCESS_MODE_INHERIT
		if way == "restore":
			world.restore_snapshot(bytes)
		knight.request("jump")
		await ticks(6)
		check(not knight.is_on_floor(), way)
		check_near(knight.velocity.x, 0.0, 0.1, way)
		await start_over()
