extends MovementCase


func test_a_walker_neither_passes_nor_pushes_a_stander():
	add_ground()
	var stander = add_fighter(Vector3.RIGHT * 2)
	var walker = add_fighter(Vector3.ZERO, {move_intent = Vector3.RIGHT})
	await ticks(60)
	check_near(walker.position, Vector3.RIGHT * 1.2, 0.01)
	check_near(stander.position, Vector3.RIGHT * 2, 0.003)
	check(walker.is_on_wall())


func test_a_walker_slips_round_a_stander_that_is_off_its_line():
	add_ground()
	var stander = add_fighter(Vector3(2, 0, 0.3))
	var walker = add_fighter(Vector3.ZERO, {move_intent = Vector3.RIGHT})
	await ticks(70)
	check(walker.position.x > 3.0)
	check_near(stander.position, Vector3(2, 0, 0.3), 0.003)


func test_two_who_dash_at_each_other_meet_in_the_middle_in_either_order():
	add_ground()
	for side in [-1, 1]:
		var first = add_fighter(Vector3(2 * side, 0, 0), {velocity = Vector3.LEFT * 300 * side})
		var second = add_fighter(Vector3(-2 * side, 0, 0), {velocity = -first.velocity})
		await ticks(5)
		check_near(first.position.x, 0.4 * side, 0.005)
		check_near(second.position.x, -0.4 * side, 0.005)
		first.free()
		second.free()


func test_it_cannot_squeeze_between_a_wall_and_a_stander():
	add_ground()
	add_block(Vector3(-5, 0, 0.5), Vector3(9, 3, 1))
	var stander = add_fighter(Vector3(2, 0, -0.4))
	var walker = add_fighter(Vector3.ZERO, {move_intent = Vector3.RIGHT})
	await ticks(90)
	check(walker.position.x < 1.4)
	check_near(stander.position, Vector3(2, 0, -0.4), 0.005)


func test_a_heap_spreads_out_and_stays_within_thin_walls():
	add_ground()
	add_block(Vector3(0.5, 0, -9), Vector3(0.55, 3, 9))
	add_block(Vector3(-9, 0, 0.5), Vector3(9, 3, 0.55))
	var heap = range(12).map(func(_index): return add_fighter())
	await ticks(180)
	for fighter in heap:
		check(fighter.position.x < 0.11 and fighter.position.z < 0.11, str(fighter.position))
		check_near(fighter.position.y, 0.0, 0.005)
		for other in heap.slice(heap.find(fighter) + 1):
			check(fighter.position.distance_to(other.position) > 0.78)


func test_whoever_lands_on_a_head_slides_off():
	add_ground()
	var stander = add_fighter()
	var faller = add_fighter(Vector3(0.1, 2.2, 0))
	await ticks(70)
	check_near(faller.position, Vector3.RIGHT * 0.8, 0.01)
	check_near(stander.position, Vector3.ZERO, 0.003)


func test_masks_exceptions_and_height_let_fighters_pass():
	add_ground()
	var walker = add_fighter(Vector3.ZERO, {move_intent = Vector3.RIGHT})
	add_fighter(Vector3.RIGHT, {collision_layer = 2, auto_move = false})
	add_fighter(Vector3.RIGHT * 2).add_collision_exception_with(walker)
	add_fighter(Vector3(3, 2, 0), {auto_move = false})
	var last = add_fighter(Vector3.RIGHT * 5)
	walker.add_collision_exception_with(last)
	walker.remove_collision_exception_with(last)
	await ticks(90)
	check_near(walker.position, Vector3.RIGHT * 4.2, 0.01)


func test_the_size_follows_the_shape_and_the_scale():
	add_ground()
	var giant = add_fighter(Vector3.RIGHT * 4, {scale = Vector3.ONE * 2})
	var walker = add_fighter(Vector3.ZERO, {move_intent = Vector3.RIGHT})
	await ticks(60)
	check_near(walker.position.x, 2.8, 0.01)
	giant.get_child(0).shape.radius = 0.2
	await ticks(40)
	check_near(walker.position.x, 3.2, 0.01)
