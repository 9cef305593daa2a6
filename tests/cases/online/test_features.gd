extends OnlineCase
## Enemies, waves, statuses, finishers, projectiles, weapons and the game's own controller.

const HERO = preload("res://demo/player/hero.tscn")
const HAMMER = preload("res://demo/weapons/hammer.tscn")


func waves(level):
	put(level, "Hero", 1, Vector3.ZERO).get_node("Vitals").max_health = 1e4
	var wave = Build.with(CombatWave.new(), {delay = 0.2})
	wave.squads.append(Build.with(CombatSquad.new(), {scene = ENEMY, count = 2}))
	var gate = {name = "Gate", position = Vector3(0, 0, -6), corpse_time = 1.0, interval = 0.3}
	var settings = {name = "Fight", auto_start = false, enemies_left = 4}
	var fight = Build.with(CombatEncounter.new(), settings, [Build.with(CombatSpawner.new(), gate)])
	fight.waves.append(wave)
	level.add_child(fight)


func test_enemies_that_a_loaded_save_replaces_are_replaced_on_the_client():
	host(waves)
	var client = await join()
	var fight = server.get_node("Fight")
	fight.start()
	await ticks(120)
	fight.load_state(fight.save_state())
	await ticks(SETTLE)
	var places = func(level):
		var brains = level.find_children("", "CombatBrain", true, false)
		brains.map(func(brain): brain.enabled = false)
		return brains.map(func(brain): return brain.get_parent().position)
	places.call(server)
	await ticks(3 * SETTLE)
	check_eq([places.call(server).size(), places.call(client).size()], [2, 2])
	for index in 2:
		check_near(places.call(client)[index], places.call(server)[index], 0.01)


func test_a_corpse_does_not_outlast_a_reconnection():
	host(waves)
	var client = await join()
	server.get_node("Fight").start()
	await ticks(120)
	server.get_node("Fight/Gate").enabled = false
	server.get_node("Fight/Gate").get_enemies()[0].get_node("Vitals").health = 0.0
	await ticks(30)
	client.multiplayer.multiplayer_peer.close()
	client.multiplayer.multiplayer_peer = wire.admit(77)
	await ticks(3 * SETTLE)
	var count = func(level): return level.find_children("", "CombatBrain", true, false).size()
	check_eq(levels.map(count), [1, 1])


func test_an_encounter_runs_the_same_on_every_peer():
	host(waves)
	var client = await join(["Hero"])
	var told = ["started", "wave_started", "wave_cleared", "enemy_spawned", "enemy_defeated"]
	told += ["enemies_left_changed", "completed"]
	var lists = told.map(func(it): return listen("Fight", it))
	var hits = levels.map(func(level): return heard(CombatWorld.of(level).hit_resolved))
	client.get_node("Fight").start()
	check_eq(client.get_node("Fight/Gate").spawn(), null)
	server.get_node("Fight").start()
	await ticks(240)
	await join()
	var gates = levels.map(func(level): return level.get_node("Fight/Gate"))
	var names = gates.map(func(it): return it.get_enemies().map(func(enemy): return enemy.name))
	check_eq(names, [names[0], names[0], names[0]])
	check_eq(names[0].size(), 2)
	check_eq(gates[2].get_enemies()[0].get_node("Brain").target, levels[2].get_node("Hero"))
	var hero = client.get_node("Hero")
	for tick in 4000:
		var enemies = gates[1].get_enemies()
		hero.aim_target = enemies[0] if enemies else null
		if tick % 12 == 0:
			tap(hero, &"light")
		await ticks(1)
		if lists[-1][0]:
			break
	await ticks(200)
	for index in told.size():
		check(lists[index][0].size() > 0, told[index])
		check_eq(lists[index][1].size(), lists[index][0].size(), told[index])
	var landed = hits.map(
		func(all):
			return (
				all.filter(func(it): return it[0].damage_dealt > 0).map(func(it): return it[0].time)
			)
	)
	check_eq(landed[1], landed[0])
	check_everywhere("Hero/Vitals", "health", server.get_node("Hero/Vitals").health)
	check_everywhere("Fight", "enemies_left", 0)
	check_eq(levels.map(func(it): return it.get_node("Fight").get_child_count()), [1, 1, 1])


func test_a_status_sets_in_hurts_slows_and_ends_once():
	var settings = {
		name = &"chill", duration = 1.5, damage_per_second = 4.0, speed_scale = 0.5, build_up = 1.0
	}
	var chill = Build.with(CombatStatus.new(), settings)
	host(
		func(level):
			face_off(level)
			level.get_node("Foe/Hand/Sword").statuses.append(chill)
	)
	var client = await join(["Hero"])
	var lists = ["status_started", "status_ended", "hit_taken"].map(
		func(it): return listen("Hero/Vitals", it)
	)
	tap(server.get_node("Foe"), &"light")
	await until(func(): return lists[0][1])
	await ticks(45)
	client.get_node("Hero").move_intent = Vector3.BACK
	check_near(await worst_correction(client, 15), 0.0, 0.005)
	await ticks(120)
	check_eq(lists.map(counts), [[1, 1], [1, 1], [4, 4]])
	check_eq(lists[2][1][-1][0].from_status, &"chill")
	check_everywhere("Hero/Vitals", "health", server.get_node("Hero/Vitals").health)


func test_a_boss_changes_phase_once_on_every_peer():
	host(
		func(level):
			var boss = put(level, "Boss", 2, Vector3.ZERO, ENEMY)
			var phases: Array[CombatPhase] = [Build.with(CombatPhase.new(), {health_ratio = 0.5})]
			boss.get_node("Brain").phases = phases
	)
	await join()
	var changes = listen("Boss/Brain", &"phase_changed")
	server.get_node("Boss/Vitals").health = 30.0
	await ticks(SETTLE)
	check_eq(changes, [[[1]], [[1]]])


func test_weapons_are_swapped_dropped_and_picked_up():
	host(
		func(level):
			face_off(level)
			level.get_node("Hero/Hand").add_child(HAMMER.instantiate())
	)
	var client = await join(["Hero"])
	await join()
	var changes = listen("Hero", &"weapon_changed")
	var held = func(path):
		return everywhere(path, "weapon").map(func(it): return it.name if it else &"")
	var hero = client.get_node("Hero")
	tap(hero, &"next_weapon")
	await ticks(2)
	check_eq(held.call("Hero"), [&"Sword", &"Hammer", &"Sword"])
	tap(hero, &"light")
	await ticks(120)
	check_eq([counts(changes), held.call("Hero")], [[1, 1, 1], [&"Hammer", &"Hammer", &"Hammer"]])
	check(server.get_node("Foe/Vitals").health < 88.0)
	check_eq(hero.drop_weapon(), null)
	var hammer = server.get_node("Hero").drop_weapon()
	await ticks(SETTLE)
	check_eq(held.call("Hero"), [&"Sword", &"Sword", &"Sword"])
	check_near(client.get_node("Hammer").position, hammer.position, 0.001)
	await join()
	server.get_node("Foe").pick_up(hammer)
	await join()
	check_eq(held.call("Foe"), levels.map(func(_level): return &"Hammer"))


func test_a_lock_turns_the_fighter_on_the_server_as_on_the_screen():
	host(
		func(level):
			put(level, "Hero", 1, Vector3.ZERO, PLAYER)
			put(level, "Foe", 2, Vector3(-8, 0, -5))
	)
	var client = await join(["Hero"])
	client.get_node("Hero/Input").enabled = false
	client.get_node("Hero/LockOn").lock_next()
	server.get_node("Foe").move_intent = Vector3.RIGHT * 0.8
	client.get_node("Hero").move_intent = Vector3.LEFT * 0.3
	var swing = func(tick):
		if tick % 50 == 0:
			tap(client.get_node("Hero"), &"light")
	check_near(await worst_correction(client, 180, swing), 0.0, 0.02)
	check_eq(server.get_node("Hero/LockOn").target, server.get_node("Foe"))
	check(
		server.get_node("Hero/LockOn").find_children("*", "MeshInstance3D", true, false).all(
			func(it): return not it.visible
		)
	)


func archer(level):
	put(level, "Hero", 1, Vector3.ZERO)
	var foe = put(level, "Foe", 2, Vector3(0, 0, -12))
	var arrow = Build.with(
		CombatProjectile.new(), {speed = 15.0, damage = 10.0, gravity_scale = 0.0}
	)
	arrow.model = preload("res://addons/melee_kit/projectiles/arrow.tscn")
	var shot = {
		name = "Shot",
		animation = &"attack_1",
		time = 0.1,
		projectile = arrow,
		position = Vector3.UP
	}
	foe.add_child(Build.with(CombatCue.new(), shot))


func arrow_in(level):
	return (
		level
		. get_parent()
		. get_children(true)
		. filter(func(it): return it != level and it.name.begins_with("CombatProjectile"))
		. pop_back()
	)


func test_an_arrow_is_seen_to_fly_and_is_hit_parried_or_dodged_by_the_screen():
	host(archer)
	var client = await join(["Hero"])
	var hero = client.get_node("Hero")
	var resolved = levels.map(func(level): return heard(CombatWorld.of(level).hit_resolved))
	var cues = listen("Foe/Shot", &"reached")
	var dodges = listen("Hero", &"dodged")
	var is_near = func():
		return arrow_in(client) and arrow_in(client).position.z > hero.position.z - 1.5
	for action in [&"sprint", &"guard", &"dodge"]:
		tap(server.get_node("Foe"), &"light")
		check(await until(is_near), action)
		hero.request(action)
		await ticks(SETTLE)
		hero.release(action)
		await ticks(400)
		check_eq(arrow_in(client), null)
	check_eq(outcomes(resolved)[1].slice(0, 2), [CombatHit.OUTCOME_HIT, CombatHit.OUTCOME_PARRIED])
	check_eq([counts(cues), counts(dodges)], [[3, 3], [1, 1]])
	check_everywhere("Hero/Vitals", "health", 90.0)


func wrestlers(level):
	for body in [put(level, "Hero", 1, Vector3.ZERO), put(level, "Foe", 2, Vector3(0, 0, -1.4))]:
		var sword = body.get_node("Hand/Sword")
		var blows = PackedVector2Array([Vector2(0.3, 5), Vector2(0.6, 20)])
		var finisher = Build.with(
			CombatFinisher.new(), {victim_animation = &"guard_break", blows = blows}
		)
		sword.moveset = sword.moveset.duplicate()
		sword.moveset.moves = sword.moveset.moves.duplicate()
		sword.moveset.moves.append(
			Build.with(
				CombatMove.new(), {animation = &"drink", input = &"grab", finisher = finisher}
			)
		)


func test_both_sides_of_a_finisher_keep_time_on_every_screen():
	host(wrestlers)
	var attacker = await join(["Hero"])
	await join(["Foe"])
	var started = listen("Hero", &"attack_started")
	var taken = listen("Foe/Vitals", &"hit_taken")
	var together = [0, 0, 0]
	tap(attacker.get_node("Hero"), &"grab")
	for tick in 150:
		await ticks(1)
		for index in levels.size():
			var players = ["Hero", "Foe"].map(
				func(it): return levels[index].get_node(it + "/Knight/AnimationPlayer")
			)
			if players.map(func(it): return it.assigned_animation) == [&"drink", &"guard_break"]:
				var times = players.map(func(it): return it.current_animation_position)
				together[index] += int(absf(times[0] - times[1]) < 0.04)
	check(together.min() > together[0] - 8 and together[0] > 40, str(together))
	check_eq([counts(started), counts(taken)], [[1, 1, 1], [2, 2, 2]])
	check_everywhere("Foe/Vitals", "health", 75.0)
	await ticks(SETTLE)
	levels[2].get_node("Foe").move_intent = Vector3.LEFT
	check_near(await worst_correction(levels[2], SETTLE), 0.0, 0.005)
	check_everywhere("Foe", "action", CombatCharacterBody.ACTION_FREE)


## A character that the game moves and animates, and a runner that passes it.
func own_controller(level):
	var knight = preload("res://addons/melee_kit/models/knight.glb").instantiate()
	var sword = preload("res://addons/melee_kit/scenes/sword.tscn").instantiate()
	knight.rotation.y = PI
	knight.get_node("AnimationPlayer").callback_mode_process = 0
	knight.get_node("Skeleton3D").add_child(
		Build.with(BoneAttachment3D.new(), {name = "Hand", bone_name = "weapon.R"}, [sword])
	)
	level.add_child(
		Build.alive(Build.with(CharacterBody3D.new(), {name = "Hero"}, [knight]), {team = 1})
	)
	put(level, "Foe", 2, Vector3(-12, 0, -1.0))


func test_the_games_own_controller_gets_rewound_hits_with_either_way_of_attacking():
	host(own_controller)
	wire.loss = 0.0
	var client = await join(["Hero"])
	var heroes = levels.map(func(level): return level.get_node("Hero"))
	var predicted = heard(network(client).hit_predicted)
	var taken = listen("Foe/Vitals", &"hit_taken")
	var by_own_means = func():
		heroes[1].find_child("AnimationPlayer", true, false).play(&"attack_1")
		await ticks(wire.delay + 1)
		heroes[0].find_child("AnimationPlayer", true, false).play(&"attack_1")
	for attack in [by_own_means, heroes[1].find_child("Sword", true, false).attack]:
		Build.with(
			server.get_node("Foe"), {position = Vector3(-12, 0, -1.0), move_intent = Vector3.RIGHT}
		)
		await ticks(SETTLE)
		await until(func(): return client.get_node("Foe").position.x > -1.0)
		await attack.call()
		await ticks(90)
	check_eq([predicted.size(), counts(taken)], [2, [2, 2]])
	for index in taken[0].size():
		check_near(taken[0][index][0].position, predicted[index][0].position, 0.25)


func test_far_fighters_cost_little_and_are_still_in_place():
	host(
		func(level):
			range(12).map(
				func(it): put(level, "F%d" % it, 1, Vector3(it * 2 - 11, 0, 30 if it else -30))
			)
	)
	var client = await join(["F0"])
	var rates = []
	for distance in [100.0, 20.0, 20.0]:
		levels.map(func(level): network(level).near_distance = distance)
		await ticks(SETTLE)
		var before = network(client).get_stats().bytes_received
		for tick in 180:
			for index in range(1, 12):
				server.get_node("F%d" % index).move_intent = (
					Vector3.BACK.rotated(Vector3.UP, tick / 9.0) * int(rates.size() < 2)
				)
			await ticks(1)
		rates.append((network(client).get_stats().bytes_received - before) / 3)
	check(rates[1] - rates[2] < (rates[0] - rates[2]) / 6, str(rates))
	check_near(client.get_node("F5").position, server.get_node("F5").position, 0.002)
