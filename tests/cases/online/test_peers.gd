extends OnlineCase
## Joining, leaving, coming back and changing level.

const POISON = preload("res://addons/melee_kit/statuses/poison.tres")


func test_one_that_joins_in_mid_fight_finds_it_as_it_is():
	host(
		func(level):
			face_off(level)
			put(level, "Corpse", 2, Vector3(5, 0, 0))
			put(level, "Freed", 2, Vector3(-5, 0, 0))
	)
	await ticks(2)
	var foe = server.get_node("Foe")
	Build.with(foe.get_node("Vitals"), {max_health = 500.0, health = 300.0, team = 5})
	foe.get_node("Vitals").add_status(Build.with(POISON.duplicate(), {duration = 60.0}), null, 9.0)
	foe.request(&"guard")
	foe.stance = &"crane"
	foe.position.x = 9.0
	server.get_node("Corpse/Vitals").health = 0.0
	server.get_node("Freed").free()
	await ticks(200)
	var client = await join()
	foe.get_node("Vitals").invulnerable = true
	await ticks(SETTLE)
	for property in ["health", "max_health", "team", "invulnerable"]:
		check_everywhere("Foe/Vitals", property, foe.get_node("Vitals").get(property))
	check_everywhere("Foe", "action", foe.ACTION_GUARD)
	check_everywhere("Foe", "stance", &"crane")
	check_everywhere("Corpse", "action", foe.ACTION_DEAD)
	check_near(client.get_node("Foe").position, foe.position, 0.002)
	check_eq(client.get_node("Foe/Vitals").get_statuses(), ["poison"])
	check(
		client.get_node("Foe").find_children("*", "CPUParticles3D", true, false), "the effect shows"
	)
	check(not client.has_node("Freed"))


func test_one_that_leaves_in_mid_swing_finishes_it_and_stands_idle():
	host(face_off)
	var client = await join(["Hero"])
	var left = heard(network(server).peer_left)
	var lost = heard(network(client).left)
	var hero = server.get_node("Hero")
	client.get_node("Hero").request(&"guard")
	await ticks(20)
	tap(client.get_node("Hero"), &"light")
	await until(func(): return hero.action == hero.ACTION_ATTACK)
	client.multiplayer.multiplayer_peer.close()
	await ticks(120)
	check_eq([left, lost.size()], [[[2]], 1])
	check_eq([hero.action, server.get_node("Foe/Vitals").health], [hero.ACTION_FREE, 88.0])
	check_eq(network(server).get_peers(), [])
	check_eq(network(server).get_fighters(2), [hero])
	check_eq(client.get_node("Foe/Vitals").health, 100.0)


func test_one_that_comes_back_under_a_new_id_plays_on():
	host(face_off)
	var client = await join(["Hero"])
	var joined = heard(network(client).joined)
	var deaths = listen("Foe/Vitals", &"died")
	client.multiplayer.multiplayer_peer.close()
	await ticks(30)
	server.get_node("Foe/Vitals").health = 0.0
	network(server).peer_joined.connect(
		func(id): network(server).assign(server.get_node("Hero"), id)
	)
	client.multiplayer.multiplayer_peer = wire.admit(77)
	await ticks(2 * SETTLE)
	check_eq([joined.size(), counts(deaths)], [1, [1, 1]])
	client.get_node("Hero").move_intent = Vector3.BACK
	check_near(await worst_correction(client, SETTLE), 0.0, 0.005)
	check(server.get_node("Hero").position.z > 2.0)


func test_a_client_whose_server_has_gone_stands_still_until_it_goes_offline():
	host(
		func(level):
			put(level, "Hero", 1, Vector3.ZERO)
			put(level, "Foe", 2, Vector3(0, 0, -12), ENEMY)
	)
	var client = await join(["Hero"])
	wire.close()
	await ticks(5)
	var place = client.get_node("Foe").position
	await ticks(SETTLE)
	check_eq(client.get_node("Foe").position, place)
	client.multiplayer.multiplayer_peer = null
	check(await until(func(): return client.get_node("Hero/Vitals").health < 100.0))
	check(CombatWorld.of(client).is_local(client.get_node("Hero")))


func change_level(index):
	var viewport = levels[index].get_parent()
	levels[index].free()
	await ticks(1)
	levels[index] = make_level()
	viewport.add_child(levels[index])
	server = levels[0]
	network(levels[index]).peer_joined.connect(
		func(id): network(server).assign(server.get_node("Hero"), id)
	)


func test_a_change_of_level_in_either_order_logs_nothing_and_joins_again():
	host(face_off)
	await join(["Hero"])
	for order in [[0, 1], [1, 0]]:
		for index in order:
			tap(levels[1].get_node("Hero"), &"light")
			await ticks(20)
			await change_level(index)
			await ticks(100)
		await ticks(100)
		check_everywhere("Foe/Vitals", "health", server.get_node("Foe/Vitals").health)
		network(server).assign(server.get_node("Hero"), 2)
		var health = server.get_node("Foe/Vitals").health
		await ticks(SETTLE)
		tap(levels[1].get_node("Hero"), &"light")
		await ticks(90)
		check_everywhere("Foe/Vitals", "health", health - 12.0)


func test_a_client_that_stays_while_the_server_starts_afresh_gets_its_weapons_back():
	host(face_off)
	var client = await join(["Hero"])
	var sword = client.get_node("Hero").weapon
	var grip = sword.transform
	server.get_node("Hero").drop_weapon()
	await ticks(SETTLE)
	check_eq(client.get_node("Hero").weapon, null)
	await change_level(0)
	await ticks(3 * SETTLE)
	check_eq([client.get_node("Hero").weapon, sword.transform], [sword, grip])


func test_players_that_a_multiplayer_spawner_makes_fight_and_die_on_every_peer():
	host(
		func(level):
			put(level, "Foe", 2, Vector3(0, 0, -1.4))
			var spawner = Build.with(MultiplayerSpawner.new(), {spawn_path = ^".."})
			spawner.add_spawnable_scene(FIGHTER.resource_path)
			level.add_child(spawner, true)
	)
	var client = await join()
	for life in 2:
		var hero = Build.with(FIGHTER.instantiate(), {name = "Hero"})
		server.add_child(hero)
		Build.with(hero.get_node("Vitals"), {team = 1, health = 10.0})
		hero.get_node("Vitals").died.connect(hero.queue_free)
		network(server).assign(hero, 2)
		server.get_node("Foe").position = Vector3(0, 0, -1.4)
		if life == 1:
			await join()
		await ticks(SETTLE)
		check_everywhere("Hero/Vitals", "health", 10.0)
		var deaths = listen("Hero/Vitals", &"died")
		tap(client.get_node("Hero"), &"light")
		await ticks(120)
		check_everywhere("Foe/Vitals", "health", 88.0 - 12.0 * life)
		tap(server.get_node("Foe"), &"light")
		await ticks(120)
		check_eq(counts(deaths), levels.map(func(_level): return 1))
		check(not client.has_node("Hero"))


func test_another_moveset_is_refused_with_the_reason():
	host(face_off)
	var refusals = heard(network(server).peer_refused)
	var joins = heard(network(server).peer_joined)
	furnish = func(level):
		face_off(level)
		var sword = level.get_node("Foe/Hand/Sword")
		sword.moveset = sword.moveset.duplicate(true)
		sword.moveset.moves[0] = Build.with(
			sword.moveset.moves[0].duplicate(), {damage_scale = 3.0}
		)
	expect_error(["cannot join", 'moveset of "Foe/Sword"', "same build"])
	var reasons = heard(network(connect_client()).refused)
	await ticks(200)
	check_eq([refusals.size(), reasons.size(), joins], [1, 1, []])
	check_eq(refusals[0], [2, reasons[0][0]])


func test_another_version_is_refused_with_the_reason():
	host(face_off)
	var refusals = heard(network(server).peer_refused)
	var client = connect_client()
	client.multiplayer.multiplayer_peer.tamper = Wire.change_version
	expect_error(["cannot join", "The server has Melee Kit", "same build"])
	var reasons = heard(network(client).refused)
	await ticks(200)
	check_eq([refusals.size(), reasons.size(), network(server).get_peers().size()], [1, 1, 0])
	check("PROTOCOL" in refusals[0][1])


func test_the_games_own_packets_pass_and_offline_nothing_changes():
	host(face_off)
	var client = await join()
	var packets = heard(server.multiplayer.peer_packet)
	client.multiplayer.send_bytes("hello".to_ascii_buffer(), 1)
	await ticks(30)
	check([2, "hello".to_ascii_buffer()] in packets)
	check_eq(network(server).get_stats().packets_dropped, 0)
	var level = make_level()
	add_child(level)
	network(level).assign(level.get_node("Hero"), 1)
	tap(level.get_node("Hero"), &"light")
	await ticks(SETTLE)
	check_eq(
		[level.get_node("Foe/Vitals").health, network(level).get_stats().bytes_sent], [88.0, 0]
	)


func test_misuse_names_its_cure():
	host(func(level): range(5).map(func(it): put(level, "F%d" % it, 1, Vector3(it * 2, 0, 0))))
	var client = await join(["F0", "F1", "F2", "F3"])
	expect_error(["peer 2 has 4 fighters"])
	network(server).assign(server.get_node("F4"), 2)
	expect_error(["assign() was called on a client"])
	network(client).assign(client.get_node("F4"), 2)
	expect_error(["restore_snapshot() was called on a client"])
	CombatWorld.of(client).restore_snapshot(CombatWorld.of(server).save_snapshot())
