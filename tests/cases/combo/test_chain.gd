extends FighterCase
## The rules of a combo, on a body with a player. The files beside it repeat them in other set-ups.


func test_one_press_plays_the_attack_and_its_recovery():
	await begin()
	var ball = add_ball_at(0.5)
	tap()
	await run_for(0.6)
	check_eq([story, shown(), rig.weapon.is_movement_locked()], [[&"swing"], &"swing", true])
	await run_for(0.25)
	check_eq([story, rig.weapon.is_movement_locked()], [[&"swing", &"recovery"], false])
	await run_for(0.3)
	check_eq(story, [&"swing", &"recovery", &"finished"])
	check_hits([ball])
	check_eq(only_hit().move, first_move())


func test_presses_in_the_attack_phase_count_once_and_skip_the_recovery():
	await begin()
	for i in 5:
		tap()
		await ticks(6)
	await run_for(0.15)
	check_eq(story, [&"swing"])
	await run_for(0.2)
	check_eq([story, shown()], [[&"swing", &"finished", &"again"], &"again"])
	await run_for(2)
	check_eq(started(), [&"swing", &"again"])


func test_holding_the_button_is_one_press():
	await begin()
	rig.weapon.start_charge(&"light")
	await run_for(2.5)
	check_eq(started(), [&"swing"])


func test_press_in_the_recovery_starts_the_next_attack_at_once():
	await begin()
	tap()
	await run_for(0.85)
	tap()
	await ticks(1)
	check_eq(started(), [&"swing", &"again"])


func test_chain_starts_over_after_a_recovery_and_wraps_after_its_last():
	await begin()
	var ball = add_ball_at(0.5)
	tap()
	await run_for(1.2)
	for i in 4:
		tap()
		await run_for(0.85)
	check_eq(started(), [&"swing", &"swing", &"again", &"last", &"swing"])
	check_hits([ball, ball, ball, ball, ball])


func test_held_direction_skips_the_recovery_and_resets_the_chain():
	await begin()
	tap()
	await ticks(2)
	walk(Vector3.FORWARD)
	await run_for(0.8)
	check_eq(story, [&"swing", &"finished"])
	tap()
	await ticks(2)
	check_eq(started(), [&"swing", &"swing"])


func test_moving_in_the_recovery_ends_it():
	await begin()
	tap()
	await run_for(0.8)
	walk(Vector3.FORWARD)
	await ticks(1)
	check_eq(story, [&"swing", &"recovery", &"finished"])


func test_stagger_ends_the_chain_and_the_blow():
	await begin()
	add_ball_at(0.6)
	tap()
	await run_for(0.4)
	tap()
	strike()
	await run_for(0.6)
	check_eq([story, rig.weapon.is_movement_locked()], [[&"swing", &"finished"], false])
	check_events(NO_HIT)
	tap()
	await ticks(2)
	check_eq(started(), [&"swing", &"swing"])


func test_putting_the_weapon_away_ends_the_chain_and_frees_movement():
	await begin()
	add_ball_at(0.6)
	var locks = []
	rig.weapon.movement_lock_changed.connect(locks.append)
	tap()
	await run_for(0.4)
	if with_body:
		body.weapon = null
	else:
		rig.weapon.enabled = false
	await ticks(2)
	check_eq([story, locks], [[&"swing", &"finished"], [true, false]])
	await run_for(0.5)
	check_events(NO_HIT)


func test_cancel_ends_the_attack_and_hits_nothing_more():
	await begin()
	add_ball_at(0.6)
	tap()
	await run_for(0.4)
	rig.weapon.cancel()
	await run_for(0.5)
	check_eq(story, [&"swing", &"finished"])
	check_events(NO_HIT)


func test_repeated_clip_starts_hits_and_ends_once_each_looping_or_not():
	for loop_mode in [Animation.LOOP_NONE, Animation.LOOP_LINEAR]:
		await begin()
		rig.attack_clip().loop_mode = loop_mode
		rig.weapon.moveset = moveset([move(&"swing")])
		add_ball_at(0.5)
		for i in 3:
			tap()
			await run_for(0.6)
		await run_for(2.5)
		check_eq([story.count(&"swing"), story.count(&"finished")], [3, 3], str(loop_mode))
		check_events(ONE_HIT + ONE_HIT + ONE_HIT, str(loop_mode))
		await start_over()


func test_attack_phase_longer_than_its_clip_ends_with_the_clip():
	await begin()
	first_move().attack_duration = 5.0
	tap()
	await run_for(1.2)
	check_eq(story, [&"swing", &"finished"])


func test_two_blades_share_one_chain():
	await begin()
	var second = Build.with(Rig.sword(), {moveset = rig.weapon.moveset})
	second.attack_started.connect(func(started_move): story.append(started_move.animation))
	body.get_node("Arm").add_child(second)
	await ticks(2)
	rig.weapon.attack()
	await run_for(0.8)
	second.attack()
	await ticks(2)
	check_eq(started(), [&"swing", &"again"])


func test_fighters_that_share_resources_keep_their_own_state():
	await begin()
	var other = make_fighter({position = Vector3(9, 0, 0)})
	other.weapon.moveset = rig.weapon.moveset
	if with_tree:
		other.tree.tree_root = rig.tree.tree_root
	add(other.root)
	var before = var_to_str(rig.weapon.moveset)
	var others = []
	other.weapon.attack_started.connect(func(it): others.append(it.animation))
	tap()
	await run_for(0.8)
	tap()
	other.weapon.attack()
	await ticks(5)
	check_eq([started(), shown(), others], [[&"swing", &"again"], &"again", [&"swing"]])
	check_eq(var_to_str(rig.weapon.moveset), before)


func test_fighter_is_free_soon_after_a_minute_of_mashing():
	await begin()
	var dice = Build.with(RandomNumberGenerator.new(), {seed = 7})
	var inputs = [&"light", &"heavy", &"dodge", &"guard", &"jump", &"next_weapon", &"last"]
	for i in 600:
		tap(inputs[dice.randi() % inputs.size()])
		walk(Vector3.RIGHT * dice.randi_range(-1, 1))
		if dice.randf() < 0.05:
			strike({damage = dice.randi_range(0, 40)})
			vitals.revive()
		await ticks(dice.randi_range(0, 12))
	walk(Vector3.ZERO)
	await run_for(2)
	check(not (rig.weapon.is_attacking() or rig.weapon.is_movement_locked() or guard.is_raised()))
	check_eq(story.count(&"finished"), started().size())
	check(started().size() > 20)
