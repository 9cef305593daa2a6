extends LevelCase
## What stands in the way, and no navigation mesh tells of.


func _add_crate(kind, from = Vector3(4, 0, -1), to = Vector3(5.2, 1.2, 1)):
	var body = ClassDB.instantiate(kind)
	if body is RigidBody3D:
		body.mass = 300
	return add_block(from, to, body)


func _chase(label, meshed, furnish):
	add_ground()
	if meshed:
		await bake()
	furnish.call()
	add_knight(Vector3.ZERO)
	await check_hurt(add_victim(Vector3(10, 0, 0)), "%s, mesh %s" % [label, meshed])
	await clear()


func test_it_goes_round_any_kind_of_body():
	for meshed in [true, false]:
		for kind in ["StaticBody3D", "AnimatableBody3D", "RigidBody3D", "CharacterBody3D"]:
			await _chase(kind, meshed, _add_crate.bind(kind))


func test_it_goes_round_any_shape_of_obstacle():
	var layouts = {
		wall = [[Vector3(4, 0, -7), Vector3(4.2, 3, 7)]],
		knee_high = [[Vector3(4, 0, -2), Vector3(4.1, 0.45, 2)]],
		low_beam = [[Vector3(4, 1.3, -2), Vector3(4.3, 1.6, 2)]],
		beside_the_target = [[Vector3(9, 0, -1.5), Vector3(9.4, 2, 1.5)]],
		low_beside_the_target = [[Vector3(8, 0, -1.5), Vector3(9.4, 0.6, 1.5)]],
		narrow_slot =
		[[Vector3(4, 0, -3), Vector3(5, 2, -0.3)], [Vector3(4, 0, 0.3), Vector3(5, 2, 3)]],
		far_doorway =
		[[Vector3(4, 0, -40), Vector3(4.3, 3, 3)], [Vector3(4, 0, 4.4), Vector3(4.3, 3, 40)]],
		pocket =
		[
			[Vector3(5, 0, -2.5), Vector3(5.5, 2, 2.5)],
			[Vector3(1, 0, -3), Vector3(5.5, 2, -2.5)],
			[Vector3(1, 0, 2.5), Vector3(5.5, 2, 3)],
		],
	}
	for meshed in [true, false]:
		for layout in layouts:
			var furnish = func():
				for corners in layouts[layout]:
					add_block(corners[0], corners[1])
			await _chase(layout, meshed, furnish)


func test_it_does_not_swing_short_from_behind_a_low_wall_however_it_came_there():
	for height in [0.45, 0.6, 0.9]:
		for start in [7.59, 7.4, 7.1]:
			add_ground()
			add_block(Vector3(8, 0, -1.5), Vector3(9.4, height, 1.5))
			add_knight(Vector3(start, 0, 0))
			await check_hurt(add_victim(Vector3(10, 0, 0)), "%s m high, from %s" % [height, start])
			await clear()


func test_it_passes_corpses_and_friends_that_stand_in_a_row():
	for are_dead in [true, false]:
		var furnish = func():
			for index in 5:
				var friend = add_knight(Vector3(5, 0, index * 0.85 - 1.7), {state = &"frozen"})
				if are_dead:
					kill(friend)
		await _chase("dead %s" % are_dead, false, furnish)


func test_it_keeps_out_of_a_navigation_obstacle_unless_its_target_is_inside():
	add_ground()
	await bake()
	var fire = place(Build.with(NavigationObstacle3D.new(), {radius = 2.0}), Vector3(5, 0, 0))
	var enemy = add_knight(Vector3.ZERO)
	var victim = add_victim(Vector3(12, 0, 0))
	var nearest = INF
	for tick in 300:
		await ticks(1)
		nearest = minf(nearest, gap(enemy, fire))
	check(is_hurt(victim) and nearest > 1.9, "it came within %s m" % nearest)
	victim.position = fire.position
	vitals(victim).revive()
	await check_hurt(victim)


func test_it_waits_at_a_closed_door_without_swinging_and_comes_when_that_opens():
	add_floor(-4, 12, 0.0, 3.0)
	await bake()
	var door = add_block(Vector3(4, 0, -2), Vector3(4.1, 3, 2), AnimatableBody3D.new())
	var victim = add_victim(Vector3(4.7, 0, 0))
	var started = record_moves(add_knight(Vector3.ZERO))
	await ticks(400)
	check_eq(started, [])
	door.free()
	await check_hurt(victim, "", 3)


func test_a_state_of_ones_own_is_led_round_a_crate():
	add_ground()
	_add_crate("RigidBody3D")
	var enemy = add_knight(Vector3.ZERO, {state = &"patrol"})
	var post = Vector3(10, 0, 0)
	var lead = func(_state, _delta): enemy.move_intent = brain(enemy).get_direction_to(post)
	brain(enemy).state_ticked.connect(lead)
	check(await until(func(): return enemy.position.distance_to(post) < 0.5))


func test_a_flight_goes_round_a_crate():
	add_ground()
	_add_crate("StaticBody3D")
	add_victim()
	var enemy = add_knight(Vector3(2, 0, 0), {state = &"fleeing"})
	check(await until(func(): return enemy.position.length() > 15.0), str(enemy.position))


func test_a_detour_survives_a_shift_of_the_whole_level():
	add_ground()
	add_block(Vector3(4, 0, -6), Vector3(4.2, 3, 6))
	var enemy = add_knight(Vector3.ZERO)
	var victim = add_victim(Vector3(10, 0, 0))
	await until(func(): return absf(enemy.position.z) > 2.0)
	position += Vector3(300, 0, -200)
	await check_hurt(victim, "", 6)


func test_a_search_is_repeated_from_a_snapshot():
	add_ground()
	add_block(Vector3(4, 0, -6), Vector3(4.2, 3, 6))
	var enemy = add_knight(Vector3(3, 0, 0))
	add_victim(Vector3(10, 0, 0))
	await ticks(3)
	var world = CombatWorld.of(self)
	world.auto_step = false
	var saved = []
	for step in 120:
		saved.append(world.save_snapshot())
		world.step(1.0 / 60.0)
	var end = enemy.position
	check(absf(end.z) > 2.0, "it is on its way round, at %s" % end)
	for first in range(0, 60, 3):
		world.restore_snapshot(saved[first])
		for step in 120 - first:
			world.step(1.0 / 60.0)
		check_near(enemy.position, end, 0.01, "from step %d" % first)
	world.auto_step = true
