extends MovementCase
## Slide collisions, and pushing rigid bodies.

const VARIANTS = ["threaded"]


func test_the_floor_comes_first_and_a_wall_last():
	var ground = add_ground()
	var wall = add_block(Vector3(1, 0, -9), Vector3(2, 3, 20))
	var walkers = add_walkers(Vector3.ZERO, 3.0, Vector3(1, 0, 0.3))
	await ticks(3)
	check_eq(walkers.map(_met), [[ground], [ground], [ground]])
	for tick in 5:
		await ticks(20)
		for walker in walkers:
			check_eq(_met(walker), [ground, wall], walker.name)
			var last = walker.get_last_slide_collision()
			check_near(last.get_normal(), Vector3.LEFT, 0.02, walker.name)
			check_near(last.get_position().x, 1.0, 0.01, walker.name)
			check_eq(last.get_collider_shape(), wall.get_child(0))
			check_eq(last.get_local_shape(), walker.get_child(0))
			check_near(walker.get_slide_collision(0).get_normal(), Vector3.UP, 0.02)


func test_a_ceiling_is_met_and_the_open_air_is_not():
	add_ground()
	var ceiling = add_block(Vector3(-2, 2.3, -2), Vector3(2, 3, 2))
	var fighter = add_fighter()
	await ticks(3)
	fighter.request(&"jump")
	await ticks(2)
	check_eq([_met(fighter), fighter.get_last_slide_collision()], [[], null])
	await until(fighter.is_on_ceiling)
	check_eq(_met(fighter), [ceiling])
	expect_error(["no slide collision 1", "get_slide_collision_count()"])
	check_eq(fighter.get_slide_collision(1), null)


func test_another_fighter_is_met_by_walking_and_by_move():
	var ground = add_ground()
	var other = add_fighter(Vector3.RIGHT * 2)
	var walker = add_fighter(Vector3.ZERO, {move_intent = Vector3.RIGHT})
	var moved = add_fighter(Vector3.RIGHT * 5, {auto_move = false})
	await ticks(40)
	check_eq(_met(walker), [ground, other])
	moved.move(Vector3.LEFT * 4)
	check_eq(_met(moved), [ground, other])
	check_near(moved.get_last_slide_collision().get_normal(), Vector3.RIGHT, 0.02)
	moved.move(Vector3.RIGHT)
	check_eq(_met(moved), [ground])


func test_a_script_can_ask_in_drawn_frames():
	var ground = add_ground()
	var fighter = add_fighter()
	for frame in 3:
		await ticks(1)
		await get_tree().process_frame
		_met(fighter)
	check_eq(_met(fighter), [ground])


func test_push_force_moves_what_is_light_enough():
	add_ground()
	var crates = []
	for case in [[0.0, 1.0], [500.0, 1.0], [500.0, 30.0], [500.0, 200.0]]:
		var at = Vector3.BACK * 4 * crates.size()
		crates.append(_add_crate(at + Vector3.RIGHT, case[1]))
		add_fighter(at, {push_force = case[0], move_intent = Vector3.RIGHT * 0.5})
	var fastest = 0.0
	for tick in 120:
		await ticks(1)
		fastest = maxf(fastest, crates[1].linear_velocity.x)
	var travel = crates.map(func(crate): return crate.position.x - 1.5)
	check(travel[0] < 0.05 and travel[3] < 0.05, str(travel))
	check(travel[1] > 3.0 and travel[2] > 2.5, str(travel))
	check(fastest < 2.6, "a light crate is not flung: %s m/s" % fastest)


func test_move_pushes_too():
	add_ground()
	var crate = _add_crate(Vector3.RIGHT, 5.0)
	var fighter = add_fighter(Vector3.ZERO, {push_force = 500.0, auto_move = false})
	every_tick(func(): fighter.move(Vector3.RIGHT * 0.04))
	await ticks(90)
	check(crate.position.x > 3.0, str(crate.position))


func test_a_repeated_step_does_not_push_again():
	var world = CombatWorld.of(self)
	world.auto_step = false
	var ends = []
	for repeats in [0, 3]:
		add_ground()
		var crate = _add_crate(Vector3.RIGHT, 40.0)
		add_fighter(Vector3.ZERO, {push_force = 500.0, move_intent = Vector3.RIGHT})
		for tick in 60:
			await get_tree().physics_frame
			var snapshot = world.save_snapshot()
			world.step(1.0 / 60)
			for repeat in repeats:
				world.restore_snapshot(snapshot)
				world.step(1.0 / 60)
		ends.append(crate.position.x)
		clear()
	world.auto_step = true
	check(ends[0] > 1.8, str(ends))
	check_near(ends[1], ends[0], 0.05)


func _add_crate(at, mass):
	var crate = Build.with(RigidBody3D.new(), {mass = mass})
	return add_block(at + Vector3(0, 0, -0.5), at + Vector3(1, 0.7, 0.5), crate)


func _met(body):
	var count = body.get_slide_collision_count()
	return range(count).map(func(index): return body.get_slide_collision(index).get_collider())
