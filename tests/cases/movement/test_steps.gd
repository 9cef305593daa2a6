extends MovementCase
## Steps and stairs, with every shape.


func add_step(height):
	add_ground()
	return add_block(Vector3(0, 0, -20), Vector3(30, height, 20))


## Ten stairs that rise along +X from the origin to a landing.
func add_stairs(rise, tread, as_mesh = false):
	add_ground()
	for index in 10:
		var stair = add_block(Vector3(index * tread, 0, -20), Vector3(30, (index + 1) * rise, 20))
		if as_mesh:
			stair.get_child(0).shape = Build.box_mesh(stair.get_child(0).shape.size)


func test_a_low_step_is_climbed_slowly():
	add_step(0.25)
	var walkers = add_walkers(Vector3(-0.45, 0, 0), 0.1)
	await check_walk(walkers, 360, 0.25)
	for walker in walkers:
		check_near(walker.position.x, 0.15, 0.08, walker.name)


func test_a_low_step_is_climbed_without_losing_speed():
	add_step(0.25)
	var walkers = add_walkers(Vector3(-2, 0, 0), 6.0)
	await check_walk(walkers, 60, 0.25)
	for walker in walkers:
		check_near(walker.position.x, 3.6, 0.1, walker.name)


func test_a_step_at_the_limit_is_climbed_at_an_angle():
	add_step(0.3)
	await check_walk(add_walkers(Vector3(-1, 0, -10), 3.0, Vector3(1, 0, 2).normalized()), 90, 0.3)


func test_a_high_step_is_refused():
	add_step(0.35)
	var walkers = add_slow_and_fast_walkers()
	await check_refused(walkers, 120)
	for walker in walkers:
		check(walker.is_on_wall() and walker.is_on_floor(), walker.name)


func test_no_step_is_climbed_with_a_step_offset_of_zero():
	add_step(0.2)
	var walkers = add_slow_and_fast_walkers()
	for walker in walkers:
		walker.step_offset = 0.0
	await check_refused(walkers, 120)


func test_a_step_under_a_low_ceiling_is_refused():
	add_step(0.25)
	add_block(Vector3(-5, 1.9, -20), Vector3(5, 3, 20))
	await check_refused(add_slow_and_fast_walkers(), 120)


func test_a_step_under_a_ceiling_with_just_enough_room_is_climbed():
	add_step(0.2)
	add_block(Vector3(-5, 2.03, -20), Vector3(5, 3, 20))
	await check_walk(add_walkers(Vector3(-2, 0, 0), 3.0), 70, 0.2)


func test_a_step_in_mid_air_is_refused():
	add_block(Vector3(0, -9, -20), Vector3(30, 0.25, 20))
	var walkers = add_walkers(Vector3(-0.42, 0, 0), 6.0)
	for walker in walkers:
		walker.velocity = Vector3.RIGHT * 6
	await ticks(40)
	for walker in walkers:
		check(walker.position.y < -1.0, "%s is at %s" % [walker.name, walker.position])


func test_stairs_are_climbed():
	add_stairs(0.25, 0.3)
	await check_walk(add_walkers(Vector3(-1, 0, -10), 1.5) + add_walkers(Vector3.LEFT, 7), 200, 2.5)


func test_stairs_are_climbed_at_a_low_tick_rate():
	set_tick_rate(15)
	add_stairs(0.2, 0.3)
	await check_walk(add_walkers(Vector3.LEFT, 4.5), 20, 2.0)


func test_walking_down_stairs_never_falls():
	add_stairs(0.25, 0.3)
	var slow = add_walkers(Vector3(3, 2.5, -10), 1.0, Vector3.LEFT)
	await check_walk(slow + add_walkers(Vector3(4, 2.5, 0), 7.0, Vector3.LEFT), 240, 0.0)


func test_stairs_of_triangles_are_walked_both_ways():
	add_stairs(0.2, 0.3, true)
	var walkers = add_walkers(Vector3.LEFT, 4.5)
	await check_walk(walkers, 80, 2.0)
	for walker in walkers:
		walker.move_intent = Vector3.ZERO
	await ticks(10)
	for walker in walkers:
		walker.move_intent = Vector3.LEFT
		walker.face(Vector3.LEFT)
	await check_walk(walkers, 100, 0.0)


func test_without_snapping_it_falls_down_a_step():
	add_step(0.25)
	var properties = {floor_snap_length = 0.0, move_intent = Vector3.LEFT}
	var states = record_states(add_fighter(Vector3(1, 0.25, 0), properties))
	await ticks(60)
	check_eq(states, [RUN, FALL, RUN])
