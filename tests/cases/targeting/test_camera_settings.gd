extends LockCase
## The camera's limits and rates.

var camera


func test_the_player_cannot_tilt_it_past_the_limit_of_its_mode():
	var eyes = {mode = CombatCamera.MODE_FIRST_PERSON, first_person_max_pitch = 0.6}
	for row in [[{min_pitch = -0.3}, -3.0, -0.3], [eyes, -3.0, -0.6], [eyes, 3.0, 0.6]]:
		await _begin(row[0])
		camera.orbit(0.0, row[1])
		await frames(2)
		check_near(camera.global_rotation.x, row[2], 0.001, str(row))


func test_first_person_has_a_field_of_view_of_its_own():
	await _begin({mode = CombatCamera.MODE_FIRST_PERSON, first_person_fov = 100.0, fov = 40.0})
	check_near(_seen_fov(), 100.0, 0.01)
	camera.mode = CombatCamera.MODE_ORBIT
	await frames(30)
	check_near(_seen_fov(), 40.0, 0.01)


func test_it_follows_across_and_upward_each_at_its_own_rate():
	for rates in [[2.0, 0.0], [0.0, 3.0]]:
		await _begin({follow_rate = rates[0], climb_rate = rates[1]})
		var before = camera.global_position
		player.position += Vector3(0.3, 0.3, 0)
		await frames(20)
		var shares = rates.map(func(rate): return 1.0 - exp(-rate / 3.0) if rate else 1.0)
		check_near((camera.global_position - before) / 0.3, Vector3(shares[0], shares[1], 0), 0.04)


func test_it_keeps_its_margin_from_a_wall_and_goes_back_at_its_rate():
	for row in [[0.05, 0.0, 1.0], [0.35, 1.5, 1.0 - exp(-0.5)]]:
		await _begin({wall_margin = row[0], return_rate = row[1]})
		var wall = add_wall(Vector3(0, 2, 2.5), Vector3(9, 9, 1))
		await frames(5)
		var near = camera.global_position.z
		check_near(near, 2.0 - row[0], 0.04)
		wall.free()
		await frames(20)
		check_near(inverse_lerp(near, 4.0, camera.global_position.z), row[2], 0.05)


func test_a_shake_is_as_wide_and_as_long_as_it_is_set():
	var widest = []
	for row in [[0.0, 0.5], [0.05, 0.5], [0.2, 0.5], [0.2, 0.1]]:
		await _begin({shake_angle = row[0], shake_duration = row[1]})
		camera.shake(1.0)
		var angles = []
		for frame in 40:
			await frames(1)
			angles.append(camera.global_rotation.length())
		widest.append(angles.max())
		var shaken = angles.filter(func(angle): return angle > 0.000001)
		check_near(shaken.size() / 60.0, row[1] if row[0] else 0.0, 0.04, str(row))
	check(widest[1] > 0.02 and widest[1] < 0.09, str(widest))
	check(widest[2] > 0.1 and widest[2] < 0.35, str(widest))


func _begin(properties):
	if player:
		player.free()
	var plain = {distance = 4, pitch = 0, shoulder_offset = 0}
	camera = Build.with(CombatCamera.new(), properties.merged(plain))
	add_player().add_child(camera)
	await frames(4)


func _seen_fov():
	return rad_to_deg(2.0 * atan(1.0 / camera.get_camera_projection().y.y))
