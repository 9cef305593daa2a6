extends TraceCase
## Whatever interrupts a clip ends its window once, and nothing is hit afterwards.
##
## Each swing is cut at 0.5 s, between two balls. The way to the idle pose leads through the second.

const FADES = [0.0, 0.2]


func test_playing_another_clip_ends_the_window():
	for fade in FADES:
		await _check_player_cut(func(): rig.player.play("idle", fade))


func test_stop_ends_the_window():
	for keep_state in [false, true]:
		await _check_player_cut(func(): rig.player.stop(keep_state))


func test_deactivating_the_player_ends_the_window():
	await _check_player_cut(func(): rig.player.active = false)


func test_freeing_the_player_ends_the_window():
	await _check_player_cut(func(): rig.player.queue_free())


func test_death_of_the_attacker_ends_the_window():
	await _check_player_cut(_kill_the_attacker)


func test_attacker_leaving_the_tree_ends_the_window():
	await _check_player_cut(func(): remove_child(rig.root))


func test_freeing_the_attacker_ends_the_window():
	await _check_player_cut(func(): rig.root.queue_free())


func test_disabling_the_weapon_ends_the_window():
	await _check_player_cut(func(): rig.weapon.enabled = false)


func test_travel_ends_the_window():
	for fade in FADES:
		add_rig()
		rig.use_tree(Trees.machine({Attack = "swing", Idle = "idle"}, fade))
		await _check_cut(func(): rig.tree[Trees.PLAYBACK].travel("Idle"))


func test_travel_out_of_a_nested_state_machine_ends_the_window():
	add_rig()
	rig.use_tree(Trees.machine({Fight = Trees.machine({Attack = "swing"}), Idle = "idle"}, 0.2))
	await _check_cut(func(): rig.tree[Trees.PLAYBACK].travel("Idle"))


func test_aborting_a_one_shot_ends_the_window():
	await _check_one_shot_cut(AnimationNodeOneShot.ONE_SHOT_REQUEST_ABORT)


func test_fading_out_a_one_shot_ends_the_window():
	await _check_one_shot_cut(AnimationNodeOneShot.ONE_SHOT_REQUEST_FADE_OUT)


func test_attack_that_resumes_after_a_covering_one_shot_hits_only_new_targets():
	add_rig()
	rig.use_tree(Trees.one_shot("swing", "idle"))
	var balls = [add_ball_at(0.4), add_ball_at(0.6), add_ball(Rig.at(0.5), 0.3)]
	await run_for(0.5)
	rig.tree[Trees.REQUEST] = AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE
	await run_for(0.9)
	check_events(["began", "hit", "hit", "ended"], "while it is covered")
	await run_for(1.0)
	check_hit_set(balls)


func test_switching_a_transition_ends_the_window():
	for fade in FADES:
		add_rig()
		rig.use_tree(Trees.transition({attack = "swing", idle = "idle"}, fade))
		rig.tree[Trees.SWITCH] = "attack"
		await _check_cut(func(): rig.tree[Trees.SWITCH] = "idle")


func test_deactivating_the_tree_ends_the_window():
	add_rig()
	rig.use_tree(Trees.leaf("swing"))
	await _check_cut(func(): rig.tree.active = false)


func test_restarting_the_clip_ends_the_window_and_opens_it_anew():
	add_rig()
	add_ball_at(0.4)
	await swing_until(0.5)
	rig.player.stop()
	await swing()
	check_events(ONE_HIT + ONE_HIT)


func test_firing_a_one_shot_again_ends_the_window_and_opens_it_anew():
	add_rig()
	add_ball_at(0.4)
	rig.use_tree(Trees.one_shot("idle", "swing"))
	for duration in [0.5, 1.1]:
		rig.tree[Trees.REQUEST] = AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE
		await run_for(duration)
	check_events(ONE_HIT + ONE_HIT)


func test_dead_attacker_opens_no_window_until_revived():
	add_rig()
	Build.alive(rig.root)
	add_ball_at(0.5)
	_kill_the_attacker()
	await swing()
	await pulse()
	check_events([])
	vitals_of(rig.root).revive()
	await swing()
	check_events(ONE_HIT)


func _kill_the_attacker():
	Build.with(CombatHit.new(), {damage = 1000}).deliver(rig.root)


func _check_player_cut(cut):
	add_rig()
	Build.alive(rig.root)
	rig.player.play("swing")
	await _check_cut(cut)


func _check_one_shot_cut(request):
	add_rig()
	rig.use_tree(Trees.one_shot("idle", "swing", {fadeout_time = 0.2}))
	rig.tree[Trees.REQUEST] = AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE
	await _check_cut(func(): rig.tree[Trees.REQUEST] = request)


func _check_cut(cut):
	var balls = [0.4, 0.6].map(add_ball_at)
	await run_for(0.5)
	check_events(["began", "hit"], "before the cut")
	cut.call()
	await ticks(3)
	check_events(ONE_HIT, "just after the cut")
	await run_for(1.0)
	check_events(ONE_HIT, "long after the cut")
	check_hits([balls[0]])
	if is_instance_valid(rig.root):
		rig.root.free()
	await start_over()
