extends CrowdCase


func test_the_level_follows_the_distance_to_the_nearest_player():
	await start_battle(0, true)
	var far = [4, 8, 14].map(
		func(x): return add_fighter(Vector3.RIGHT * x, {detail_distance = 5.0})
	)
	add_fighter(Vector3.ZERO).add_child(CombatPlayerInput.new())
	await ticks(10)
	check_eq(far.map(func(it): return it.detail_level), [0, 1, 2])
	far[2].detail_focus = true
	await ticks(10)
	check_eq(far.map(func(it): return it.detail_level), [0, 1, 0])


func test_a_far_fighter_hits_the_same_places_at_the_same_times_without_being_posed():
	var stories = []
	for distance in [0.0, 200.0, 1.0]:
		await start_battle(0, true)
		add(Build.far_player())
		var knight = add_fighter(Vector3.ZERO, {detail_distance = distance, hit_stop_time = 0.0})
		for x in [-0.9, 0.0, 0.9]:
			add_ball(Vector3(x, 1.2, -1.4), 0.2)
		await ticks(20)
		var poses = Recorder.new()
		knight.get_node("Knight/AnimationPlayer").mixer_applied.connect(poses.events.append.bind(1))
		var start = world.time
		var story = []
		knight.weapon.hit_landed.connect(func(hit): story.append([hit.time - start, hit.position]))
		knight.request("light")
		await run_for(1.0)
		check_eq(poses.events.is_empty(), distance > 0.0)
		stories.append(story)
		await start_over()
	check(not stories[0].is_empty())
	for story in stories.slice(1):
		check_eq(story.size(), stories[0].size())
		for index in stories[0].size():
			check_near(story[index][0], stories[0][index][0], 0.0005)
			check_near(story[index][1], stories[0][index][1], 0.005)


func test_a_far_fighter_hits_the_same_however_its_weapon_is_attached():
	for way in ["remote", "own attachment", "script"]:
		var stories = []
		for distance in [0.0, 1.0]:
			await start_battle(0, true)
			add(Build.far_player())
			var knight = add_fighter(Vector3.ZERO, {detail_distance = distance})
			_attach(knight, way)
			var balls = range(12).map(func(it): return add_ball(Rig.at_bearing(it * 20 - 110, 1.8)))
			heard.watch(knight.weapon)
			await ticks(20)
			knight.request("light")
			await run_for(2.0)
			stories.append(heard.each("target").map(balls.find))
			await start_over()
		check(not stories[0].is_empty(), way)
		check_eq(stories[1], stories[0], way)


func test_a_far_fighter_walks_as_far_with_fewer_motion_tests():
	await start_battle(0, true)
	var results = []
	for distance in [0.0, 1.0]:
		var knight = add_fighter(Vector3.RIGHT * distance * 3, {detail_distance = distance})
		await ticks(20)
		var tests = CombatCounters.motion_tests()
		knight.move_intent = Vector3.FORWARD
		await ticks(120)
		results.append([knight.position.z, CombatCounters.motion_tests() - tests])
		knight.free()
	check_near(results[1][0], results[0][0], 0.35)
	check(results[1][1] < results[0][1] / 3.0, str(results))


func test_a_window_that_a_script_opens_wakes_a_far_fighter():
	await start_battle(0, true)
	add(Build.far_player())
	var knight = add_fighter(Vector3.ZERO, {detail_distance = 1.0})
	var window = AttackTraceNotify.new()
	knight.weapon.add_child(window)
	await ticks(20)
	knight.move_intent = Vector3.FORWARD
	for wait in range(10, 14):
		await ticks(wait)
		var before = knight.position
		window.open()
		await ticks(1)
		check(knight.position != before, "after %d ticks" % wait)
		window.close()


func test_a_far_fighter_dodges_as_far():
	await start_battle(0, true)
	add(Build.far_player())
	var ends = []
	for distance in [0.0, 1.0]:
		var knight = add_fighter(Vector3.ZERO, {detail_distance = distance})
		await ticks(20)
		knight.request("dodge")
		await run_for(1.0)
		ends.append(knight.position)
		knight.free()
	check_near(ends[0].length(), 3.2, 0.01)
	check_near(ends[1], ends[0], 0.01)


func test_each_doubling_of_its_distance_halves_how_often_it_moves_and_is_posed():
	await start_battle(0, true)
	add_fighter(Vector3.ZERO, {detail_focus = true})
	var counts = []
	for distance in [3, 6, 12, 24]:
		var settings = {detail_distance = 2.0, detail_off_screen = true, run_speed = 0.1}
		var knight = add_fighter(Vector3.RIGHT * distance, settings)
		knight.move_intent = Vector3.FORWARD
		await ticks(60)
		var poses = Recorder.new()
		knight.get_node("Knight/AnimationPlayer").mixer_applied.connect(poses.events.append.bind(1))
		var places = {}
		for tick in 32:
			await ticks(1)
			places[knight.position] = true
		counts.append([knight.detail_level, places.size() / 2 * 2, poses.events.size()])
		knight.free()
	check_eq(counts, [[1, 16, 8], [2, 8, 4], [2, 4, 2], [2, 4, 2]])


func test_the_engine_finds_a_far_fighter_wherever_it_walks_or_is_put():
	await start_battle(0, true)
	add(Build.far_player())
	var knight = add_fighter(Vector3.ZERO, {detail_distance = 1.0})
	var area = Build.solid(Area3D.new(), Build.capsule(0.1, 1.0))
	add(Build.with(area, {position = Vector3(0, 1, -3), collision_mask = knight.collision_layer}))
	var visits = Recorder.new()
	area.body_entered.connect(visits.events.append)
	area.body_exited.connect(visits.events.append)
	knight.move_intent = Vector3.FORWARD
	await ticks(90)
	check_eq(visits.events, [knight, knight])
	knight.move_intent = Vector3.ZERO
	await ticks(30)
	for wait in range(9, 18):
		await ticks(wait)
		knight.position.x += 0.5
		knight.force_update_transform()
		await ticks(2)
		var seen = PhysicsServer3D.body_get_state(
			knight.get_rid(), PhysicsServer3D.BODY_STATE_TRANSFORM
		)
		check_near(seen.origin, knight.position, 0.002, "after %d ticks" % wait)


func test_a_far_fighter_that_stands_still_falls_within_a_second_of_losing_its_floor():
	await start_battle(0, true)
	add(Build.far_player())
	var deck = Build.solid(StaticBody3D.new(), Build.box(Vector3(4, 1, 4)))
	add(Build.with(deck, {position = Vector3(0, 2.5, 0)}))
	var knight = add_fighter(Vector3.UP * 3, {detail_distance = 1.0})
	await ticks(40)
	check(knight.is_on_floor() and knight.position.y > 2.9)
	deck.get_child(0).disabled = true
	await ticks(60)
	check(knight.position.y < 2.9)


func test_a_far_fighter_whose_hits_depend_on_its_pose_is_still_posed():
	for part in [CombatHurtbox, LookAtModifier3D]:
		await start_battle(0, true)
		var knight = add_fighter(Vector3.ZERO, {detail_distance = 1.0})
		knight.get_node("Knight/Skeleton3D").add_child(part.new())
		await ticks(20)
		knight.request("light")
		await ticks(22)
		var blade = CombatAuthoring._sample_blade(
			knight.weapon, "attack_1", knight.get_action_time(), 1, 1
		)
		check_eq(knight.detail_level, 2)
		check_near(knight.weapon.blade_tip.global_position, knight.to_global(blade[1]), 0.01)
		await start_over()


func test_the_camera_changes_nothing_in_a_far_battle():
	await start_battle(8)
	for fighter in fighters:
		fighter.detail_distance = 1.0
	var bytes = world.save_snapshot()
	var stories = []
	for watched in [false, true]:
		world.restore_snapshot(bytes)
		if watched:
			add(Build.with(Camera3D.new(), {position = Vector3(0, 2, 15)}))
		hits.clear()
		run_steps(200)
		stories.append([hits.duplicate(), describe()])
	check(stories[0][0].size() > 3)
	check_eq(stories[1], stories[0])


func _attach(knight, way):
	var sword = knight.weapon
	var hand = knight.get_node("Hand")
	var skeleton = knight.get_node("Knight/Skeleton3D")
	sword.owner = null
	if way == "own attachment":
		var grip = Build.with(BoneAttachment3D.new(), {bone_name = hand.bone_name})
		skeleton.add_child(grip)
		sword.reparent(grip, false)
	elif way == "remote":
		sword.reparent(knight)
		hand.add_child(Build.with(RemoteTransform3D.new(), {remote_path = sword.get_path()}))
	else:
		sword.reparent(knight)
		skeleton.skeleton_updated.connect(func(): sword.global_transform = hand.global_transform)
