extends FirstPersonCase
## How a first-person camera and its fighter move together.

const VARIANTS = ["threaded", "interpolated", "fps144"]


func test_the_body_faces_the_view_at_once_even_in_a_swing():
	await begin()
	tap("light")
	for turn in [2.5, -1.0]:
		camera.orbit(turn, 0.0)
		await ticks(1)
		check_near(body.get_facing(), Vector3.FORWARD.rotated(Vector3.UP, camera.yaw), 0.001)


func test_it_runs_and_dodges_sideways_with_a_steady_view():
	await begin("sword")
	body.move_intent = Vector3.RIGHT
	await ticks(30)
	check_near(body.velocity, Vector3.RIGHT * body.run_speed, 0.01)
	body.move_intent = Vector3.LEFT
	var from = body.position
	tap("dodge")
	for tick in 30:
		await ticks(1)
		check_near(camera.global_position.y, 1.6, 0.01)
		check_near(body.get_facing(), Vector3.FORWARD, 0.001)
	check(body.position.x < from.x - 2.0 and absf(body.position.z) < 0.01, str(body.position))


func test_a_lock_holds_its_target_in_the_middle():
	await begin()
	var foe = add_target(Build.capsule(0.3, 0.8), Vector3(2, 0.4, -3))
	await ticks(3)
	body.get_node("LockOn").lock_next()
	await ticks(90)
	check_near(sight(), camera.global_position.direction_to(foe.position), 0.02)
	check_near(body.get_facing(), Vector3(2, 0, -3).normalized(), 0.02)


func test_a_script_or_a_restore_that_turns_the_fighter_turns_the_view():
	await begin()
	camera.pitch = 1.2
	await ticks(2)
	var snapshot = CombatWorld.of(self).save_snapshot()
	camera.pitch = 0.0
	await ticks(2)
	body.face(Vector3.LEFT)
	await ticks(3)
	check_near(sight(), Vector3.LEFT, 0.001)
	body.rotation.y = PI
	await ticks(3)
	check_near(sight(), Vector3.BACK, 0.001)
	CombatWorld.of(self).restore_snapshot(snapshot)
	await ticks(3)
	check_near(sight(), Vector3.FORWARD.rotated(Vector3.RIGHT, 1.2), 0.001)


func test_a_turning_floor_turns_the_view():
	await begin()
	var deck = add(Build.solid(AnimatableBody3D.new(), Build.box(Vector3(6, 0.2, 6)), Vector3.UP))
	body.position.y = 1.1
	await ticks(20)
	var turn = create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	turn.tween_property(deck, "rotation:y", 1.0, 1.0)
	await ticks(70)
	check_near(camera.yaw, 1.0, 0.05)


func test_a_body_of_ones_own_is_seen_from_its_eyes():
	var own = Build.with(CharacterBody3D.new(), {position = Vector3.RIGHT})
	await begin_with(Build.with(own, {}, [load(OWN_KNIGHT).instantiate()]), 1.5)
	check_near(camera.global_position, Vector3(1, 1.5, 0), 0.001)


func test_the_eye_goes_down_in_a_knockdown_and_in_death_while_the_body_lies_still():
	await begin("sword")
	body.perform(&"sword_knockdown")
	camera.orbit(1.0, 0.0)
	check(await until(func(): return camera.global_position.y < 0.7))
	check_near(body.get_facing(), Vector3.FORWARD, 0.001)
	check(await until(func(): return camera.global_position.y > 1.59))
	var facing = body.get_facing()
	Build.with(CombatHit.new(), {damage = 1000.0}).deliver(body)
	camera.orbit(1.0, 0.0)
	await ticks(90)
	check_near(camera.global_position.y, 0.33, 0.05)
	check_near(body.get_facing(), facing, 0.001)


func test_no_copy_or_save_has_a_trace_of_it():
	await begin()
	var packed = PackedScene.new()
	packed.pack(body)
	for copy in [packed.instantiate(), body.duplicate()]:
		var plain = load(PLAYER).instantiate()
		check_eq(_meshes(copy), _meshes(plain))
		check_eq(_lens(copy.get_node("Camera")), _lens(plain.get_node("Camera")))
		copy.free()
		plain.free()


func test_leaving_it_leaves_nothing_behind():
	await begin("sword")
	var plain = add(load(body.scene_file_path).instantiate())
	plain.position.x = 5.0
	for leave in [func(): camera.mode = CombatCamera.MODE_ORBIT, func(): body.remove_child(camera)]:
		Build.with(camera, {mode = CombatCamera.MODE_FIRST_PERSON, pitch = 1.0, yaw = 0.0})
		await ticks(10)
		camera.fov = 50.0
		await ticks(2)
		check_eq([camera.fov, camera.get_fov()], [50.0, 80.0])
		leave.call()
		body.move_intent = Vector3.LEFT
		await ticks(30)
		body.move_intent = Vector3.ZERO
		await ticks(30)
		check_near(body.get_facing(), Vector3.LEFT, 0.001)
		check_eq(_meshes(body), _meshes(plain))
		check_eq(camera.get_fov(), 50.0)
		check_near(camera.get_near(), 0.05, 0.0001)
		check_near(_grip(body), _grip(plain), 0.05)
	camera.free()


func _meshes(fighter):
	var meshes = fighter.find_children("*", "MeshInstance3D", true, false)
	return meshes.filter(func(it): return not it.top_level).map(func(it): return it.layers)


func _lens(of):
	return [of.get_fov(), of.get_near(), of.cull_mask]


func _grip(fighter):
	return fighter.to_local(fighter.weapon.global_position)
