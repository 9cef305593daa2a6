extends LockCase
## Where a lock looks from, how it turns the camera, and how its indicator is drawn.


func test_higher_eyes_see_over_a_wall():
	add_player({require_line_of_sight = true})
	var enemy = add_enemy(Vector3.FORWARD * 8)
	add_wall(Vector3(0, 1, -1), Vector3(9, 2, 0.1))
	for row in [[1.0, null], [3.0, enemy]]:
		lock.eye_height = row[0]
		await ticks(3)
		lock.lock_next()
		await ticks(1)
		check_eq(lock.target, row[1])


func test_soft_aim_finds_an_enemy_only_within_its_angle():
	add_player()
	var enemy = add_enemy(Vector3.FORWARD * 3)
	for row in [[20, 10, enemy], [20, 40, null], [110, -100, enemy], [110, -130, null]]:
		lock.soft_aim_angle = deg_to_rad(row[0])
		await ticks(2)
		var direction = Vector3.FORWARD.rotated(Vector3.UP, deg_to_rad(row[1]))
		check_eq(lock.find_soft_target(direction), row[2], str(row))


func test_the_camera_eases_to_the_target_at_the_turn_rate():
	var enemy = add_enemy(Vector3(-sin(1), 0, -cos(1)) * 5)
	for rate in [0.0, 2.0]:
		var camera = Build.with(CombatCamera.new(), {shoulder_offset = 0})
		add_player({turn_rate = rate}).add_child(camera)
		await frames(2)
		lock.target = enemy
		await frames(30)
		check_near(camera.yaw, 1.0 - exp(-rate * 0.5), 0.02)
		player.free()


func test_the_indicator_is_drawn_in_its_colour_and_size_and_on_its_layers():
	add_player({indicator_color = Color.RED, indicator_size = 0.25, indicator_layers = 6})
	lock.target = add_enemy(Vector3.FORWARD * 3)
	await frames(3)
	var reticle = lock.get_children(true)[0]
	check_eq([reticle.visible, reticle.layers], [true, 6])
	check_eq(reticle.material_override.get_shader_parameter("tint"), Color.RED)
	check_eq(reticle.material_override.get_shader_parameter("size"), 0.25)
