extends CrowdCase
## What no camera sees is not shown, and fights the same.


func test_a_fighter_behind_the_camera_is_posed_less_often_and_hits_the_same():
	var stories = []
	var poses = []
	for turn in [0.0, PI]:
		await start_battle(0, true)
		add(
			Build.with(Camera3D.new(), {position = Vector3(0, 1, 15), rotation = Vector3.UP * turn})
		)
		var knight = add(FIGHTER.instantiate())
		for x in [-0.9, 0.0, 0.9]:
			add_ball(Vector3(x, 1.2, -1.4), 0.2)
		var count = []
		knight.get_node("Knight/AnimationPlayer").mixer_applied.connect(count.append.bind(1))
		await ticks(40)
		poses.append(count.size())
		var story = []
		var trail = knight.get_node("Trail")
		knight.weapon.hit_landed.connect(
			func(hit): story.append([hit.position, trail.is_drawing()])
		)
		knight.request("light")
		await run_for(1.0)
		check_eq(story[-1][1], turn == 0.0, "the trail")
		stories.append(story)
		await start_over()
	check(poses[1] * 3 < poses[0], str(poses))
	check_eq(stories[1].size(), stories[0].size())
	for index in stories[0].size():
		check_near(stories[1][index][0], stories[0][index][0], 0.002)


func test_a_fighter_is_posed_in_every_tick_until_it_is_its_height_outside_the_view():
	await start_battle(0, true)
	var camera = add(Build.with(Camera3D.new(), {position = Vector3.UP, fov = 90}))
	camera.keep_aspect = Camera3D.KEEP_WIDTH
	var poses = []
	for metres in [2.1, 2.3]:
		var knight = add(FIGHTER.instantiate())
		knight.position = Vector3(10, 0, -10) + Vector3(1, 0, 1).normalized() * metres
		await ticks(5)
		var count = []
		knight.get_node("Knight/AnimationPlayer").mixer_applied.connect(count.append.bind(1))
		await ticks(16)
		poses.append(count.size())
		knight.free()
	check_eq(poses, [16, 2])


func test_the_camera_of_another_viewport_on_the_same_world_counts():
	await start_battle(0, true)
	add(Build.with(Camera3D.new(), {position = Vector3.FORWARD * 15}))
	add(
		Build.with(
			SubViewport.new(), {}, [Build.with(Camera3D.new(), {position = Vector3.BACK * 15})]
		)
	)
	var knight = add_fighter(Vector3.ZERO)
	await ticks(5)
	var count = []
	knight.get_node("Knight/AnimationPlayer").mixer_applied.connect(count.append.bind(1))
	await ticks(16)
	check(count.size() >= 16, str(count.size()))
