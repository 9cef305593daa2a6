extends TraceCase
## A convex shape carried by the weapon is swept like a blade.

const AT_THE_TIP = Transform3D(Basis.IDENTITY, Vector3.FORWARD)


func test_every_convex_shape_hits_what_it_grazes_and_not_what_it_clears():
	var size = Vector3(0.2, 0.4, 0.2)
	var shapes = [Build.sphere(0.2), Build.capsule(0.1, 0.4), Build.cylinder(0.1, 0.4)]
	for shape in shapes + [Build.box(size), Build.box_hull(size)]:
		_add_mace(shape, AT_THE_TIP)
		var grazed = add_ball(Rig.at(0.45, 1.5) + Vector3.UP * 0.235)
		add_ball(Rig.at(0.55, 1.5) + Vector3.UP * 0.265)
		add_ball_at(0.5)
		await swing(60.0)
		check_hits([grazed], shape.get_class())
		await start_over()


func test_shape_transform_turns_the_shape():
	_add_mace(Build.box(Vector3(0.05, 0.05, 1)), AT_THE_TIP.rotated_local(Vector3.RIGHT, PI / 2))
	var above = add_ball(Rig.at(0.5, 1.5) + Vector3.UP * 0.45)
	add_ball(Rig.at(0.5, 1.9))
	await swing()
	check_hits([above])


func test_shape_is_in_world_metres_on_a_scaled_rig():
	_add_mace(Build.sphere(0.2), Transform3D.IDENTITY, Rig.of_bones(0.01))
	var grazed = add_ball(Rig.at(0.45, 0.73))
	add_ball(Rig.at(0.55, 0.77))
	await swing()
	check_hits([grazed])


func test_ball_of_a_mace_hits_where_the_two_spheres_touch():
	_add_mace(Build.sphere(0.2), AT_THE_TIP)
	add_ball(Rig.at(0.5, 1.5), 0.1)
	await swing(60.0)
	var bearing = -rad_to_deg(2 * asin(0.15 / 1.5))
	var normal = Rig.at(0.5, 1.5).direction_to(Rig.at_bearing(bearing, 1.5))
	var hit = only_hit()
	check_near(hit.normal, normal, 0.02)
	check_near(hit.position, Rig.at(0.5, 1.5) + normal * 0.1, 0.005)
	check_near(hit.clip_time, 0.5 + bearing / 180, 0.002)


func test_shape_hits_a_triangle_mesh():
	_add_mace(Build.box(Vector3.ONE * 0.2), AT_THE_TIP)
	var crate = add_target(Build.box_mesh(Vector3.ONE * 0.3), Rig.at(0.5, 1.5))
	await swing(60.0)
	check_hits([crate])


func test_shape_bounces_off_a_wall():
	_add_mace(Build.sphere(0.1), AT_THE_TIP)
	rig.weapon.bounce_off_walls = true
	add_wall(1.5)
	add_ball(Rig.at(0.69, 1.5))
	await swing()
	check_events(["began", "obstacle", "ended"])


func test_shape_resized_between_swings_hits_at_its_new_size():
	_add_mace(Build.sphere(0.1), AT_THE_TIP)
	add_ball(Rig.at(0.5, 1.8))
	await swing()
	rig.weapon.shape.radius = 0.3
	await swing()
	check_events(NO_HIT + ONE_HIT)


func _add_mace(shape, shape_transform, made = Rig.of_nodes()):
	Build.with(made.weapon, {shape = shape, shape_transform = shape_transform, blade_tip = null})
	made.window.mode = AttackTraceNotify.MODE_WEAPON_SHAPE
	add_rig(made)
