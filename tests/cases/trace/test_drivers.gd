extends TraceCase
## However the game plays an attack, the same targets are hit.
##
## Targets are placed by seeking the engine's player. The tests of imported rigs inherit these.

const MANUAL = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
const SAMPLES = 200

var _crossed = []


func test_attack_hits_under_a_player():
	if await _set_up():
		rig.player.play(rig.attack)
		await _check_swing()


func test_attack_hits_under_a_fast_player_at_10_ticks_a_second():
	set_tick_rate(10)
	if await _set_up():
		rig.player.play(rig.attack, -1, 4.0)
		await _check_swing(4.0)


func test_attack_hits_when_played_backwards():
	if await _set_up():
		rig.player.play_backwards(rig.attack)
		await _check_swing()


func test_attack_hits_when_queued():
	if await _set_up():
		var idle = rig.player.get_animation(rig.idle)
		rig.player.play_section(rig.idle, idle.length - 0.1, idle.length)
		rig.player.queue(rig.attack)
		await run_for(0.2)
		await _check_swing()


func test_attack_hits_under_a_manual_player():
	if await _set_up():
		rig.player.play(rig.attack)
		await _check_advanced_by_hand(rig.player)


func test_attack_hits_under_a_manual_tree():
	if await _set_up():
		await _check_advanced_by_hand(rig.use_tree(Trees.leaf(rig.attack)))


func test_attack_hits_in_a_state_machine():
	if await _set_up():
		await _idle_in(Trees.machine({Idle = rig.idle, Attack = rig.attack}, 0.05))
		rig.tree[Trees.PLAYBACK].travel("Attack")
		await _check_swing()


func test_attack_hits_in_a_nested_state_machine():
	if await _set_up():
		var fight = Trees.machine({Ready = rig.idle, Attack = rig.attack})
		await _idle_in(Trees.machine({Idle = rig.idle, Fight = fight}))
		rig.tree[Trees.PLAYBACK].travel("Fight")
		await ticks(3)
		rig.tree["parameters/Fight/playback"].travel("Attack")
		await _check_swing()


func test_attack_hits_in_a_1d_blend_space():
	if await _set_up():
		var space = Trees.space(AnimationNodeBlendSpace1D.new(), {0: rig.idle, 1: rig.attack})
		rig.use_tree(space)["parameters/blend_position"] = 1.0
		await _check_swing()


func test_attack_hits_in_a_2d_blend_space():
	if await _set_up():
		var points = {Vector2.LEFT: rig.idle, Vector2.RIGHT: rig.idle, Vector2.UP: rig.attack}
		rig.use_tree(Trees.space(AnimationNodeBlendSpace2D.new(), points))
		rig.tree["parameters/blend_position"] = Vector2.UP
		await _check_swing()


func test_attack_hits_in_a_one_shot():
	if await _set_up():
		var fades = {fadein_time = 0.05, fadeout_time = 0.05}
		await _idle_in(Trees.one_shot(rig.idle, rig.attack, fades))
		rig.tree[Trees.REQUEST] = AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE
		await _check_swing()


func test_attack_hits_in_a_transition():
	if await _set_up():
		rig.use_tree(Trees.transition({idle = rig.idle, attack = rig.attack}, 0.05))
		rig.tree[Trees.SWITCH] = "idle"
		await ticks(5)
		rig.tree[Trees.SWITCH] = "attack"
		await _check_swing()


func test_attack_hits_under_a_time_scale():
	for speed in [0.5, 6.0]:
		if await _set_up():
			rig.use_tree(Trees.over(AnimationNodeTimeScale.new(), [rig.attack]))
			rig.tree["parameters/Top/scale"] = speed
			await _check_swing(speed)
			await start_over()


func test_attack_hits_under_a_time_scale_inside_a_state():
	if await _set_up():
		var scaled = Trees.over(AnimationNodeTimeScale.new(), [rig.attack])
		await _idle_in(Trees.machine({Idle = rig.idle, Attack = scaled}))
		rig.tree["parameters/Attack/Top/scale"] = 3.0
		rig.tree[Trees.PLAYBACK].travel("Attack")
		await _check_swing(3.0)


func test_attack_hits_in_a_leaf_that_plays_backward():
	if await _set_up():
		rig.use_tree(
			Trees.leaf(rig.attack, {play_mode = AnimationNodeAnimation.PLAY_MODE_BACKWARD})
		)
		await _check_swing()


func test_attack_hits_in_a_leaf_on_a_stretched_timeline():
	for speed in [0.5, 3.0]:
		if await _set_up():
			var leaf = Trees.leaf(
				rig.attack, {use_custom_timeline = true, stretch_time_scale = true}
			)
			leaf.timeline_length = rig.attack_clip().length / speed
			rig.use_tree(leaf)
			await _check_swing(speed)
			await start_over()


## The rig to test, or null if it is not available.
func _make_rig():
	var made = Rig.of_bones()
	made.set_window(0.2, 0.6)
	return made


## Adds the rig, five balls on its blade's path and one just out of reach.
func _set_up():
	var survey = _make_rig()
	if survey == null:
		return false
	var tips = await _survey(survey)
	_crossed = [4, 50, 100, 150, SAMPLES - 4].map(func(index): return add_ball(tips[index]))
	var farthest = tips.reduce(func(a, b): return a if a.length() > b.length() else b)
	add_ball(farthest + farthest.normalized() * (BALL_RADIUS + Rig.BLADE_RADIUS + 0.02))
	add_rig(_make_rig())
	return true


## Where the tip is at evenly spaced times of the window. Uses up `survey`.
func _survey(survey):
	var span = Vector2(survey.window.start_time, survey.window.end_time)
	var tip = survey.weapon.blade_tip.position
	survey.weapon.free()
	add(survey.root)
	survey.player.play(survey.attack)
	var tips = []
	for index in SAMPLES + 1:
		survey.player.seek(lerpf(span.x, span.y, float(index) / SAMPLES), true)
		if survey.hand is BoneAttachment3D:
			survey.hand.on_skeleton_update()
		tips.append(survey.hand.global_transform * tip)
	await start_over()
	return tips


func _idle_in(tree_root):
	rig.use_tree(tree_root)
	await ticks(5)
	check_events([], "while idle")


func _check_advanced_by_hand(mixer):
	mixer.callback_mode_process = MANUAL
	mixer.advance(0.0)
	for step in 7:
		await ticks(2)
		mixer.advance(rig.attack_clip().length / 7)
	await _check_swing(INF)


func _check_swing(speed = 1.0):
	await finish_swing(speed)
	check_hit_set(_crossed, "speed %s" % speed)
	check_eq(heard.events.filter(func(event): return event != "hit"), NO_HIT)
