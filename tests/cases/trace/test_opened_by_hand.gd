extends TraceCase
## open() and close() need no clip, mixer or wielder.

const ARROW_FLIGHT = Vector3(0, 0, -20)


func test_open_begins_at_once_and_close_ends_in_the_next_step():
	add_rig()
	await ticks(1)
	rig.window.open()
	check_eq([heard.events, rig.window.is_open()], [["began"], true])
	await ticks(5)
	check_eq(heard.ticked, 5)
	rig.window.close()
	check_events(["began"])
	await ticks(1)
	check_eq([heard.events, rig.window.is_open()], [NO_HIT, false])


func test_opening_or_closing_twice_counts_once():
	add_rig()
	add_ball_at(0.5)
	await close_window()
	await open_window()
	await pulse()
	await close_window()
	check_events(ONE_HIT)


func test_window_opened_and_closed_between_two_steps_still_hits():
	add_rig()
	add_ball_at(0.5)
	await ticks(2)
	rig.window.open()
	await close_window()
	check_events(ONE_HIT)


func test_close_sweeps_the_motion_before_the_call_but_not_after_it():
	add_rig()
	var balls = [0.15, 0.35].map(func(x): return add_ball(Vector3(x, 1, -1)))
	await open_window()
	rig.root.position.x = 0.2
	rig.window.close()
	rig.root.position.x = 0.4
	await ticks(2)
	check_hits([balls[0]])


func test_opening_again_hits_the_same_target_anew():
	add_rig()
	add_ball_at(0.5)
	await pulse()
	await pulse()
	check_events(ONE_HIT + ONE_HIT)


func test_close_in_a_hit_handler_ends_at_once_and_spares_the_next_target():
	var arrow = _add_arrow()
	var boards = [5.2, 5.6].map(_add_board)
	arrow.hit_landed.connect(func(hit): hit.window.close())
	await _fly(arrow)
	check_hits([boards[0]])
	check_events(ONE_HIT)


func test_arrow_at_60_metres_a_second_hits_thin_boards_in_order():
	var arrow = _add_arrow()
	var boards = [5.6, 5.7, 12.55].map(_add_board)
	add_ball(Vector3(0.1, 1, -8))
	await _fly(arrow)
	check_hits(boards)
	check_eq(heard.each("attacker"), [null, null, null])
	check_eq(heard.each("clip_time"), [-1.0, -1.0, -1.0])


func test_arrow_hits_the_near_face_of_a_board():
	var arrow = _add_arrow()
	_add_board(5.6)
	await _fly(arrow)
	var hit = only_hit()
	check_near(hit.position, Vector3(0, 1, -5.59), 0.005)
	check_near(hit.normal, Vector3.BACK, 0.01)
	check_near(hit.direction, Vector3.FORWARD, 0.01)


func test_arrow_that_is_a_rigid_body_hits_at_60_metres_a_second():
	var body = Build.solid(RigidBody3D.new(), Build.sphere(0.01))
	Build.with(body, {gravity_scale = 0, collision_mask = 0, collision_layer = 0})
	body.linear_velocity = Vector3(0, 0, -60)
	_add_arrow(add(body))
	var board = _add_board(5.6)
	await ticks(12)
	check_hits([board])


func test_arrow_spares_the_archer_and_names_him_as_attacker():
	var archer = add_ball(Vector3.UP, 0.4, CharacterBody3D.new())
	var arrow = _add_arrow()
	arrow.wielder = archer
	var board = _add_board(5.6)
	await _fly(arrow)
	check_hits([board])
	check_eq(heard.each("attacker"), [archer])


func test_spike_trap_hurts_at_its_interval_until_it_is_closed():
	var spikes = _add_volume({shape = Build.box(Vector3.ONE), repeat_interval = 0.5})
	var victim = add_ball(Vector3.ZERO, 0.3, CharacterBody3D.new())
	await ticks(2)
	spikes.open()
	await run_for(1.25)
	spikes.close()
	await run_for(1.0)
	check_events(["began", "hit", "hit", "hit", "ended"])
	check_eq(vitals_of(victim).health, 70.0)
	for index in heard.hits.size():
		check_near(heard.hits[index].time - heard.hits[0].time, 0.5 * index, 0.001)


func test_spike_trap_hurts_only_while_the_victim_stands_in_it():
	_add_volume({shape = Build.box(Vector3.ONE), repeat_interval = 0.5, auto_open = true})
	var victim = add_ball(Vector3(2, 0, 0), 0.3, CharacterBody3D.new())
	for step in [Vector3(-2, 0, 0), Vector3(2, 0, 0)]:
		await run_for(0.6)
		Mover.shift(victim, step, 4)
	await run_for(1.5)
	check_hits([victim, victim])


func test_trap_without_an_interval_hurts_once():
	_add_volume({shape = Build.box(Vector3.ONE), auto_open = true})
	var victim = add_ball(Vector3.ZERO)
	await run_for(2.0)
	check_hits([victim])


func test_growing_shockwave_hits_each_target_once_from_the_inside_out():
	for duration in [0.5, 0.001]:
		var wave = _add_volume({shape = Build.sphere(1.0), shape_scale = 0.1, auto_open = true})
		var places = [
			Vector3(0, 0, 4.9), Vector3(-2.5, 0, 0), Vector3(1, 0, 0), Vector3(0, 0, -5.1)
		]
		var balls = places.map(add_ball)
		await ticks(2)
		create_tween().tween_property(wave, "shape_scale", 5.0, duration)
		await run_for(0.7)
		check_hits([balls[2], balls[1], balls[0]], "growing for %s s" % duration)
		await start_over()


func test_trap_that_is_given_an_interval_while_open_hurts_again():
	var trap = _add_volume({shape = Build.box(Vector3.ONE), auto_open = true})
	var victim = add_ball(Vector3.ZERO)
	await run_for(0.3)
	trap.repeat_interval = 0.5
	await run_for(0.4)
	check_hits([victim, victim])


func _add_lone_weapon(weapon, window_properties, parent):
	var window = Build.with(AttackTraceNotify.new(), window_properties)
	heard.watch(weapon).watch(window)
	parent.add_child(Build.with(weapon, {}, [window]))
	return window


func _add_arrow(parent = self):
	var arrow = Build.with(Rig.sword(Vector3.FORWARD * 0.3), {position = Vector3.UP})
	_add_lone_weapon(arrow, {auto_open = true}, parent)
	return arrow


func _add_volume(properties):
	properties.mode = AttackTraceNotify.MODE_VOLUME
	return _add_lone_weapon(MeleeWeapon.new(), properties, self)


func _add_board(distance):
	return add_target(Build.box(Vector3(1, 1, 0.02)), Vector3(0, 1, -distance))


func _fly(arrow):
	await ticks(1)
	Mover.shift(arrow, ARROW_FLIGHT, 20)
	await ticks(22)
