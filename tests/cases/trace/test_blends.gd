extends TraceCase
## Of clips that play together only one opens windows, and the visible blade is the one that hits.

const FIRE = AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE


func test_clip_fading_out_of_a_player_opens_nothing():
	var next = _add_rig_with_two_attacks()
	rig.player.play("swing")
	await _check_fade(next, func(): rig.player.play("again", 0.3))


func test_state_fading_out_opens_nothing():
	var next = _add_rig_with_two_attacks()
	rig.use_tree(Trees.machine({First = "swing", Next = "again"}, 0.3))
	await _check_fade(next, func(): rig.tree[Trees.PLAYBACK].travel("Next"))


func test_input_fading_out_of_a_transition_opens_nothing():
	var next = _add_rig_with_two_attacks()
	rig.use_tree(Trees.transition({first = "swing", next = "again"}, 0.3))
	rig.tree[Trees.SWITCH] = "first"
	await _check_fade(next, func(): rig.tree[Trees.SWITCH] = "next")


func test_one_clip_in_two_cross_fading_states_hits_once():
	add_rig()
	add_ball_at(0.5)
	rig.use_tree(Trees.machine({First = "swing", Next = "swing"}, 0.3))
	await run_for(0.25)
	rig.tree[Trees.PLAYBACK].travel("Next")
	await finish_swing()
	check_events(ONE_HIT)


func test_heavier_attack_of_a_blend_2_hits():
	var root = Trees.over(AnimationNodeBlend2.new(), ["swing", "again"])
	await _check_heavier(root, "parameters/Top/blend_amount", 0.4, 0.6)


func test_heavier_attack_of_a_blend_3_hits():
	var root = Trees.over(AnimationNodeBlend3.new(), ["swing", "again", "idle"])
	await _check_heavier(root, "parameters/Top/blend_amount", -0.6, -0.4)


func test_heavier_attack_of_a_1d_blend_space_hits():
	var root = Trees.space(AnimationNodeBlendSpace1D.new(), {-1: "idle", 0: "swing", 1: "again"})
	await _check_heavier(root, "parameters/blend_position", 0.4, 0.6)


func test_heavier_attack_of_a_2d_blend_space_hits():
	var points = {Vector2.LEFT: "swing", Vector2.RIGHT: "again", Vector2.UP: "idle"}
	var root = Trees.space(AnimationNodeBlendSpace2D.new(), points)
	await _check_heavier(root, "parameters/blend_position", Vector2(-0.2, 0), Vector2(0.2, 0))


func test_two_attacks_of_equal_weight_hit_once():
	_add_rig_with_two_attacks()
	rig.use_tree(Trees.over(AnimationNodeBlend2.new(), ["swing", "again"]))
	rig.tree["parameters/Top/blend_amount"] = 0.5
	await finish_swing()
	check_eq(heard.hits.size(), 1)


func test_blended_blade_hits_where_it_is_seen():
	add_rig()
	rig.use_tree(Trees.over(AnimationNodeBlend2.new(), ["swing", "idle"]))
	rig.tree["parameters/Top/blend_amount"] = 0.25
	# A quarter of the way to the idle's 90° turns the window's -36°..36° into -4.5°..49.5°.
	add_ball(Rig.at_bearing(-25))
	var seen = add_ball(Rig.at_bearing(48))
	await finish_swing()
	check_hits([seen])


func test_attack_in_an_upper_body_one_shot_hits_where_the_base_clip_holds_the_hips():
	_add_crouching_rig(AnimationNodeOneShot.new())
	rig.tree[Trees.REQUEST] = FIRE
	await _check_crouched_swing()


func test_attack_in_an_upper_body_blend_hits_where_the_base_clip_holds_the_hips():
	_add_crouching_rig(AnimationNodeBlend2.new())
	rig.tree["parameters/Top/blend_amount"] = 1.0
	await _check_crouched_swing()


func test_one_shot_on_the_legs_leaves_the_attack_beneath_it_running():
	add_rig(Rig.of_bones())
	var legs = Build.with(AnimationNodeOneShot.new(), {filter_enabled = true})
	legs.set_filter_path("Armature/Skeleton:Hips", true)
	rig.use_tree(Trees.over(legs, ["swing", "idle"]))
	add_ball_at(0.6)
	await run_for(0.4)
	rig.tree[Trees.REQUEST] = FIRE
	await finish_swing()
	check_events(ONE_HIT)


func test_rigs_that_share_a_tree_resource_keep_their_own_windows():
	var shared = Trees.one_shot("idle", "swing")
	for x in [5.0, 0.0]:
		add_rig()
		rig.root.position.x = x
		rig.use_tree(shared)
	add_ball(Rig.at(0.5) + Vector3(5, 0, 0))
	var ball = add_ball_at(0.5)
	rig.tree[Trees.REQUEST] = FIRE
	await finish_swing()
	check_events(ONE_HIT)
	check_hits([ball])


## Returns the window of the second attack.
func _add_rig_with_two_attacks():
	add_rig()
	add_ball_at(0.5)
	return rig.add_window({animation = &"again", start_time = 0.3, end_time = 0.7})


func _check_fade(next, fade):
	await run_for(0.25)
	fade.call()
	await finish_swing()
	check_eq(heard.each("window"), [next])
	check_events(["hit"], "the first window stays shut")


func _check_heavier(root, parameter, mostly_swing, mostly_again):
	for value in [mostly_swing, mostly_again]:
		var again = _add_rig_with_two_attacks()
		rig.use_tree(root)[parameter] = value
		await finish_swing()
		check_eq(heard.each("window"), [rig.window if value == mostly_swing else again])
		await start_over()


## The idle crouches by 0.4 m and the attack does not, but `top` takes only the arm from the attack.
func _add_crouching_rig(top):
	add_rig(Rig.of_bones())
	var hips = "Armature/Skeleton:Hips"
	Tracks.move(rig.player.get_animation("idle"), hips, {0.0: Vector3(0, 0.1, 0)})
	Tracks.move(rig.attack_clip(), hips, {0.0: Vector3(0, 0.5, 0)})
	top.filter_enabled = true
	top.set_filter_path(rig.arm_track, true)
	rig.use_tree(Trees.over(top, ["idle", "swing"]))


func _check_crouched_swing():
	add_ball_at(0.5)
	var low = add_ball(Rig.at(0.5) + Vector3.DOWN * 0.4)
	await finish_swing()
	check_hits([low])
