extends TraceCase
## A cone around the attacker's facing: by default 90° wide, 2 m long, from height 0 to 2 m.


func test_cone_angle_is_the_full_angle():
	for angle in [20, 90, 180, 270]:
		_add_cone({cone_angle_degrees = angle})
		# A ball at 1.5 m reaches 1.9° to each side of its centre.
		var inside = [0, angle / 2.0 + 1, -angle / 2.0 - 1].map(_add_ball_at_bearing)
		[180, angle / 2.0 + 3, -angle / 2.0 - 3].map(_add_ball_at_bearing)
		await swing()
		check_hit_set(inside, "%d degrees" % angle)
		await start_over()


func test_cone_of_360_degrees_hits_all_round():
	_add_cone({cone_angle_degrees = 360})
	var balls = [0, 90, 180, 270].map(_add_ball_at_bearing)
	await swing()
	check_hit_set(balls)


func test_cone_reaches_equally_far_at_every_bearing():
	_add_cone({cone_distance = 3})
	var inside = []
	for bearing in [-40, -17, 0, 29]:
		inside.append(add_ball(Rig.at_bearing(bearing, 3.035)))
		add_ball(Rig.at_bearing(bearing, 3.065))
	await swing()
	check_hit_set(inside)


func test_cone_height_is_centred_on_its_elevation():
	_add_cone({cone_height = 1, cone_elevation = 2})
	var balls = [1.43, 1.47, 2.53, 2.57].map(func(y): return add_ball(Vector3(0, y, -1.5)))
	await swing()
	check_hit_set([balls[1], balls[2]])


func test_large_target_counts_by_its_shape_and_not_its_origin():
	_add_cone()
	var too_far = add_ball(Rig.at_bearing(0, 4.0), 2.1)
	var beside = add_target(Build.box(Vector3(6, 1, 0.2)), Vector3(3.5, 1, -1))
	var hollow = add(Build.alive(Build.with(StaticBody3D.new(), {position = Rig.at(0.5)})))
	hollow.add_child(Build.collision(Build.sphere(0.2), Vector3.BACK * 3))
	await swing()
	check_hit_set([too_far, beside])


func test_cone_hits_a_triangle_mesh_by_its_shape():
	_add_cone()
	var inside = add_target(Build.box_mesh(Vector3.ONE), Rig.at_bearing(0, 2.45))
	add_target(Build.box_mesh(Vector3.ONE), Vector3(1.7, 1, -0.5))
	await swing()
	check_hits([inside])


func test_cone_turns_with_the_attacker():
	_add_cone()
	rig.root.rotation_degrees.y = 120
	var balls = [120, 0].map(_add_ball_at_bearing)
	await swing()
	check_hits([balls[0]])


func test_wielder_front_says_which_way_the_cone_points():
	var fronts = {
		MeleeWeapon.FRONT_AUTO: 0, MeleeWeapon.FRONT_MINUS_Z: 0, MeleeWeapon.FRONT_PLUS_Z: 1
	}
	for front in fronts:
		_add_cone()
		rig.weapon.wielder_front = front
		var balls = [0, 180].map(_add_ball_at_bearing)
		await swing()
		check_hits([balls[fronts[front]]], "front %d" % front)
		await start_over()


func test_cone_is_in_world_metres_on_a_scaled_wielder():
	_add_cone()
	rig.root.scale = Vector3.ONE * 3
	var balls = [1.9, 2.2].map(func(reach): return add_ball(Rig.at_bearing(0, reach)))
	await swing()
	check_hits([balls[0]])


func test_target_behind_an_obstacle_is_safe_and_one_beside_it_is_not():
	_add_cone()
	add_scenery(Vector3(0.5, 4, 0.1), Vector3(0, 1, -1))
	var balls = [0, 35].map(_add_ball_at_bearing)
	await swing()
	check_hits([balls[1]])
	check_events(ONE_HIT)


func test_floor_does_not_shield_those_who_stand_on_it():
	_add_cone()
	add(Build.mesh_floor())
	var victim = add_target(Build.capsule(0.3, 1.8), Vector3(0, 0.9, -1.5), CharacterBody3D.new())
	await swing()
	check_hits([victim])


func test_one_target_does_not_shield_another():
	_add_cone()
	var targets = [add_ball(Rig.at_bearing(0, 0.8), 0.4), _add_ball_at_bearing(0)]
	await swing()
	check_hit_set(targets)


func test_victim_walking_into_an_open_cone_is_hit_and_a_latecomer_is_not():
	_add_cone()
	var early = add_ball(Rig.at_bearing(0, 3.0), 0.2, CharacterBody3D.new())
	var late = add_ball(Rig.at_bearing(0, 3.0), 0.2, CharacterBody3D.new())
	await swing_until(0.4)
	check_events(["began"])
	Mover.shift(early, Vector3.BACK * 1.5, 12)
	await run_for(0.35)
	Mover.shift(late, Vector3.BACK * 1.5, 12)
	await finish_swing()
	check_hits([early])


func test_cone_hit_lies_on_the_target_and_points_away_from_the_attacker():
	_add_cone()
	var ball = add_ball(Rig.at_bearing(20, 1.5), 0.2)
	await swing()
	var hit = only_hit()
	var outward = Vector3.UP.direction_to(ball.position)
	check_near(hit.position.distance_to(ball.position), 0.2, 0.01)
	check_near(hit.normal, ball.position.direction_to(hit.position), 0.05)
	check_near(hit.direction, outward, 0.15)


func _add_cone(properties = {}):
	var made = Rig.of_nodes()
	Build.with(made.window, properties.merged({mode = AttackTraceNotify.MODE_CONE}))
	add_rig(made)


func _add_ball_at_bearing(bearing):
	return add_ball(Rig.at_bearing(bearing, 1.5))
