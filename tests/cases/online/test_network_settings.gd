extends OnlineCase


func test_every_peer_hears_of_a_fighter_being_given_away_and_taken_back():
	host(func(level): put(level, "Hero", 1, Vector3.ZERO))
	await join()
	var emissions = listen("CombatNetwork", "assigned")
	for peer_id in [2, 1]:
		network(server).assign(server.get_node("Hero"), peer_id)
		await ticks(30)
	for index in levels.size():
		var hero = levels[index].get_node("Hero")
		check_eq(emissions[index], [[hero, 2], [hero, 1]])


func test_a_client_is_sent_news_as_often_as_the_send_rate_says():
	Build.with(wire, {jitter = 0, loss = 0.0})
	host(func(level): put(level, "Hero", 1, Vector3.ZERO))
	var client = await join()
	server.get_node("Hero").move_intent = Vector3.RIGHT
	for rate in [10, 30]:
		network(server).send_rate = rate
		await ticks(15)
		var totals = {}
		for tick in 61:
			await ticks(1)
			totals[network(client).get_stats().bytes_received] = true
		check_near(totals.size() - 1, rate, 1)
