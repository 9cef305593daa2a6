extends AiCase


func test_it_starts_seeking_and_chases_the_nearest_hostile():
	add_ground()
	add_hero(Vector3(12, 0, 0))
	var near = add_hero(Vector3(-8, 0, 0))
	add_enemy(Vector3(0, 0, 3), {state = &"frozen"})
	var enemy = add_enemy(Vector3.ZERO)
	check_eq(brain(enemy).state, &"seeking")
	var states = record(brain(enemy).state_changed)
	var targets = record(brain(enemy).target_changed)
	check(await until(func(): return vitals(near).health < 1000))
	check_eq([states, targets], [[&"attacking"], [near]])


func test_it_idles_until_a_hostile_comes_within_the_chase_distance():
	add_ground()
	var hero = add_hero(Vector3(11, 0, 0))
	var enemy = add_enemy(Vector3.ZERO, {chase_distance = 10})
	await ticks(30)
	check_eq([brain(enemy).state, enemy.move_intent], [&"idle", Vector3.ZERO])
	hero.position.x = 9
	await ticks(10)
	check_eq(brain(enemy).state, &"seeking")
	hero.position.x = 30
	await ticks(10)
	check_eq([brain(enemy).state, brain(enemy).target], [&"idle", null])


func test_props_and_teams_that_are_not_listed_are_left_alone():
	add_ground()
	Build.alive(add_block(Vector3(2, 0, 2), Vector3(3, 1, 3)))
	var hero = add_hero(Vector3(9, 0, 0))
	var enemy = add_enemy(Vector3.ZERO)
	var picky = add_enemy(Vector3(0, 0, -3), {hostile_teams = [5]})
	await ticks(5)
	check_eq([brain(enemy).target, brain(picky).target], [hero, null])


func test_attacking_does_not_flicker_at_the_edge_and_ends_when_the_target_leaves():
	add_ground()
	var hero = add_hero(Vector3(2.9, 0, 0))
	var enemy = add_enemy(Vector3.ZERO, {attack_distance = 3.0, think_interval = 0})
	enemy.auto_move = false
	var states = record(brain(enemy).state_changed)
	for tick in 40:
		await ticks(1)
		hero.position.x = 2.8 if tick % 2 else 3.3
	check_eq(states, [&"attacking"])
	hero.position.x = 3.6
	await ticks(2)
	check_eq(states, [&"attacking", &"seeking"])


func test_frozen_stands_still_until_a_script_says_otherwise():
	add_ground()
	add_hero(Vector3(10, 0, 0))
	var enemy = add_enemy(Vector3.ZERO)
	await ticks(20)
	var states = record(brain(enemy).state_changed)
	brain(enemy).state = &"frozen"
	await ticks(30)
	var place_before = enemy.position
	await ticks(60)
	check_near(enemy.position, place_before, 0.001)
	brain(enemy).state = &"seeking"
	await ticks(20)
	check(enemy.position.x > place_before.x + 0.5)
	check_eq(states, [&"frozen", &"seeking"])


func test_fleeing_runs_to_the_flee_distance_and_says_so_once():
	add_ground()
	var hero = add_hero(Vector3(2, 0, 0))
	var enemy = add_enemy(Vector3.ZERO, {state = &"fleeing", flee_distance = 10})
	var escapes = record(brain(enemy).escaped)
	await ticks(240)
	check_near(gap(enemy, hero), 10.5, 0.6)
	check_eq([escapes.size(), brain(enemy).state], [1, &"fleeing"])


func test_a_state_of_ones_own_is_ticked_and_drives_the_body():
	add_ground()
	var hero = add_hero(Vector3(3, 0, 0))
	var enemy = add_enemy(Vector3.ZERO)
	var mind = brain(enemy)
	var post = Vector3(-5, 0, 0)
	var deltas = record(mind.state_ticked)
	mind.state_ticked.connect(func(_state, _delta): enemy.move_intent = mind.get_direction_to(post))
	await ticks(2)
	mind.state = &"patrol"
	await ticks(100)
	check_eq([deltas.size(), mind.state, mind.target], [100, &"patrol", hero])
	check_near(enemy.position, post, 0.6)
	mind.state = &"seeking"
	await ticks(5)
	check_eq(deltas.size(), 100)


func test_a_target_set_by_a_script_is_kept_until_it_dies():
	add_ground()
	var near = add_hero(Vector3(4, 0, 0))
	var far = add_hero(Vector3(-35, 0, 0))
	var enemy = add_enemy(Vector3.ZERO, {target = far})
	await ticks(30)
	check(enemy.position.x < -1.0)
	kill(far)
	await ticks(10)
	check_eq(brain(enemy).target, near)
	near.free()
	await ticks(10)
	check_eq([brain(enemy).target, brain(enemy).state], [null, &"idle"])


func test_a_brain_that_is_disabled_or_removed_lets_go_of_the_body():
	add_ground()
	add_hero(Vector3(15, 0, 0))
	var enemies = [add_enemy(Vector3.ZERO), add_enemy(Vector3(0, 0, 3))]
	await ticks(10)
	brain(enemies[0]).enabled = false
	brain(enemies[1]).free()
	for enemy in enemies:
		check_eq(enemy.move_intent, Vector3.ZERO)
	enemies[0].move_intent = Vector3.LEFT
	await ticks(20)
	check_eq(enemies[0].move_intent, Vector3.LEFT)


func test_it_decides_no_more_often_than_its_think_interval():
	add_ground()
	var hero = add_hero(Vector3(15, 0, 0))
	var enemy = add_enemy(Vector3.ZERO, {think_interval = 0.5})
	enemy.auto_move = false
	await ticks(31)
	var intents = {}
	for tick in 120:
		hero.position.z += 0.05
		await ticks(1)
		intents[enemy.move_intent] = true
	check(intents.size() in [4, 5], "%s intents in 2 s" % intents.size())


func test_a_brain_with_no_body_says_so_once():
	expect_error(["no fighter to drive", "CombatCharacterBody"])
	var lone = CombatBrain.new()
	add_child(lone)
	await ticks(20)
	check_eq(lone.find_fighter(), null)
