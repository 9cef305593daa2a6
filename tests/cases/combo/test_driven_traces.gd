extends FighterCase
## A clip that the body plays hits, moves and shows the same at any rate.

const VARIANTS = ["fps30", "fps144", "interpolated"]


func test_blade_hits_exactly_what_it_crosses():
	for row in [[10, false], [60, false], [10, true], [60, true]]:
		set_tick_rate(row[0])
		with_tree = row[1]
		for speed in [1.0, 3.0]:
			await begin({attack_speed_scale = speed})
			var crossed = [0.31, 0.5, 0.69].map(add_ball_at)
			crossed.append(add_ball(Rig.at(0.45, 1.56)))
			[0.26, 0.74].map(add_ball_at)
			add_ball(Rig.at(0.55, 1.6))
			await ticks(2)
			tap()
			await run_for(1.3)
			check_hit_set(crossed, "%s at speed %s" % [row, speed])
			await start_over()


func test_pose_advances_in_every_drawn_frame():
	for tree in [false, true]:
		with_tree = tree
		await begin()
		tap()
		await run_for(0.2)
		var bearings = []
		for frame in 12:
			await get_tree().process_frame
			bearings.append(arm())
		var step = 180.0 * get_process_delta_time()
		for frame in range(1, 12):
			check_near(bearings[frame] - bearings[frame - 1], step, step * 0.25, str(tree))
		await start_over()


func test_root_motion_carries_the_body_two_metres_unless_a_wall_stops_it():
	for row in [[9.0, 2.0], [1.32, 1.0]]:
		var made = make_fighter()
		var hips = Build.with(Node3D.new(), {name = "Hips"})
		made.root.add_child(hips)
		Tracks.move(made.attack_clip(), "Hips", {0.0: Vector3.ZERO, 0.6: Vector3.FORWARD * 2})
		made.player.root_motion_track = "Hips"
		await begin({use_root_motion = true}, made)
		add_wall(row[0])
		tap()
		await run_for(1.2)
		check_near(body.position, Vector3.FORWARD * row[1], 0.01)
		check_eq(hips.position, Vector3.ZERO)
		await start_over()


func test_window_that_is_given_its_clip_as_the_attack_starts_hits():
	await begin()
	var ball = add_ball_at(0.5)
	rig.window.animation = &"idle"
	await ticks(2)
	body.attack_started.connect(func(started): rig.window.animation = started.animation)
	tap()
	await run_for(1.1)
	check_hits([ball])


func test_window_that_is_added_in_the_wind_up_hits():
	await begin()
	var ball = add_ball_at(0.5)
	rig.window.free()
	tap()
	await run_for(0.1)
	rig.add_window({start_time = 0.3, end_time = 0.7})
	await run_for(1.0)
	check_hits([ball])
