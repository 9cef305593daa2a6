extends TraceCase
## A shape placed relative to the attacker: here a 1 m cube, 3 m ahead.

const CENTRE = Vector3(0, 1, -3)


func test_volume_hits_what_it_touches_and_the_blade_hits_nothing():
	_add_slam()
	var touched = add_ball(CENTRE + Vector3(0.53, 0, 0))
	var inside = add_ball(CENTRE)
	add_ball(CENTRE + Vector3(-0.57, 0, 0))
	add_ball_at(0.5)
	await swing()
	check_hit_set([touched, inside])


func test_volume_hurts_only_during_its_window():
	_add_slam()
	add_ball(CENTRE)
	await swing_until(0.25)
	check_events([])
	await finish_swing()
	add_ball(CENTRE)
	await ticks(3)
	check_events(ONE_HIT)


func test_volume_whose_window_is_shorter_than_a_tick_hits():
	set_tick_rate(10)
	_add_slam()
	rig.set_window(0.54, 0.56)
	add_ball(CENTRE)
	await swing()
	check_events(ONE_HIT)


func test_volume_stands_and_turns_with_the_attacker():
	_add_slam()
	rig.root.transform = Transform3D(Basis(Vector3.UP, PI / 2), Vector3(10, 0, 0))
	var ahead = add_ball(Vector3(7, 1, 0))
	add_ball(CENTRE + rig.root.position)
	await swing()
	check_hits([ahead])


func test_volume_is_swept_along_with_a_charging_attacker():
	set_tick_rate(10)
	_add_slam()
	var run_over = add_ball(CENTRE + Vector3(1.25, 0, 0))
	await open_window()
	Mover.shift(rig.root, Vector3(2.5, 0, 0))
	await ticks(2)
	check_hits([run_over])


func test_shape_scale_grows_the_volume_about_its_own_centre():
	_add_slam()
	rig.window.shape_scale = 2.0
	var touched = add_ball(CENTRE + Vector3(0, 0, 1.03))
	add_ball(CENTRE + Vector3(0, 0, -1.07))
	await swing()
	check_hits([touched])


func test_wall_between_the_attacker_and_the_volume_shields_without_an_obstacle_hit():
	_add_slam()
	add_wall(2.8)
	var before_the_wall = add_ball(Vector3(0, 1, -2.6))
	add_ball(Vector3(0, 1, -3.3))
	await swing()
	check_hits([before_the_wall])
	check_events(ONE_HIT)


func _add_slam():
	var made = Rig.of_nodes()
	Build.with(made.window, {mode = AttackTraceNotify.MODE_VOLUME, shape = Build.box(Vector3.ONE)})
	made.window.shape_transform = Transform3D(Basis.IDENTITY, CENTRE)
	add_rig(made)
