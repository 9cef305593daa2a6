extends TraceCase
## A teleport, a weapon swap or a spawn is not a swing.

const ASIDE = Vector3(4, 0, 0)


func test_teleport_in_mid_swing_hits_nothing_on_the_way_and_goes_on_afterwards():
	add_rig()
	add_ball(Rig.at(0.5) + ASIDE / 2)
	var at_the_arrival = add_ball(Rig.at(0.6) + ASIDE)
	await swing_until(0.5)
	Mover.shift(rig.root, ASIDE)
	await finish_swing()
	check_hits([at_the_arrival])
	check_events(ONE_HIT)


func test_teleport_with_a_window_opened_by_hand_hits_nothing_on_the_way():
	await _check_step_aside(ASIDE, NO_HIT)


func test_wielder_slower_than_teleport_speed_hits_on_the_way():
	await _check_step_aside(ASIDE, ONE_HIT, func(): rig.weapon.teleport_speed = 300)


func test_reset_trace_makes_a_short_step_a_teleport():
	await _check_step_aside(ASIDE / 10, NO_HIT, func(): rig.weapon.reset_trace())


func test_fast_body_whose_velocity_explains_its_step_hits_on_the_way():
	var made = Rig.of_nodes(Rig.Keys.ROTATION, CharacterBody3D.new())
	await _check_step_aside(ASIDE, ONE_HIT, func(): rig.root.velocity = ASIDE * 60, made)


func test_weapon_swapped_in_mid_swing_hits_nothing_between_the_two_blades():
	add_rig()
	rig.window.reparent(rig.root)
	var higher = Build.with(Rig.sword(), {position = Vector3.UP})
	heard.watch(higher)
	add_ball(Rig.at(0.5) + Vector3.UP / 2, 0.3)
	var at_the_new_blade = add_ball(Rig.at(0.62) + Vector3.UP)
	await swing_until(0.5)
	rig.weapon.free()
	rig.hand.add_child(higher)
	await finish_swing()
	check_hits([at_the_new_blade])


func test_weapon_moved_to_the_other_hand_hits_nothing_on_the_way():
	add_rig()
	rig.window.reparent(rig.root)
	var other_hand = Build.with(Node3D.new(), {position = Vector3(0.4, 1, -0.5)})
	rig.root.add_child(other_hand)
	add_ball(Vector3(0.2, 1, -1))
	await open_window()
	rig.weapon.reparent(other_hand, false)
	await ticks(3)
	check_hits([])


func test_swapping_the_blade_tip_hits_nothing_between_the_two_blades():
	add_rig()
	var upright = Build.with(Marker3D.new(), {position = Vector3.UP})
	rig.weapon.add_child(upright)
	add_ball(Vector3(0, 1.4, -0.9), 0.2)
	await open_window()
	rig.weapon.blade_tip = upright
	await ticks(3)
	check_hits([])


func test_attack_on_the_frame_of_the_spawn_hits_nothing_from_the_origin_or_the_rest_pose():
	for make in [Rig.of_nodes, Rig.of_bones]:
		var spawn = Vector3(0, 0.4, 0)
		for on_the_way in [Rig.at(0.5), Rig.at(0.0) + spawn / 2, Rig.at(0.35) + spawn]:
			add_ball(on_the_way)
		var in_the_swing = add_ball(Rig.at(0.01) + spawn)
		await ticks(2)
		add_rig(make.call())
		rig.root.position = spawn
		rig.set_window(0.0, 0.2)
		await swing()
		check_hits([in_the_swing])
		await start_over()


func test_snap_from_the_idle_pose_into_a_window_at_time_0_is_not_swept():
	add_rig()
	rig.set_window(0.0, 0.2)
	var balls = [0.1, 0.5].map(add_ball_at)
	rig.player.play("idle")
	await ticks(5)
	await swing()
	check_hits([balls[0]])


func _check_step_aside(step, events, prepare = func(): pass, made = Rig.of_nodes()):
	add_rig(made)
	add_ball(Rig.at(0.5) + step / 2)
	await open_window()
	rig.root.position += step
	prepare.call()
	await ticks(2)
	await close_window()
	check_events(events)
