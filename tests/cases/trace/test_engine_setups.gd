extends TraceCase
## The same hits at any frame rate, with physics interpolation, and with physics on its own thread.

const VARIANTS = ["fps30", "fps144", "threaded", "interpolated"]
const IDLE = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_IDLE
const PHYSICS = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS


func test_player_on_idle_hits_the_same():
	await _check_swings(IDLE, _play)


func test_player_on_physics_hits_the_same():
	await _check_swings(PHYSICS, _play)


func test_tree_on_idle_hits_the_same():
	await _check_swings(IDLE, _fire)


func test_tree_on_physics_hits_the_same():
	await _check_swings(PHYSICS, _fire)


func test_loop_on_idle_hits_once_a_lap():
	_add_rig_on(IDLE)
	rig.attack_clip().loop_mode = Animation.LOOP_LINEAR
	add_ball_at(0.5)
	await swing_until(3.0)
	check_events(ONE_HIT + ONE_HIT + ONE_HIT)


func test_seek_over_a_window_on_idle_hits_nothing():
	_add_rig_on(IDLE)
	add_ball_at(0.5)
	await swing_until(0.2)
	rig.player.seek(0.8)
	await finish_swing()
	check_events([])


func test_running_attacker_on_idle_hits_the_same():
	_add_rig_on(IDLE)
	var run = Vector3.FORWARD * 2
	var ahead = add_ball(Rig.at(0.5) + run / 2)
	add_ball(Rig.at(0.5, 0.7))
	Mover.shift(rig.root, run, 60)
	await swing()
	check_hits([ahead])


func test_dashing_victim_is_hit():
	add_rig()
	var victim = add_ball(Vector3(-1, 1, -1), 0.1, CharacterBody3D.new())
	await open_window()
	Mover.shift(victim, Vector3(2, 0, 0))
	await ticks(4)
	check_hits([victim])


func test_mesh_is_hit_and_a_wall_shields():
	_add_rig_on(IDLE)
	var crate = add_target(Build.box_mesh(Vector3.ONE * 0.2), Rig.at(0.5, 0.7))
	add_wall(1.0)
	add_ball(Rig.at(0.5, 1.3))
	await swing(4.0)
	check_hits([crate])


func test_volume_that_grows_in_one_tick_hits_at_its_new_size():
	add_rig()
	Build.with(rig.window, {mode = AttackTraceNotify.MODE_VOLUME, shape = Build.sphere(1.0)})
	var crate = add_target(Build.box_mesh(Vector3.ONE), Vector3(3, 0, 0))
	await open_window()
	rig.window.shape_scale = 3.0
	await ticks(1)
	check_hits([crate])


func test_window_opened_and_closed_from_an_idle_frame_hits():
	add_rig()
	rig.window.mode = AttackTraceNotify.MODE_CONE
	add_ball_at(0.5)
	await ticks(2)
	await get_tree().process_frame
	rig.window.open()
	await close_window()
	check_events(ONE_HIT)


func _add_rig_on(clock, made = Rig.of_bones()):
	made.player.callback_mode_process = clock
	add_rig(made)


func _play(speed):
	rig.player.play("swing", -1, speed)


func _fire(speed):
	rig.use_tree(Trees.over(AnimationNodeTimeScale.new(), [Trees.one_shot("idle", "swing")]))
	rig.tree["parameters/Top/scale"] = speed
	rig.tree["parameters/Input0/Top/request"] = AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE


func _check_swings(clock, start):
	for make in [Rig.of_nodes, Rig.of_bones]:
		for speed in [1.0, 8.0]:
			_add_rig_on(clock, make.call())
			var crossed = [add_ball_at(0.285), add_ball(Rig.at(0.5, 1.565)), add_ball_at(0.715)]
			[Rig.at(0.265), Rig.at(0.55, 1.595), Rig.at(0.735)].map(add_ball)
			start.call(speed)
			await finish_swing(speed)
			var label = "%s at speed %s" % [make.get_method(), speed]
			check_hits(crossed, label)
			check_events(["began", "hit", "hit", "hit", "ended"], label)
			await start_over()
