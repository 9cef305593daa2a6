extends AiCase


func test_it_spawns_on_a_timer_up_to_the_limit_on_the_living():
	add_ground()
	var spawner = add_spawner({first_delay = 0.5, interval = 1.0, max_alive = 2})
	var counts = []
	for wait in [29, 1, 59, 1, 200]:
		await ticks(wait)
		counts.append(spawner.get_spawned_count())
	check_eq(counts, [0, 1, 1, 2, 2])
	kill(spawner.get_enemies()[0])
	await ticks(61)
	check_eq([spawner.get_spawned_count(), spawner.get_enemies().size()], [3, 2])


func test_it_stops_at_its_total_until_restarted():
	add_ground()
	var spawner = add_spawner({max_total = 3})
	spawner.enemy_spawned.connect(kill)
	var fallen = record(spawner.enemy_defeated)
	await ticks(60)
	check_eq([spawner.get_spawned_count(), fallen.size()], [3, 3])
	spawner.restart()
	await ticks(60)
	check_eq(fallen.size(), 6)


func test_enemies_appear_within_the_radius_and_face_its_way():
	position = Vector3(5, 0, 0)
	var scene = pack(Build.with(make_enemy(), {front = CombatCharacterBody.FRONT_PLUS_Z}))
	var spawner = add_spawner({scene = scene, enabled = false, position = Vector3(0, 0, 9)})
	spawner.rotation.y = PI / 2
	for index in 8:
		var enemy = spawner.spawn()
		check(gap(enemy, spawner) <= 3.0)
		check_near(enemy.get_facing(), Vector3.LEFT, 0.001)


func test_corpses_go_unless_they_are_kept_or_revived():
	add_ground()
	var spawner = add_spawner({enabled = false, corpse_time = 0.5})
	var keeper = add_spawner({enabled = false, corpse_time = 0})
	var enemies = [spawner.spawn(), spawner.spawn(), keeper.spawn()]
	enemies.map(kill)
	await ticks(25)
	check(is_instance_valid(enemies[0]))
	vitals(enemies[1]).revive()
	await ticks(10)
	check_eq(enemies.map(func(it): return is_instance_valid(it)), [false, true, true])


func test_a_paused_spawner_waits():
	var spawner = add_spawner({process_mode = PROCESS_MODE_DISABLED})
	await ticks(20)
	check_eq(spawner.get_spawned_count(), 0)


func test_a_saved_spawner_brings_back_the_living_and_goes_on_as_it_would_have():
	add_ground()
	var saved
	var places = []
	for run in 2:
		var spawner = add_spawner({max_total = 4, max_alive = 3, seed = 1 + run})
		if saved:
			check(spawner.load_state(saved))
		else:
			await ticks(30)
			kill(spawner.get_enemies()[0])
			await ticks(1)
			saved = JSON.parse_string(JSON.stringify(spawner.save_state()))
		await ticks(60)
		check_eq([spawner.get_spawned_count(), spawner.get_enemies().size()], [4, 3])
		places.append(spawner.get_enemies().map(func(it): return it.position.snappedf(0.05)))
		for node in spawner.get_enemies() + [spawner]:
			node.free()
	check_eq(places[1], places[0], "the generator is restored too")


func test_an_unsound_state_changes_nothing():
	var spawner = add_spawner({enabled = false})
	var before = spawner.save_state()
	expect_error(["load_state()", "defeated"])
	check(not spawner.load_state(before.merged({defeated = -2, enabled = 1}, true)))
	check_eq(spawner.save_state(), before)


func test_a_missing_or_flat_scene_is_reported_once():
	expect_error(["no scene to spawn"])
	expect_error(["not a Node3D"])
	var spawners = [add_spawner({scene = null}), add_spawner({scene = pack(Node2D.new())})]
	await ticks(30)
	check_eq(spawners.map(func(it): return it.get_spawned_count()), [0, 0])
