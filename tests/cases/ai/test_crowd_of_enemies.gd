extends AiCase


func test_twenty_enemies_take_turns_keep_apart_and_climb_to_a_player_behind_a_pillar():
	add_block(Vector3(-16, -1, -16), Vector3(16, 0, 16))
	add_block(Vector3(-6, 0, -15), Vector3(6, 1.5, -3))
	for step in 5:
		add_block(Vector3(3, 0, -3), Vector3(6, 1.25 - step * 0.25, -2.5 + step * 0.5))
	add_block(Vector3(-0.5, 1.5, -8), Vector3(1.5, 5, -6))
	set_tick_rate(30)
	await bake()
	var hero = add_hero(Vector3(-0.5, 1.5, -9))
	vitals(hero).max_health = 1e6
	add_encounter({max_attackers = 2})
	var enemies = []
	for index in 20:
		var at = Vector3(-6 + index % 5 * 1.5, 0, 4 + floori(index / 5.0) * 1.5)
		enemies.append(add_enemy(at, {chase_distance = 40}))
	var strikers = {}
	vitals(hero).hit_taken.connect(func(hit): strikers[hit.attacker] = true)
	var most = 0
	var closest = INF
	# The last arrives after 20 s, and a round of twenty turns takes as long again.
	for sample in 900:
		await ticks(2)
		if strikers.size() == 20:
			break
		var attacking = enemies.filter(func(enemy): return enemy.weapon.is_attacking())
		most = maxi(most, attacking.size())
		for index in 20 if sample % 5 == 0 else 0:
			for other in index:
				closest = minf(closest, gap(enemies[index], enemies[other]))
	var arrived = enemies.filter(func(it): return it.position.y > 1.4 and gap(it, hero) < 6.0)
	check_eq(most, 2, "attackers at once")
	check_eq(arrived.size(), 20)
	check_eq(strikers.size(), 20)
	check(closest > 0.75, "bodies 0.8 m wide came within %s m" % closest)


func test_friends_keep_their_personal_space_while_they_wait():
	add_ground()
	add_hero()
	add_encounter({max_attackers = 1})
	var enemies = range(8).map(func(index): return add_enemy(Vector3(6 + index, 0, 0)))
	await ticks(400)
	var nearest = []
	for enemy in enemies:
		var others = enemies.filter(func(other): return other != enemy)
		nearest.append(others.map(gap.bind(enemy)).min())
	nearest.sort()
	check(nearest[4] > 1.1, "distances to the nearest friend: %s" % [nearest])


func test_a_lunge_does_not_begin_with_a_friend_in_its_way():
	add_ground()
	var hero = add_hero()
	place(make_fighter(2), Vector3(2.4, 0, 0))
	var enemy = add_enemy(Vector3(3.4, 0, 0), {}, [move("leap", {lunge_distance = 3.0})])
	enemy.rotation.y = PI / 2
	var hits = record(vitals(hero).hit_taken)
	var swings = record(enemy.attack_finished)
	check(await until(func(): return not swings.is_empty()))
	check_eq(hits.size(), 1)
