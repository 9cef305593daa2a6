extends FighterCase
## A fighter's model works as it would without the kit.

const VARIANTS = ["fps144"]

var calls = []


class Clock:
	extends SkeletonModifier3D
	var runs = []
	var seconds = 0.0

	func _process_modification_with_delta(delta):
		runs.append([Engine.get_physics_frames(), Engine.get_process_frames()])
		seconds += delta


func test_every_method_key_of_an_attack_fires_once_in_order():
	var times = [0.0, 0.011, 0.012, 0.35, 0.999, 1.0]
	for setup in [[false, 0.0, 1.0], [false, 1.0, 1.0], [false, 0.0, 7.0], [true, 0.0, 1.0]]:
		with_tree = setup[0]
		var properties = {detail_distance = setup[1], attack_speed_scale = setup[2]}
		await _begin_with_keys("swing", times, properties.merged({hit_stop_time = 0.1}))
		add_ball_at(0.35)
		for swing_count in [1, 2]:
			tap()
			await run_for(1.6)
			check_eq(calls, times, "%s, swing %d" % [setup, swing_count])
			calls.clear()
		await start_over()


func test_a_key_of_a_loop_fires_once_a_round():
	for distance in [0.0, 1.0]:
		await _begin_with_keys("idle", [0.0, 0.5], {detail_distance = distance})
		await run_for(3.0)
		check_eq(calls, [0.0, 0.5, 0.0, 0.5, 0.0, 0.5, 0.0])
		await start_over()


func test_the_keys_of_a_death_fire_once():
	for tree in [false, true]:
		with_tree = tree
		await _begin_with_keys("death", [0.2, 0.5])
		vitals.health = 0
		await run_for(3.0)
		check_eq(calls, [0.2, 0.5], "under a tree: %s" % tree)
		await start_over()


func test_a_modifier_gets_all_the_time_and_runs_at_most_once_a_frame():
	for mode in [0, 1]:
		add_scenery(Vector3(20, 1, 20), Vector3.DOWN * 0.5)
		var knight = add(CrowdCase.FIGHTER.instantiate())
		var skeleton = knight.get_node("Knight/Skeleton3D")
		var clock = Clock.new()
		Build.with(skeleton, {modifier_callback_mode_process = mode}, [clock])
		await ticks(5)
		Build.with(clock, {runs = [], seconds = 0.0})
		var frames = Engine.get_process_frames()
		knight.request("light")
		await ticks(60)
		check_near(clock.seconds, 1.0, 0.02, "callback mode %d" % mode)
		check(clock.runs.size() <= Engine.get_process_frames() - frames + 1, str(clock.runs.size()))
		await start_over()


func test_a_modifier_that_comes_later_gets_its_time_with_or_without_a_clip():
	for idle in [&"idle", &""]:
		add_scenery(Vector3(20, 1, 20), Vector3.DOWN * 0.5)
		var knight = add(CrowdCase.FIGHTER.instantiate())
		await ticks(10)
		knight.idle_animation = idle
		await ticks(10)
		var clock = Clock.new()
		knight.get_node("Knight/Skeleton3D").add_child(clock)
		await ticks(5)
		clock.seconds = 0.0
		await ticks(60)
		check_near(clock.seconds, 1.0, 0.02, "idling as '%s'" % idle)
		await start_over()


func test_a_skeleton_is_updated_once_a_frame_even_when_a_handler_sets_a_bone():
	for sets_a_bone in [false, true]:
		add_scenery(Vector3(20, 1, 20), Vector3.DOWN * 0.5)
		var skeleton = add(CrowdCase.FIGHTER.instantiate()).get_node("Knight/Skeleton3D")
		await ticks(10)
		var updates = []
		skeleton.skeleton_updated.connect(updates.append.bind(1))
		if sets_a_bone:
			skeleton.skeleton_updated.connect(skeleton.set_bone_pose_scale.bind(0, Vector3.ONE))
		var frames = Engine.get_process_frames()
		await ticks(30)
		check_near(updates.size(), Engine.get_process_frames() - frames, 1.0, str(sets_a_bone))
		await start_over()


func test_autoplay_does_not_fight_with_the_attack():
	for tree in [false, true]:
		with_tree = tree
		var made = make_fighter()
		made.player.autoplay = "run"
		made.player.get_animation("run").loop_mode = Animation.LOOP_LINEAR
		await begin({}, made)
		var ball = add_ball_at(0.5)
		tap()
		await ticks(30)
		check_near(arm(), 0.0, 5.0)
		await run_for(1.0)
		check_hits([ball])
		await start_over()


func test_a_model_plays_by_itself_again_once_it_leaves_its_fighter():
	for frees in [false, true]:
		add_scenery(Vector3(20, 1, 20), Vector3.DOWN * 0.5)
		var knight = add(CrowdCase.FIGHTER.instantiate())
		await ticks(10)
		var model = knight.get_node("Knight")
		var player = model.get_node("AnimationPlayer")
		model.owner = null
		knight.get_node("Hand").free()
		model.reparent(self)
		if frees:
			knight.free()
		await ticks(2)
		player.play("attack_1")
		await ticks(15)
		check_eq(player.current_animation, &"attack_1")
		check_near(player.current_animation_position, 0.25, 0.03)
		check(model.get_node("Skeleton3D").is_processing_internal())
		check_eq(player.callback_mode_process, AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_IDLE)
		await start_over()


func test_a_tree_that_is_given_other_states_in_a_fight_still_attacks():
	with_tree = true
	await begin()
	var ball = add_ball_at(0.5)
	rig.tree.tree_root = Trees.machine({rest = "idle", cut = "swing"})
	await ticks(3)
	tap()
	await run_for(1.5)
	var machine = rig.tree.tree_root
	machine.remove_node("cut")
	machine.add_node("slash", Trees.leaf("swing"))
	await ticks(3)
	tap()
	await run_for(1.5)
	check_hits([ball, ball])


func test_a_window_follows_its_clip_to_another_place_in_its_users_tree():
	var made = Rig.of_nodes()
	var tree = made.use_tree(Trees.one_shot("idle", "again"))
	add_rig(made)
	var ball = add_ball_at(0.5)
	await ticks(3)
	tree.tree_root.get_node("Input1").animation = "swing"
	tree.set(Trees.REQUEST, AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE)
	await run_for(1.3)
	tree.tree_root = Trees.machine({rest = "idle", cut = "swing"})
	await ticks(3)
	tree.get(Trees.PLAYBACK).travel("cut")
	await run_for(1.3)
	check_hits([ball, ball])


func note(time):
	calls.append(time)


func _begin_with_keys(clip_name, times, properties = {}):
	var made = make_fighter()
	var clip = made.player.get_animation(clip_name)
	var track = clip.add_track(Animation.TYPE_METHOD)
	clip.track_set_path(track, "..")
	for time in times:
		clip.track_insert_key(track, time, {method = "note", args = [time]})
	calls = []
	await begin(properties, made)
