extends AiCase


## The moves of an enemy that cannot walk, in some seconds, at some distance from its target.
func _moves_at(distance, moves, seconds, properties = {}):
	var hero = add_hero(Vector3(0, 0, -distance))
	var enemy = add_enemy(Vector3.ZERO, properties.merged({attack_pause = 0, seed = 7}), moves)
	for fighter in [hero, enemy]:
		Build.with(fighter, {auto_move = false, attack_speed_scale = 5})
	vitals(hero).invulnerable = true
	var started = record_moves(enemy)
	await ticks(seconds * 60)
	hero.free()
	enemy.free()
	return started


func test_only_moves_that_reach_are_picked():
	var moves = [move("cut"), move("leap", {lunge_distance = 2.0, ai_min_distance = 2.0})]
	for case in [[1.3, [&"cut"]], [3.0, [&"leap"]], [4.0, []]]:
		var kinds = {}
		for started in await _moves_at(case[0], moves, 3):
			kinds[started] = true
		check_eq(kinds.keys(), case[1], "at %s m" % case[0])


func test_moves_are_picked_by_weight():
	var moves = [move("often", {ai_weight = 4}), move("seldom"), move("never", {ai_weight = 0})]
	var started = await _moves_at(1.3, moves, 30)
	check_near(started.count(&"often") / float(started.size()), 0.8, 0.12)
	check_eq(started.count(&"never"), 0)


func test_a_move_waits_out_its_cooldown():
	var started = await _moves_at(1.3, [move("big", {ai_cooldown = 2.0})], 5)
	check_eq(started.size(), 3)


func test_the_same_seed_gives_the_same_moves_and_another_gives_others():
	var runs = []
	for value in [3, 3, 4]:
		runs.append(await _moves_at(1.3, [move("a"), move("b"), move("c")], 5, {seed = value}))
	check_eq(runs[0], runs[1])
	check(runs[0] != runs[2])


func test_a_boss_changes_its_moves_at_half_health():
	add_ground()
	add_hero(Vector3(0, 0, -1.3))
	var moves = [
		move("calm", {ai_min_health_ratio = 0.5}), move("rage", {ai_max_health_ratio = 0.5})
	]
	var boss = add_enemy(Vector3.ZERO, {attack_pause = 0}, moves)
	var started = record_moves(boss)
	await until(func(): return started.size() == 3)
	vitals(boss).health = 500
	await until(func(): return started.size() == 6)
	check_eq(started, [&"calm", &"calm", &"calm", &"rage", &"rage", &"rage"])


func test_the_recovery_is_played_out_though_the_target_runs():
	add_ground()
	var hero = add_hero(Vector3(0, 0, -1.3))
	var enemy = add_enemy(Vector3.ZERO, {attack_pause = 0, think_interval = 0})
	await enemy.recovery_started
	hero.position.z = -9
	await ticks(16)
	check_eq(enemy.action, CombatCharacterBody.ACTION_RECOVERY)
	await ticks(30)
	check(enemy.position.z < -0.5)


func test_a_chain_follows_the_moveset_and_ends_in_a_recovery():
	add_ground()
	add_hero(Vector3(0, 0, -1.3))
	var moves = [move("one", {links = ["two"]}), move("two", {link_only = true})]
	var enemy = add_enemy(Vector3.ZERO, {attack_pause = 0, max_chain = 2, seed = 1}, moves)
	var started = record_moves(enemy)
	enemy.recovery_started.connect(func(_move): started.append("."))
	await ticks(900)
	var chains = {}
	for chain in "".join(started).split(".").slice(0, -1):
		chains[chain] = true
	check_eq(chains, {"one": true, "onetwo": true})


func test_a_sparring_partner_comes_close_and_never_strikes():
	add_ground()
	var hero = add_hero()
	var partner = add_enemy(Vector3(6, 0, 0), {aggressive = false})
	var started = record_moves(partner)
	await ticks(240)
	check(gap(hero, partner) < REACH + 0.1)
	check_eq(started, [])


func test_a_model_that_faces_either_way_turns_to_its_target_and_hits():
	add_ground()
	for front in [CombatCharacterBody.FRONT_MINUS_Z, CombatCharacterBody.FRONT_PLUS_Z]:
		var hero = add_hero(Vector3(5, 0, 2))
		var enemy = Build.with(make_enemy(), {front = front})
		enemy.find_child("Window", true, false).mode = AttackTraceNotify.MODE_CONE
		place(enemy, Vector3.ZERO)
		await enemy.attack_finished
		await ticks(1)
		check_eq(vitals(hero).health, 990.0)
		var ahead = enemy.basis.z * (1 if front == CombatCharacterBody.FRONT_PLUS_Z else -1)
		check_near(ahead, enemy.position.direction_to(hero.position), 0.05)
		hero.free()
		enemy.free()
