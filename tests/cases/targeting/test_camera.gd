extends LockCase
## Following, walls, and turning toward a lock.

const VARIANTS = ["fps30", "fps144", "threaded", "interpolated"]

var camera


func test_camera_sits_behind_and_above_its_parent():
	_add_camera({yaw = PI / 2, shoulder_offset = 0.5})
	player.rotation.y = 2
	await _settle()
	check_near(camera.global_position, Vector3(4, 1.6, -0.5), 0.001)
	check_near(-camera.global_basis.z, Vector3.LEFT, 0.001)


func test_field_of_view_has_a_default_of_its_own_and_can_be_changed():
	camera = CombatCamera.new()
	check_eq(camera.fov, 58.0)
	camera.fov = 75
	var scene = PackedScene.new()
	scene.pack(camera)
	camera.free()
	camera = scene.instantiate()
	check_eq(camera.fov, 75.0)
	camera.free()


func test_top_down_keeps_its_angle():
	_add_camera({mode = CombatCamera.MODE_TOP_DOWN, top_down_pitch = -PI / 2})
	lock.target = add_enemy(Vector3(5, 0, 0))
	camera.orbit(1, 1)
	await ticks(10)
	check_near(camera.global_position, Vector3(0, 10.6, 0), 0.001)
	check_near(camera.global_basis.y, Vector3.FORWARD, 0.001)


func test_top_down_tilts_to_see_over_a_wall():
	_add_camera({mode = CombatCamera.MODE_TOP_DOWN})
	add_wall(Vector3(0, 3, 1.5), Vector3(20, 6, 1))
	await _settle()
	check_near(camera.global_position.distance_to(Vector3(0, 1.6, 0)), 9.0, 0.05)
	await _check_clear_view()


func test_lock_eases_the_yaw_at_rate_five_and_leaves_the_pitch():
	_add_camera({pitch = -0.4})
	await _check_easing(func(): return camera.yaw)
	camera.orbit(1, 0.1)
	check_near(camera.pitch, -0.3, 0.001, "the pitch is the player's")
	check(camera.yaw < 1, "the yaw is the lock's")


func test_lock_eases_a_pivot_of_your_own():
	add_player()
	var pivot = Build.with(Node3D.new(), {rotation = Vector3(-0.4, 0, 0), scale = Vector3.ONE * 2})
	player.add_child(pivot)
	lock.camera_pivot = pivot
	await _check_easing(func(): return pivot.rotation.y)
	check_near(pivot.rotation.x, -0.4, 0.001)
	check_near(pivot.scale, Vector3.ONE * 2, 0.001)


func test_pitch_tracking_looks_up_at_a_tall_target():
	_add_camera()
	Build.with(lock, {track_pitch = true, pitch_offset = 0})
	lock.target = add_enemy(Vector3(0, 0, -4), [point({position = Vector3(0, 3.6, 0)})])
	await ticks(90)
	check_near(camera.pitch, atan(0.5), 0.005)


func test_target_overhead_or_on_the_pivot_turns_the_camera_at_a_bounded_rate():
	_add_camera()
	var enemy = add_enemy(Vector3(0, 3, -2))
	Build.with(lock, {target = enemy, max_turn_speed = 3.0, track_pitch = true})
	await frames(1)
	var fastest = 0.0
	for step in 30:
		var before = camera.yaw
		enemy.position.z = minf(-2 + step * 0.5, 2)
		await ticks(2)
		fastest = maxf(fastest, absf(angle_difference(before, camera.yaw)) * 30)
	check(fastest > 2.5 and fastest < 3.2, "%s rad/s" % fastest)
	enemy.position = Vector3(0, 0.7, 0)
	await _settle()
	var rest = camera.yaw
	await ticks(10)
	check_near(camera.yaw, rest, 0.001)
	check(camera.global_transform.is_finite())


func test_wall_pushes_the_camera_in_and_lets_it_go_gently():
	_add_camera()
	var wall = add_wall(Vector3(0, 2, 2.5), Vector3(9, 9, 1))
	await _settle()
	check_near(camera.global_position.z, 1.8, 0.05)
	wall.free()
	await _settle()
	check(camera.global_position.z > 1.9 and camera.global_position.z < 3)
	await ticks(90)
	check_near(camera.global_position.z, 4.0, 0.02)


func test_fighters_and_props_never_push_the_camera_but_the_wall_behind_them_does():
	_add_camera()
	add_enemy(Vector3(0, 0, 1))
	add(Build.alive(upright(StaticBody3D.new(), Vector3(0, 0, 1.8))))
	add(upright(Build.with(RigidBody3D.new(), {freeze = true}), Vector3(0, 0, 2.6)))
	await _settle()
	check_near(camera.global_position, Vector3(0, 1.6, 4), 0.001)
	add_wall(Vector3(0, 2, 3.6), Vector3(9, 9, 1))
	await _settle()
	check_near(camera.global_position.z, 2.9, 0.05)


func test_camera_spun_in_a_tight_corner_never_looks_through_a_wall():
	_add_camera({shoulder_offset = 0.8})
	add_wall(Vector3(0.45, 2, 0), Vector3(0.05, 9, 20))
	add_wall(Vector3(0, 2, 0.45), Vector3(20, 9, 0.05))
	add_wall(Vector3(0, 2.0, 0), Vector3(20, 0.05, 20))
	add(Build.mesh_floor())
	await _settle()
	for step in 60:
		camera.yaw += 0.37
		camera.pitch = sin(step)
		await _check_clear_view()


func test_camera_glides_up_a_step_and_cuts_on_a_teleport():
	_add_camera()
	await _settle()
	player.position.y = 0.3
	await ticks(4)
	var risen = camera.global_position.y - 1.6
	check(risen > 0.01 and risen < 0.16, "%s m" % risen)
	await ticks(60)
	check_near(camera.global_position.y, 1.9, 0.001)
	player.position.x = 40
	player.reset_physics_interpolation()
	await _settle()
	check_near(camera.global_position.x, 40.0, 0.001)


func test_camera_moves_evenly_in_every_frame_between_slow_ticks():
	set_tick_rate(10)
	_add_camera()
	var walk = func(): player.position.x += 0.3
	get_tree().physics_frame.connect(walk)
	await ticks(12)
	await frames(1)
	var speeds = []
	for frame in 20:
		var before = camera.global_position.x
		await frames(1)
		speeds.append((camera.global_position.x - before) / get_process_delta_time())
	get_tree().physics_frame.disconnect(walk)
	check(speeds.min() > 0, "it moves in every frame")
	if get_tree().physics_interpolation:
		check_near(speeds.min(), 3.0, 0.05)
		check_near(speeds.max(), 3.0, 0.05)


func test_shake_turns_the_view_and_dies_away():
	_add_camera()
	await _settle()
	var rest = camera.global_transform
	camera.shake(1)
	await frames(2)
	var angle = camera.quaternion.angle_to(rest.basis.get_rotation_quaternion())
	check(angle > 0.005 and angle < 0.08, "%s rad" % angle)
	check_near(camera.global_position, rest.origin, 0.001)
	await ticks(30)
	check(camera.global_transform.is_equal_approx(rest))


func _add_camera(properties = {}):
	var plain = {distance = 4, top_down_distance = 9, pitch = 0, shoulder_offset = 0}
	camera = Build.with(CombatCamera.new(), properties.merged(plain))
	add_player().add_child(camera)


func _settle():
	await ticks(5)


func _check_easing(yaw):
	await frames(1)
	lock.target = add_enemy(Vector3(-sin(1), 0, -cos(1)) * 5)
	await frames(roundi(0.5 / get_process_delta_time()))
	check_near(yaw.call(), 1 - exp(-2.5), 0.008)


func _check_clear_view():
	await ticks(1)
	var ray = PhysicsRayQueryParameters3D.create(Vector3(0, 1.6, 0), camera.global_position)
	ray.exclude = [player.get_rid()]
	var wall = get_world_3d().direct_space_state.intersect_ray(ray)
	check_eq(wall, {}, "from %s" % camera.global_position)
