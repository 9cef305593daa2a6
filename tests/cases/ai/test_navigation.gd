extends AiCase


func _add_walled_yard():
	add_block(Vector3(-10, -1, -10), Vector3(10, 0, 10))
	add_block(Vector3(-0.1, 0, -6), Vector3(0.1, 3, 6))


func _check_hurt(hero):
	check(await until(func(): return vitals(hero).health < 1000), "the hero is reached")


func test_it_walks_round_a_wall_and_does_not_swing_at_it():
	_add_walled_yard()
	await bake()
	var hero = add_hero(Vector3(0.7, 0, 0))
	var started = record_moves(add_enemy(Vector3(-0.7, 0, 0)))
	await _check_hurt(hero)
	check_eq(started.size(), 1)


func test_with_no_navigation_layers_it_steers_straight():
	_add_walled_yard()
	await bake()
	add_hero(Vector3(5, 0, 0))
	var enemy = add_enemy(Vector3(-5, 0, 0), {navigation_layers = 0})
	await ticks(120)
	check_near(enemy.position, Vector3(-0.5, 0, 0), 0.05)


func test_it_moves_on_its_first_frame_with_no_mesh_or_an_empty_one():
	add_ground()
	add_hero(Vector3(9, 0, 0))
	for region in [Node.new(), NavigationRegion3D.new()]:
		add_child(region)
		var enemy = add_enemy(Vector3.ZERO)
		await ticks(1)
		check_near(enemy.move_intent, Vector3.RIGHT, 0.001)
		await ticks(30)
		check(enemy.position.x > 1.0)
		enemy.free()


func test_a_map_that_has_never_been_built_logs_nothing():
	var view = Build.with(SubViewport.new(), {own_world_3d = true}, [NavigationRegion3D.new()])
	add_child(view)
	place(make_fighter(1), Vector3(9, 0, 0), view)
	var enemy = place(make_enemy(), Vector3.ZERO, view)
	await ticks(1)
	check_near(enemy.move_intent, Vector3.RIGHT, 0.001)


func test_it_comes_from_off_the_mesh_and_follows_a_target_off_it():
	_add_walled_yard()
	await bake()
	add_block(Vector3(-30, -1, -30), Vector3(30, 0, 30))
	var hero = add_hero(Vector3(15, 0, 0))
	add_enemy(Vector3(-15, 0, 0), {chase_distance = 50})
	await _check_hurt(hero)


func test_circling_and_fleeing_keep_clear_of_a_drop():
	add_block(Vector3(-3, -1, -6), Vector3(3, 0, 6))
	await bake()
	add_hero()
	add_encounter({max_attackers = 1})
	var enemies = range(4).map(func(index): return add_enemy(Vector3(index - 1.5, 0, 5)))
	await ticks(600)
	for enemy in enemies:
		brain(enemy).state = &"fleeing"
	await ticks(300)
	for enemy in enemies:
		check_near(enemy.position.y, 0.0, 0.01)
		check(enemy.position.length() > 4.0, "it fled to %s" % enemy.position)
