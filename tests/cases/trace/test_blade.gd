extends TraceCase
## What a blade crosses is hit, once, and what it clears is not.

const CLOCKS = [
	AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS,
	AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_IDLE,
]


func test_blade_turning_150_degrees_in_one_tick_hits_a_thin_post_once():
	set_tick_rate(10)
	for clock in CLOCKS:
		add_rig()
		rig.player.callback_mode_process = clock
		rig.add_clip("swing", {0.0: -75.0, 0.1: 75.0})
		rig.set_window(0.0, 0.1)
		var post = add_target(Build.cylinder(0.025, 2.0), Rig.at_bearing(0, 1.4))
		await swing()
		check_hits([post], "clock %d" % clock)
		await start_over()


func test_blade_that_goes_out_and_back_within_one_tick_hits_at_the_far_end():
	set_tick_rate(10)
	add_rig()
	rig.add_clip("swing", {0.0: 0.0, 0.05: 80.0, 0.1: 0.0})
	rig.set_window(0.0, 0.1)
	var reached = add_ball(Rig.at_bearing(78))
	add_ball(Rig.at_bearing(87))
	await swing()
	check_hits([reached])


func test_full_spin_within_one_tick_hits_all_round_in_order():
	set_tick_rate(10)
	add_rig()
	rig.add_clip("swing", {0.0: 0.0, 0.03: 120.0, 0.06: 240.0, 0.09: 360.0})
	rig.set_window(0.0, 0.09)
	var balls = [45, 135, 225, 315].map(func(bearing): return add_ball(Rig.at_bearing(bearing)))
	await swing()
	check_hits(balls)


func test_a_centimetre_decides_between_hit_and_miss_on_every_side():
	var touch = BALL_RADIUS + Rig.BLADE_RADIUS
	for rate in [10, 60, 240]:
		set_tick_rate(rate)
		add_rig()
		var grazed = _add_balls_around_the_sweep(touch - 0.011)
		_add_balls_around_the_sweep(touch + 0.011)
		await swing()
		check_hit_set(grazed, "%d Hz" % rate)
		await start_over()


func test_blade_radius_widens_the_blade():
	add_rig()
	rig.weapon.blade_radius = 0.2
	var grazed = _add_balls_around_the_sweep(0.23)
	_add_balls_around_the_sweep(0.27)
	await swing()
	check_hit_set(grazed)


func test_blade_base_leaves_the_hilt_harmless():
	add_rig()
	rig.weapon.blade_base = Build.with(Marker3D.new(), {position = Vector3(0, 0, -0.5)})
	rig.weapon.add_child(rig.weapon.blade_base)
	add_ball(Rig.at(0.5, 0.8))
	var at_the_blade = add_ball(Rig.at(0.5, 1.2))
	await swing()
	check_hits([at_the_blade])


func test_blade_already_inside_the_victim_hits_with_a_unit_normal():
	for radius in [BALL_RADIUS, 3.0]:
		add_rig()
		add_ball(Rig.at(0.3), radius)
		await swing()
		var hit = only_hit()
		check_near(hit.normal.length(), 1.0, 0.001, "radius %s" % radius)
		check(hit.position.distance_to(Rig.at(0.3)) <= radius + Rig.BLADE_RADIUS + 0.01)
		check_near(hit.clip_time, 0.3, 0.002)
		await start_over()


func test_victim_with_a_body_and_three_hurtboxes_is_hit_once_by_a_blade_that_returns():
	add_rig()
	rig.add_clip("swing", {0.0: -60.0, 0.3: 60.0, 0.6: -60.0, 1.0: 60.0})
	rig.set_window(0.0, 1.0)
	var victim = add_ball(Rig.at(0.5), 0.1, CharacterBody3D.new())
	for x in [-0.3, 0.0, 0.3]:
		victim.add_child(Build.solid(CombatHurtbox.new(), Build.sphere(0.1), Vector3(x, 0, 0)))
	await swing()
	check_hits([victim])
	check_eq(vitals_of(victim).health, 90.0)


func test_hundred_victims_on_a_mesh_floor_are_hit_in_the_order_the_blade_met_them():
	for speed in [1.0, 60.0]:
		add_rig()
		rig.drag_tip()
		rig.set_window(0.0, 1.0)
		add(Build.mesh_floor())
		var victims = range(100)
		for count in 100:
			var place = count * 37 % 100
			var at = Rig.at(0.1 + 0.008 * place)
			victims[place] = add_target(Build.capsule(0.05, 2.0), at, CharacterBody3D.new())
		await swing(speed)
		check_hits(victims, "speed %s" % speed)
		await start_over()


func test_blade_follows_a_wielder_that_is_turned_and_far_from_the_origin():
	add_rig()
	rig.root.transform = Transform3D(Basis(Vector3.UP, 2.0), Vector3(500, 20, -300))
	var crossed = add_ball(rig.root.transform * Rig.at(0.5))
	add_ball(rig.root.transform * Rig.at(0.5, 1.6))
	await swing()
	check_hits([crossed])


func test_wielders_own_run_carries_the_blade_between_ticks():
	set_tick_rate(10)
	add_rig()
	var passed = add_ball(Vector3(0.5, 1, -1))
	await open_window()
	Mover.shift(rig.root, Vector3(2, 0, 0), 2)
	await ticks(3)
	check_hits([passed])


func test_arm_turned_by_a_script_sweeps_an_arc_and_not_its_chord():
	add_rig()
	rig.root.get_node("Arm").rotation_degrees.y = -45
	var on_the_arc = add_ball(Rig.at_bearing(0, 1.5))
	add_ball(Rig.at_bearing(0, 0.36))
	await open_window()
	rig.root.get_node("Arm").rotation_degrees.y = 45
	await ticks(2)
	check_hits([on_the_arc])


## Balls whose centres are `gap` above, below, beyond and short of the blade's path.
func _add_balls_around_the_sweep(gap):
	return [
		add_ball(Rig.at(0.43) + Vector3.UP * gap),
		add_ball(Rig.at(0.47) + Vector3.DOWN * gap),
		add_ball(Rig.at(0.54, 1.5 + gap)),
		add_ball(Rig.at(0.56, 0.5 - gap)),
	]
