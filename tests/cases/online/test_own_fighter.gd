extends OnlineCase
## A client's own fighter answers at once, and ends up where the server has it.


func alone(level):
	put(level, "Hero", 1, Vector3.ZERO)
	level.add_child(
		Build.solid(StaticBody3D.new(), Build.box(Vector3(8, 0.4, 2)), Vector3(0, 0, -4))
	)
	level.add_child(Build.solid(StaticBody3D.new(), Build.box(Vector3(1, 6, 30)), Vector3(4, 0, 0)))


func test_it_walks_and_acts_in_the_tick_of_the_press():
	host(alone)
	var hero = (await join(["Hero"])).get_node("Hero")
	var start = hero.position
	hero.move_intent = Vector3.BACK
	await ticks(1)
	check(hero.position.z > start.z)
	hero.move_intent = Vector3.ZERO
	var actions = {light = hero.ACTION_ATTACK, dodge = hero.ACTION_DODGE, guard = hero.ACTION_GUARD}
	for action in actions:
		await ticks(90)
		hero.request(action)
		await ticks(1)
		check_eq(hero.action, actions[action], action)
		check_eq(server.get_node("Hero").action, hero.ACTION_FREE)
		check(await until(func(): return server.get_node("Hero").action == actions[action], 20))
		hero.release(action)


func test_nothing_is_corrected_while_nothing_interferes():
	host(alone)
	var client = await join(["Hero"])
	var hero = client.get_node("Hero")
	var dice = Build.with(RandomNumberGenerator.new(), {seed = 3})
	var started = listen("Hero", &"attack_started")
	var finished = listen("Hero", &"attack_finished")
	var jumps = listen("Hero", &"jumped")
	var drive = func(tick):
		hero.move_intent = Vector3.FORWARD.rotated(Vector3.UP, tick / 50.0)
		var action = [&"light", &"heavy", &"dodge", &"jump", &"guard", &"sprint"][dice.randi() % 6]
		if tick % 25 == 0:
			hero.request(action)
		elif tick % 3 == 0:
			hero.release(action)
	check_near(await worst_correction(client, 1200, drive), 0.0, 0.005)
	hero.move_intent = Vector3.ZERO
	await ticks(200)
	check_near(hero.position, server.get_node("Hero").position, 0.001)
	check(network(client).get_stats().checks > 400)
	check(started[0].size() > 5 and jumps[0].size() > 1)
	check_eq(started[1], started[0])
	check_eq(counts(finished), counts(started))
	check_eq(jumps[1], jumps[0])
	check_near(network(client).ping, 0.17, 0.04)


func test_a_shove_on_the_server_is_eased_in_and_a_teleport_is_not():
	host(alone)
	var hero = (await join(["Hero"])).get_node("Hero")
	server.get_node("Hero").position.x -= 1.0
	var strides = []
	for tick in SETTLE + 30:
		var before = hero.position
		await ticks(1)
		strides.append(hero.position.distance_to(before))
	check(strides.max() < 0.2, "its longest stride is %s" % strides.max())
	check_near(hero.position, server.get_node("Hero").position, 0.001)
	server.get_node("Hero").position.x = -30.0
	await until(func(): return hero.position.x < -1.1)
	check_near(hero.position.x, -30.0, 0.01)


func test_a_client_cannot_put_its_fighter_anywhere_or_heal_it():
	host(alone)
	server.get_node("Hero/Vitals").health = 40.0
	var hero = (await join(["Hero"])).get_node("Hero")
	var changes = listen("Hero/Vitals", &"health_changed")
	hero.position.x = -9.0
	hero.get_node("Vitals").heal(50.0)
	hero.get_node("Vitals").invulnerable = true
	check_eq(Build.with(CombatHit.new(), {damage = 99.0}).deliver(hero), CombatHit.OUTCOME_PENDING)
	check(not hero.perform(&"hit"))
	await ticks(SETTLE)
	check_near(hero.position.x, 0.0, 0.01)
	check_everywhere("Hero/Vitals", "health", 40.0)
	check_everywhere("Hero/Vitals", "invulnerable", false)
	check_eq(counts(changes), [0, 0])


func test_others_see_it_walk_evenly_and_swing():
	host(alone)
	var hero = (await join(["Hero"])).get_node("Hero")
	var seen = (await join()).get_node("Hero")
	var started = listen("Hero", &"attack_started")
	hero.move_intent = Vector3.BACK
	await ticks(SETTLE)
	var even = 0
	for tick in 200:
		var before = seen.position
		await ticks(1)
		even += int(absf(seen.position.z - before.z - hero.run_speed / 60) < 0.005)
	check(even > 190, "%d ticks of 200 are even" % even)
	check_eq(seen.locomotion, seen.LOCOMOTION_RUN)
	check_eq(seen.get_node("Knight/AnimationPlayer").assigned_animation, "run")
	check(seen.is_on_floor())
	hero.move_intent = Vector3.ZERO
	tap(hero, &"light")
	await until(func(): return seen.action == seen.ACTION_ATTACK)
	check_eq(seen.get_node("Knight/AnimationPlayer").assigned_animation, "attack_1")
	check(seen.get_action_time() < 0.06)
	await ticks(120)
	check_near(seen.position, hero.position, 0.002)
	check_near(seen.basis.z, hero.basis.z, 0.005)
	check_eq(counts(started), [1, 1, 1])


func test_only_its_own_peer_drives_a_fighter():
	host(face_off)
	var client = await join(["Hero"])
	for fighter in [server.get_node("Hero"), client.get_node("Foe")]:
		fighter.move_intent = Vector3.RIGHT
		tap(fighter, &"light")
		check(not CombatWorld.of(fighter).is_local(fighter))
	var started = listen("Hero", &"attack_started") + listen("Foe", &"attack_started")
	await ticks(SETTLE)
	check_eq(counts(started), [0, 0, 0, 0])
	check_eq(everywhere("Hero", "position").map(func(it): return roundf(it.x)), [0.0, 0.0])
	check_eq(levels.map(func(it): return network(it).get_peer(it.get_node("Hero"))), [2, 2])
	check_eq(network(server).get_fighters(2), [server.get_node("Hero")])
	network(server).assign(server.get_node("Hero"), 1)
	server.get_node("Hero").move_intent = Vector3.RIGHT
	await ticks(SETTLE)
	check(client.get_node("Hero").position.x > 2.0)


func test_each_screen_has_its_own_players_camera_input_and_bars():
	host(
		func(level): [0, 1].map(func(it): put(level, "P%d" % it, 1, Vector3(it * 3, 0, 0), PLAYER))
	)
	var changes = heard(CombatWorld.of(server).control_changed)
	var client = await join(["P1"])
	check_eq(changes.size(), 1)
	for level in levels:
		var own = "P0" if level == server else "P1"
		check_eq(level.get_viewport().get_camera_3d(), level.get_node(own + "/Camera"))
		check_eq(
			[level.get_node("P0/Bars").visible, level.get_node("P1/Bars").visible],
			[own == "P0", own == "P1"]
		)
	var key = Build.with(InputEventKey.new(), {physical_keycode = KEY_W, pressed = true})
	client.get_viewport().push_input(key)
	await ticks(SETTLE)
	check(server.get_node("P1").position.z < -2.0)
	check_near(server.get_node("P0").position.z, 0.0, 0.01)


func test_it_gets_over_a_second_of_silence_either_way():
	host(alone)
	var client = await join(["Hero"])
	var hero = client.get_node("Hero")
	for end in [wire, client.multiplayer.multiplayer_peer]:
		hero.request(&"guard")
		hero.move_intent = Vector3.BACK
		await ticks(30)
		end.is_deaf = true
		await ticks(20)
		hero.release(&"guard")
		await ticks(160)
		end.is_deaf = false
		await ticks(240)
		check_everywhere("Hero", "action", hero.ACTION_FREE)
		check_near(await worst_correction(client, 120), 0.0, 0.005)
		check_near(network(client).ping, 0.17, 0.05)
		hero.move_intent = Vector3.ZERO
		await ticks(SETTLE)
		check_near(hero.position, server.get_node("Hero").position, 0.001)
