extends LockCase
## What is thin leaves the camera alone, a door is a wall, and a shift of the level does not show.

const VARIANTS = ["fps144", "interpolated"]

var camera


func test_posts_rails_and_trunks_do_not_jerk_it():
	for mode in [CombatCamera.MODE_ORBIT, CombatCamera.MODE_TOP_DOWN]:
		for kind in ["post", "trunk", "railing", "mesh"]:
			await _begin({mode = mode})
			_add_thin(kind)
			player.move_intent = Vector3.RIGHT
			var path = await _watch(1.5)
			check(path.step < 0.1 and path.nearest > 4.0, "%s in mode %s: %s" % [kind, mode, path])
			_clear()


func test_a_trunk_that_it_barely_grazes_does_not_jerk_it():
	await _begin({mode = CombatCamera.MODE_TOP_DOWN, follow_rate = 0.0})
	_add_thin("trunk")
	player.position.x = 2.549
	await ticks(5)
	var offset = camera.global_position - player.position
	for step in 12:
		player.position.x += 0.00025
		await ticks(2)
		check_near(camera.global_position - player.position, offset, 0.01, str(player.position.x))


func test_a_wall_behind_a_post_in_the_same_mesh_still_stops_it():
	await _begin()
	_add_mesh(
		[
			AABB(Vector3(-0.05, 0, 1), Vector3(0.1, 9, 0.1)),
			AABB(Vector3(-5, 0, 3), Vector3(9, 9, 1))
		]
	)
	await ticks(5)
	check_near(camera.global_position.z, 2.8, 0.06)


func test_it_is_never_inside_a_post():
	await _begin({pitch = 0.0})
	add(Build.solid(StaticBody3D.new(), Build.cylinder(0.15, 9), Vector3(2, 0, 4.35)))
	player.move_intent = Vector3.RIGHT * 0.3
	for frame in ceili(2.5 / get_process_delta_time()):
		await frames(1)
		var from_post = camera.global_position - Vector3(2, camera.global_position.y, 4.35)
		check(from_post.length() > 0.23, str(from_post))


func test_a_door_that_takes_hits_is_a_wall_to_the_camera_and_to_sight():
	var method = GDScript.new()
	method.source_code = "extends StaticBody3D\nfunc take_hit(_hit: CombatHit) -> void: pass"
	method.reload()
	var swinging = Build.with(RigidBody3D.new(), {freeze = true})
	for door in [Build.alive(StaticBody3D.new()), method.new(), Build.alive(swinging)]:
		await _begin({pitch = 0.0})
		var properties = {require_line_of_sight = true, soft_aim_distance = 9, target_mask = 0}
		lock = Build.with(LockOnComponent.new(), properties)
		player.add_child(lock)
		var enemy = add_enemy(Vector3(0, 0, 5))
		check_eq(lock.find_soft_target(Vector3.BACK), enemy)
		add(Build.solid(door, Build.box(Vector3(1, 2.2, 0.1)), Vector3(0, 1.1, 3)))
		await ticks(5)
		check_near(camera.global_position.z, 2.75, 0.06)
		check(lock.find_soft_target(Vector3.BACK) != enemy)
		_clear()


func test_a_shift_of_the_level_does_not_show_in_any_frame():
	for by in [Vector3(2, 1, 0), Vector3(-3, 0, 0), Vector3(-256, 0, 64)]:
		for moment in [get_tree().physics_frame, get_tree().process_frame]:
			for by_root in [true, false]:
				await _begin()
				player.move_intent = Vector3.RIGHT
				await ticks(40)
				await frames(1)
				var before = camera.global_position
				await moment
				for node in [self] if by_root else get_children():
					node.position += by
					node.reset_physics_interpolation()
				var path = await _watch(0.3, before + by)
				check(path.step < 0.25, "%s at %s, root %s: %s" % [by, moment, by_root, path])
				_clear()
				position = Vector3.ZERO


func _begin(properties = {}):
	add_wall(Vector3.DOWN / 2, Vector3(60, 1, 60))
	camera = Build.with(CombatCamera.new(), properties.merged({shoulder_offset = 0.0}))
	player = add(Build.with(upright(CombatCharacterBody.new(), Vector3.ZERO), {}, [camera]))
	await ticks(5)


func _clear():
	for child in get_children():
		child.free()


## The camera's longest step in a frame, and its least distance from the player.
func _watch(seconds, last = null):
	var path = {step = 0.0, nearest = INF}
	for frame in ceili(seconds / get_process_delta_time()):
		await frames(1)
		var at = camera.global_position
		path.step = maxf(path.step, at.distance_to(last if last != null else at))
		path.nearest = minf(path.nearest, at.distance_to(player.global_position))
		last = at
	return path


func _add_thin(kind):
	var bars = [AABB(Vector3(-1, 2.0, 1.5), Vector3(9, 0.08, 0.08))]
	bars.append(AABB(Vector3(-1, 4.0, 1.5), Vector3(9, 0.08, 0.08)))
	for index in 30:
		bars.append(AABB(Vector3(index * 0.25 - 1, 0, 1.5), Vector3(0.04, 9, 0.04)))
	match kind:
		"post":
			add_wall(Vector3(3, 4, 1.5), Vector3(0.25, 9, 0.25))
		"trunk":
			add(Build.solid(StaticBody3D.new(), Build.cylinder(0.25, 18), Vector3(3, 0, 2)))
		"railing":
			bars.map(func(bar): add_wall(bar.get_center(), bar.size))
		"mesh":
			_add_mesh(bars)


func _add_mesh(boxes):
	var faces = PackedVector3Array()
	for box in boxes:
		var own = Build.box_mesh(box.size).get_faces()
		faces.append_array(Transform3D(Basis(), box.get_center()) * own)
	var shape = ConcavePolygonShape3D.new()
	shape.set_faces(faces)
	add(Build.solid(StaticBody3D.new(), shape))
