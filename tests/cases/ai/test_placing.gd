extends LevelCase
## Where spawners put their enemies.


func _spawn(count, properties = {}):
	var idle = pack(make_enemy({enabled = false}))
	var spawner = add_spawner(properties.merged({enabled = false, scene = idle}))
	await ticks(2)
	return range(count).map(func(_index): return spawner.spawn())


func _check_settled(enemies):
	var places = enemies.map(func(it): return it.position)
	await ticks(40)
	for index in enemies.size():
		check_near(enemies[index].position, places[index], 0.35)
		for other in index:
			check(places[index].distance_to(places[other]) >= 0.79, "apart")


func test_they_appear_clear_of_walls_props_drops_and_one_another():
	add_floor(-8, 2)
	add_block(Vector3(-8, 0, 2), Vector3(2, 3, 2.3))
	add_block(Vector3(-2, 0, -2), Vector3(-1, 1, 0), RigidBody3D.new())
	var hero = add_hero(Vector3(1, 0, -1))
	var enemies = await _spawn(20, {radius = 5.0})
	for enemy in enemies:
		var at = enemy.position
		check(absf(at.y) < 0.01 and at.x < 1.9 and at.z < 1.61, "on this side's floor: %s" % at)
		check(not Rect2(-2.2, -2.2, 1.4, 2.4).has_point(Vector2(at.x, at.z)), "in the crate")
	await _check_settled(enemies + [hero])


func test_a_full_radius_spills_over():
	add_ground()
	var enemies = await _spawn(8, {radius = 0.0})
	check_near(enemies[0].position, Vector3.ZERO, 0.001)
	check(enemies.all(func(it): return it.position.length() < 3.0))
	await _check_settled(enemies)


func test_they_stand_on_a_slope():
	add_ramp(Vector3(-8, -8 * tan(deg_to_rad(30)), 0), 30, 18.0)
	var enemies = await _spawn(12, {radius = 5.0})
	check(enemies.any(func(it): return it.position.y > 1.0))
	await _check_settled(enemies)


func test_a_spawner_in_a_pillar_or_over_a_hole_uses_the_ground_round_it():
	add_floor(-8, -1)
	add_floor(1, 8)
	add_block(Vector3(4, 0, -1), Vector3(6, 3, 1))
	for x in [0.0, 5.0]:
		await _check_settled(await _spawn(4, {position = Vector3(x, 0, 0), radius = 2.0}))


func test_with_no_room_it_waits():
	add_floor(-0.5, 0.5, 0.0, 1.0)
	var spawner = add_spawner({radius = 0.0})
	await ticks(90)
	check_eq([spawner.get_spawned_count(), spawner.spawn()], [1, null])
	spawner.get_enemies()[0].free()
	await ticks(40)
	check_eq(spawner.get_spawned_count(), 2)


func test_a_buried_spawner_says_so_once():
	expect_error(["no free ground"])
	add_block(Vector3(-30, -5, -30), Vector3(30, 5, 30))
	var spawner = add_spawner()
	await ticks(90)
	check_eq(spawner.get_spawned_count(), 0)
