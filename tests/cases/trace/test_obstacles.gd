extends TraceCase
## Static scenery shields what is behind it, and can stop a swing.

const BOUNCED = ["began", "hit", "obstacle", "ended"]


func test_wall_that_the_blade_pokes_through_shields_the_target_behind_it():
	add_rig()
	var wall = add_wall(0.8)
	var behind = add_ball(Rig.at(0.5, 1.2))
	await swing()
	check_events(["began", "obstacle", "ended"])
	check_eq(heard.obstacles.map(func(hit): return hit.collider), [wall])
	check_eq(vitals_of(behind).health, 100.0)


func test_wall_between_the_wielder_and_the_whole_blade_shields():
	add_rig()
	add_wall(0.25)
	add_ball_at(0.5)
	await swing()
	check_hits([])


func test_wall_behind_the_target_does_not_shield():
	add_rig()
	add_wall(1.2)
	var before = add_ball_at(0.5)
	await swing()
	check_hits([before])


func test_mesh_csg_and_grid_map_walls_shield():
	var size = Vector3.ONE * 0.4
	var walls = [
		Build.solid(StaticBody3D.new(), Build.box_mesh(size)),
		Build.with(CSGBox3D.new(), {size = size, use_collision = true}),
		Build.grid_map(size.x),
	]
	for wall in walls:
		add_rig()
		add(Build.with(wall, {position = Rig.at(0.5, 0.9)}))
		add_ball(Rig.at(0.5, 1.2))
		await swing()
		check_events(["began", "obstacle", "ended"], wall.get_class())
		await start_over()


func test_floor_that_a_script_lifts_into_the_blade_in_mid_swing_is_met():
	add_rig()
	var ground = add_scenery(Vector3(9, 1, 9), Vector3.DOWN * 0.5)
	await swing_until(0.5)
	check_events(["began"])
	ground.position.y += Rig.at(0.5).y
	await finish_swing()
	check_eq(heard.obstacles.map(func(hit): return hit.collider), [ground])


func test_body_that_a_script_has_made_in_the_name_of_a_floor_or_a_target_is_met():
	var shape = Build.box(Vector3.ONE * 0.2)
	for is_target in [false, true]:
		add_rig()
		var ground = add_scenery(Vector3(9, 1, 9), Vector3.DOWN * 0.5)
		var node = add_ball(Vector3.BACK * 5) if is_target else ground
		var post = PhysicsServer3D.body_create()
		PhysicsServer3D.body_set_mode(post, PhysicsServer3D.BODY_MODE_STATIC)
		PhysicsServer3D.body_add_shape(post, shape.get_rid(), Transform3D(Basis(), Rig.at(0.5)))
		PhysicsServer3D.body_attach_object_instance_id(post, node.get_instance_id())
		PhysicsServer3D.body_set_space(post, get_world_3d().space)
		await swing()
		check_events(ONE_HIT if is_target else ["began", "obstacle", "ended"])
		PhysicsServer3D.free_rid(post)
		await start_over()


func test_wall_off_the_obstacle_mask_does_not_shield():
	add_rig()
	add_wall(0.8).collision_layer = 2
	add_ball(Rig.at(0.5, 1.2))
	await swing()
	check_events(ONE_HIT)


func test_wall_on_the_obstacle_mask_alone_shields():
	add_rig()
	rig.weapon.obstacle_mask = 2
	add_wall(0.8).collision_layer = 2
	add_ball(Rig.at(0.5, 1.2))
	await swing()
	check_events(["began", "obstacle", "ended"])


func test_wall_with_vitals_is_a_target_and_shields():
	add_rig()
	var wall = Build.alive(add_wall(0.8))
	add_ball(Rig.at(0.5, 1.2))
	await swing()
	check_hits([wall])
	check_eq(heard.obstacles, [])


func test_obstacle_hit_tells_where_and_when_the_tip_met_the_wall():
	add_rig()
	add_wall(1.45)
	await swing(60.0)
	var angle = acos((1.43 - Rig.BLADE_RADIUS) / 1.5)
	check_eq(heard.obstacles.size(), 1)
	for hit in heard.obstacles:
		check_eq(hit.outcome, CombatHit.OUTCOME_OBSTACLE)
		check_near(hit.position, Vector3(1.5 * sin(angle), 1, -1.43), 0.01)
		check_near(hit.normal, Vector3.BACK, 0.01)
		check_near(hit.clip_time, 0.5 - angle / PI, 0.003)


func test_obstacle_is_announced_once_for_each_strike():
	add_rig()
	rig.window.hit_count = 3
	add_wall(0.8)
	await swing()
	check_events(["began", "obstacle", "obstacle", "obstacle", "ended"])


func test_swing_goes_on_past_a_pillar():
	var balls = _add_pillar_between_balls(false)
	await swing()
	check_hits(balls)
	check_events(["began", "hit", "obstacle", "hit", "ended"])


func test_bounce_ends_the_window_at_the_pillar():
	for speed in [1.0, 60.0]:
		var balls = _add_pillar_between_balls(true)
		await swing(speed)
		check_hits([balls[0]], "speed %s" % speed)
		check_events(BOUNCED)
		await start_over()


func test_swing_after_a_bounce_works_as_the_first():
	_add_pillar_between_balls(true)
	await swing()
	await swing()
	check_events(BOUNCED + BOUNCED)


func test_blade_does_not_bounce_off_the_floor():
	for make in [Build.mesh_floor, _box_floor, _tiled_floor]:
		add_rig()
		rig.drag_tip()
		rig.weapon.bounce_off_walls = true
		add(make.call())
		add_ball(Rig.at(0.6) + Vector3.DOWN * 0.525)
		await swing()
		check_events(["began", "obstacle", "hit", "ended"], make.get_method())
		await start_over()


func _box_floor():
	return Build.solid(StaticBody3D.new(), Build.box(Vector3(8, 1, 8)), Vector3.DOWN / 2)


func _add_pillar_between_balls(bounce):
	add_rig()
	rig.weapon.bounce_off_walls = bounce
	add_scenery(Vector3(0.1, 4, 0.1), Rig.at(0.5))
	return [0.4, 0.6].map(add_ball_at)


func _tiled_floor():
	var tiles = []
	for index in 64:
		var at = Vector3(index % 8 - 3.5, -0.5, floorf(index / 8.0) - 3.5) * 0.5
		tiles.append(Build.collision(Build.box(Vector3.ONE * 0.5), at))
	return Build.with(StaticBody3D.new(), {}, tiles)
