extends TraceCase
## Bodies and areas of every shape are hit when the blade crosses them, and only then.

const CUBE = Vector3(0.2, 0.2, 0.2)


func test_sphere_is_hit():
	await _check_shape(Build.sphere(0.1))


func test_box_is_hit():
	await _check_shape(Build.box(CUBE))


func test_capsule_is_hit():
	await _check_shape(Build.capsule(0.05, 0.2))


func test_cylinder_is_hit():
	await _check_shape(Build.cylinder(0.1, 0.2))


func test_convex_hull_is_hit():
	await _check_shape(Build.box_hull(CUBE))


func test_triangle_mesh_is_hit():
	await _check_shape(Build.box_mesh(CUBE))


func test_height_map_is_hit():
	var peak = Build.with(HeightMapShape3D.new(), {map_width = 5, map_depth = 5})
	var heights = PackedFloat32Array()
	for index in 25:
		heights.append(0.1 if index == 12 else -1.0)
	peak.map_data = heights
	await _check_shape(peak)


func test_world_boundary_is_hit():
	await _check_shape(Build.with(WorldBoundaryShape3D.new(), {plane = Plane(Vector3.UP, 0.1)}))


func test_separation_ray_is_a_probe_and_takes_no_hit():
	add_rig()
	add_target(Build.with(SeparationRayShape3D.new(), {length = 0.2}), Rig.at(0.5))
	rig.player.play("swing", -1, 60.0)
	await ticks(5)
	check_events(NO_HIT)


func test_csg_is_hit():
	await _check_target(
		func(): return Build.with(CSGBox3D.new(), {size = CUBE, use_collision = true})
	)


func test_grid_map_is_hit():
	await _check_target(Build.grid_map.bind(CUBE.x))


func test_collision_polygon_is_hit():
	var corners = [Vector2(-0.1, -0.1), Vector2(0.1, -0.1), Vector2(0, 0.1)]
	var outline = {polygon = PackedVector2Array(corners), depth = 0.2, margin = 0.001}
	await _check_target(func(): return _body_with(Build.with(CollisionPolygon3D.new(), outline)))


func test_every_kind_of_body_is_hit():
	for kind in [AnimatableBody3D, CharacterBody3D, RigidBody3D]:
		var properties = {gravity_scale = 0} if kind == RigidBody3D else {}
		await _check_target(
			func(): return Build.solid(Build.with(kind.new(), properties), Build.box(CUBE))
		)


func test_scaled_body_is_hit_at_its_scaled_size():
	var tenth = {scale = Vector3.ONE * 0.1}
	await _check_target(
		func(): return Build.with(_body_with(Build.collision(Build.sphere(1.0))), tenth)
	)


func test_offset_and_turned_shape_is_hit_where_it_is():
	add_rig()
	var beam = Build.collision(Build.box(Vector3(2, 0.1, 0.1)), Vector3(-5, 0.1, -1))
	beam.rotation_degrees.z = 90
	var body = add(Build.alive(Build.with(_body_with(beam), {position = Vector3(5, 0, 0)})))
	await swing()
	check_hits([body])


func test_second_shape_of_a_body_is_hit_and_a_disabled_one_is_not():
	add_rig()
	var bodies = []
	for disabled in [false, true]:
		var shape = Build.with(Build.collision(Build.box(CUBE), Rig.at(0.5)), {disabled = disabled})
		bodies.append(Build.with(add_ball(Vector3.ZERO), {}, [shape]))
	await swing()
	check_hits([bodies[0]])


func test_blade_that_passes_through_a_gap_in_a_mesh_does_not_hit_it():
	add_rig()
	var faces = PackedVector3Array()
	for y in [-0.16, 0.16]:
		faces += Transform3D(Basis.IDENTITY, Vector3(0, y, 0)) * Build.box_mesh(CUBE).get_faces()
	var jaws = ConcavePolygonShape3D.new()
	jaws.set_faces(faces)
	add_target(jaws, Rig.at(0.5))
	await swing()
	check_events(NO_HIT)


func test_mesh_without_thickness_is_hit_by_a_fast_blade():
	add_rig()
	var sheet = Build.with(PlaneMesh.new(), {size = Vector2(0.2, 0.2)})
	sheet.orientation = PlaneMesh.FACE_X
	var banner = add_target(sheet.create_trimesh_shape(), Rig.at(0.5))
	await swing(60.0)
	check_hits([banner])


func test_target_off_the_target_mask_is_not_hit():
	add_rig()
	rig.weapon.target_mask = 0b110
	var balls = [0.4, 0.5, 0.6].map(add_ball_at)
	balls[1].collision_layer = 0b100
	balls[2].collision_layer = 0b1000
	await swing()
	check_hits([balls[1]])


func _body_with(child):
	return Build.with(StaticBody3D.new(), {}, [child])


func _check_shape(shape):
	await _check_target(func(): return Build.solid(StaticBody3D.new(), shape))
	# Godot Physics warns when two monitoring areas with concave shapes meet.
	var passive = {monitoring = false, collision_mask = 0}
	await _check_target(func(): return Build.solid(Build.with(Area3D.new(), passive), shape))


## `make` returns a collider whose top is 0.1 m above its origin. One stands in the blade's way, and
## another ends 2 cm below the blade.
func _check_target(make):
	for speed in [1.0, 60.0]:
		add_rig()
		var crossed = add(Build.alive(Build.with(make.call(), {position = Rig.at(0.45)})))
		add(Build.alive(Build.with(make.call(), {position = Rig.at(0.6) + Vector3.DOWN * 0.15})))
		await ticks(2)
		await swing(speed)
		check_hits([crossed], "%s at speed %s" % [crossed.get_class(), speed])
		check_eq(heard.each("collider"), [crossed])
		await start_over()
