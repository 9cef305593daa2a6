extends CrowdCase
## Speed is not a teleport, and a shift of the whole level is no motion.


func test_a_dash_hits_what_it_passes_at_any_speed():
	for distance in [3.0, 12.0, 60.0]:
		add_scenery(Vector3(10, 1, 200), Vector3.DOWN * 0.5)
		var knight = add_fighter(Vector3.ZERO, {hit_stop_time = 0.0, collision_mask = 1})
		var dash = {animation = &"attack_1", travel_distance = distance, attack_duration = 0.4}
		knight.weapon.moveset = CombatMoveset.new()
		knight.weapon.moveset.moves.assign([Build.with(CombatMove.new(), dash)])
		knight.weapon.get_node("Forehand").start_time = 0.0
		heard.watch(knight.weapon)
		var posts = [0.4, 0.6].map(func(share): return _add_cage(Vector3(0, 1, -distance * share)))
		await ticks(10)
		knight.request("light")
		await run_for(0.8)
		check_near(knight.position.z, -distance, distance * 0.05)
		check_hit_set(posts, "%d m" % distance)
		await start_over()


func test_a_duel_on_a_fast_train_is_as_on_the_ground():
	for speed in [0.0, 20.0, 90.0]:
		var train = add(Node3D.new())
		add_rig(Rig.of_nodes(), train)
		var crossed = [0.35, 0.5, 0.65].map(add_ball_at)
		for ball in crossed + [add_ball_at(0.2), add_ball_at(0.8)]:
			ball.reparent(train)
		Mover.shift(train, Vector3(speed, 0, 0) * 2.0, 120)
		await ticks(5)
		await swing()
		check_hits(crossed, "%d m/s" % speed)
		await start_over()


func test_shifting_the_level_in_mid_swing_changes_no_hit():
	for shift in [Vector3(3, 0, 0), Vector3(-200, 0, 90)]:
		for together in [true, false]:
			var level = add(Node3D.new())
			set_tick_rate(10)
			add_rig(Rig.of_nodes(), level)
			var crossed = [0.35, 0.45, 0.55, 0.65].map(add_ball_at)
			for ball in crossed + [add_ball_at(0.2), add_ball(Vector3(1.5, 1, -1))]:
				ball.reparent(level)
			await swing_until(0.4)
			for node in [level] if together else level.get_children():
				Mover.shift(node, shift)
			await finish_swing()
			check_hits(crossed, "%s, by one parent: %s" % [shift, together])
			await start_over()


func test_a_fast_target_is_hit_by_a_blade_that_is_held_still():
	add_rig()
	var runner = add_ball(Vector3(-19.3, 1, -1), 0.1, CharacterBody3D.new())
	runner.velocity = Vector3(120, 0, 0)
	await open_window()
	Mover.shift(runner, Vector3(40, 0, 0), 20)
	await ticks(22)
	check_hits([runner])


## A thin wide target that the whole fighter runs through.
func _add_cage(place):
	var area = Build.with(Area3D.new(), {collision_layer = 2})
	return add_target(Build.box(Vector3(6, 4, 0.02)), place, area)
