extends OnlineCase
## A client that breaks the rules gains nothing, and disturbs nobody.


func end_of(level):
	return level.multiplayer.multiplayer_peer


func test_one_that_runs_its_clock_fast_goes_no_faster():
	host(func(level): put(level, "Hero", 1, Vector3(0, 0, 30)))
	var client = await join(["Hero"])
	var world = CombatWorld.of(client)
	client.get_node("Hero").move_intent = Vector3.FORWARD * 9
	for tick in 300:
		await ticks(1)
		world.step(1 / 60.0)
		world.step(1 / 60.0)
	var gone = 30.0 - server.get_node("Hero").position.z
	check(gone > 20.0 and gone < 5.0 * 4.5, "it went %s m" % gone)


func test_intents_for_anothers_fighter_do_nothing():
	host(face_off)
	var client = await join(["Hero"])
	var hero = server.get_node("Hero")
	var started = heard(hero.attack_started)
	# It does not hear that the fighter is no longer its own.
	end_of(client).is_deaf = true
	network(server).assign(hero, 1)
	client.get_node("Hero").move_intent = Vector3.RIGHT
	tap(client.get_node("Hero"), &"light")
	await ticks(SETTLE)
	check_eq(started, [])
	check_near(hero.position.x, 0.0, 0.01)


func test_one_cannot_cancel_its_stagger():
	host(face_off)
	var hero = (await join(["Hero"])).get_node("Hero")
	var changes = listen("Hero", &"action_changed")
	tap(server.get_node("Foe"), &"light")
	await until(func(): return hero.action == hero.ACTION_STAGGER)
	hero.cancel()
	await ticks(1)
	check_eq(hero.action, hero.ACTION_STAGGER)
	await ticks(SETTLE)
	check_eq(counts(changes), [2, 2])


func test_floods_and_junk_are_dropped_while_others_play_on():
	host(face_off)
	var honest = await join(["Hero"])
	var cheat = await join(["Foe"])
	var dice = Build.with(RandomNumberGenerator.new(), {seed = 5})
	end_of(cheat).tamper = func(bytes):
		var long = bytes.duplicate()
		long.resize(100_000)
		var packets = [long, bytes.slice(0, dice.randi_range(9, bytes.size()))]
		for copy in 30:
			packets.append(bytes.duplicate())
			packets[-1][dice.randi_range(9, bytes.size() - 1)] = dice.randi()
		return packets
	var before = network(server).get_stats()
	honest.get_node("Hero").move_intent = Vector3.BACK
	var mash = func(tick): tap(cheat.get_node("Foe"), [&"jump", &"guard"][tick % 2])
	check_near(await worst_correction(honest, 300, mash), 0.0, 0.005)
	var after = network(server).get_stats()
	check(after.packets_dropped > 300 * 25, str(after))
	check(after.bytes_sent - before.bytes_sent < 100_000, str(after))
	check(server.get_node("Hero").position.z > 20.0)


func test_a_client_cannot_pose_as_the_server():
	host(face_off)
	var victim = await join(["Hero"])
	var cheat = await join()
	var packets = heard(cheat.multiplayer.peer_packet)
	var hits = heard(victim.get_node("Foe/Vitals").hit_taken)
	tap(victim.get_node("Hero"), &"light")
	await ticks(SETTLE)
	packets.map(func(it): cheat.multiplayer.send_bytes(it[1], 2))
	await ticks(SETTLE)
	check_eq(hits.size(), 1)
