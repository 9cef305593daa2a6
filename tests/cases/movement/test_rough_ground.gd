extends MovementCase
## Ground made of many pieces, as real levels are.


func add_hills():
	var heights = PackedFloat32Array()
	for index in 81 * 81:
		heights.append(sin(index % 81 * 0.5) * cos(floorf(index / 81.0) * 0.4) * 0.8)
	var shape = Build.with(
		HeightMapShape3D.new(), {map_width = 81, map_depth = 81, map_data = heights}
	)
	add_child(Build.solid(StaticBody3D.new(), shape))


## Checks that walkers of each shape keep running at their speed for three seconds.
func check_crossing(at, direction):
	var walkers = add_walkers(at, 0.0, direction)
	await ticks(60)
	var starts = walkers.map(func(walker): return walker.position)
	var states = walkers.map(record_states)
	for walker in walkers:
		walker.run_speed = 4.5
	await ticks(180)
	for index in walkers.size():
		var moved = (walkers[index].position - starts[index]).slide(Vector3.UP)
		check_near(moved, direction * 13.3, 0.3, walkers[index].name)
		check_eq(states[index], [RUN], walkers[index].name)


func test_seams_between_tiles_do_not_trip_it():
	for x in 16:
		for z in 14:
			add_block(Vector3(x, -1, z), Vector3(x + 1, 0, z + 1))
	await check_crossing(Vector3(1, 0, 1), Vector3(4, 0, 1).normalized())


func test_a_floor_of_triangles_does_not_trip_it():
	var plane = Build.with(PlaneMesh.new(), {size = Vector2(40, 40), subdivide_width = 39})
	plane.subdivide_depth = 39
	add_child(Build.solid(StaticBody3D.new(), plane.create_trimesh_shape()))
	await check_crossing(Vector3.ZERO, Vector3(4, 0, 1).normalized())


func test_hills_do_not_trip_it():
	add_hills()
	await check_crossing(Vector3.UP * 1.2, Vector3(4, 0, 1).normalized())


func test_a_high_step_of_triangles_is_refused_from_any_angle():
	add_ground()
	var step = Build.box_mesh(Vector3(4, 0.7, 70))
	add_child(Build.solid(StaticBody3D.new(), step, Vector3.RIGHT * 2))
	var walkers = []
	for lane in 4:
		var direction = Vector3.RIGHT.rotated(Vector3.UP, -0.4 * lane)
		walkers += add_walkers(Vector3(-1, 0, lane * 10 - 25), 4.5, direction)
	await ticks(90)
	for walker in walkers:
		check(walker.position.x < 0.0 and walker.position.y < 0.01, "%s" % walker)


func test_a_mob_that_runs_and_jumps_among_rubble_stays_in_its_pen():
	var random = RandomNumberGenerator.new()
	random.seed = 3
	add_ground()
	for side in [Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK]:
		var half = Vector3(7, 20, 7) - side.abs() * 6.95
		add_block(side * 6 - half, side * 6 + half)
	for piece in 25:
		var at = Vector3(random.randf_range(-5, 5), 0, random.randf_range(-5, 5))
		var half = (
			Vector3(random.randf(), random.randf() * 0.6, random.randf()) + Vector3.ONE * 0.05
		)
		add_block(at - half, at + half).rotation = Vector3(random.randf() * 0.8, piece, 0)
	var mob = []
	for row in 4:
		mob += add_walkers(Vector3(row * 2 - 3, 2, -3), 7.0)
	for turn in 30:
		for fighter in mob:
			fighter.move_intent = Vector3.RIGHT.rotated(Vector3.UP, random.randf() * TAU)
			if random.randf() < 0.2:
				fighter.request(&"jump")
		await ticks(20)
	for fighter in mob:
		fighter.move_intent = Vector3.ZERO
	await ticks(150)
	for fighter in mob:
		var label = "%s at %s" % [fighter.name, fighter.position]
		check(
			AABB(Vector3(-5.6, -0.02, -5.6), Vector3(11.2, 2, 11.2)).has_point(fighter.position),
			label
		)
		check_eq(fighter.locomotion, IDLE, label)
