extends FighterCase
## A move's settings, on a body with a player. The files beside it repeat them in other set-ups.


func test_recovery_lock_delays_the_next_attack():
	await begin()
	first_move().recovery_lock_time = 0.2
	tap()
	await run_for(0.75)
	tap()
	await run_for(0.1)
	check_eq([started(), rig.weapon.is_movement_locked()], [[&"swing"], true])
	await run_for(0.15)
	check_eq(started(), [&"swing", &"again"])


func test_links_branch_by_input_and_a_name_starts_its_move():
	await begin()
	first_move().links = ["ender"]
	rig.weapon.moveset.moves.append(
		move(&"last", {name = &"ender", input = &"kick", link_only = true})
	)
	for input in [&"kick", &"light", &"kick", &"again"]:
		tap(input)
		await run_for(0.8)
	check_eq(started(), [&"swing", &"ender", &"again"])


func test_move_filter_opens_a_window_for_one_move_only():
	await begin()
	rig.weapon.moveset = moveset(
		[move(&"swing", {name = &"feint"}), move(&"swing", {name = &"cut"})]
	)
	rig.window.move = &"cut"
	add_ball_at(0.5)
	for input in [&"feint", &"cut"]:
		tap(input)
		await run_for(1.2)
	check_eq(only_hit().move.name, &"cut")


func test_stamina_is_spent_and_a_move_needs_enough():
	await begin()
	Build.with(vitals, {stamina_regen_rate = 0})
	first_move().stamina_cost = 60
	for i in 2:
		tap()
		await run_for(1.2)
	check_eq([started(), vitals.stamina], [[&"swing"], 40.0])


func test_armoured_move_is_hurt_but_goes_on():
	await begin()
	first_move().armored = true
	var ball = add_ball_at(0.6)
	tap()
	await run_for(0.4)
	strike()
	await run_for(0.4)
	check_eq(vitals.health, 90.0)
	check_hits([ball])


func test_speeds_of_move_and_weapon_multiply():
	await begin()
	first_move().speed = 2.0
	rig.weapon.speed_scale = 1.25
	tap()
	await ticks(22)
	check(rig.weapon.is_attacking())
	await ticks(8)
	check_eq(story, [&"swing", &"recovery", &"finished"])


func test_mixer_runs_on_after_a_slow_attack_is_cancelled():
	await begin()
	first_move().speed = 0.5
	tap()
	await run_for(0.6)
	check_near(arm(), -36.0, 4.0)
	rig.weapon.cancel()
	first_move().speed = 1.0
	await run_for(1)
	tap()
	await run_for(0.5)
	check_near(arm(), 0.0, 7.0)


func test_charge_scales_damage_with_the_time_held():
	await begin()
	Build.with(first_move(), {charge_time = 0.5, charge_pose_time = 0.2, charge_damage_scale = 3.0})
	add_ball_at(0.5)
	for held in [0.0, 0.45, 2.0]:
		rig.weapon.start_charge(&"light")
		await run_for(held)
		rig.weapon.release_charge(&"light")
		await run_for(1.2)
	check_eq(heard.hits.size(), 3)
	for index in heard.hits.size():
		check_near(heard.hits[index].damage, [10.0, 20.0, 30.0][index], 2.0)


func test_cancel_window_lets_the_guard_in():
	await begin()
	first_move().windows.append(span(CombatWindow.KIND_CANCEL, 0.2, 0.28))
	tap()
	await ticks(3)
	guard.raise()
	await ticks(5)
	check(not guard.is_raised())
	await ticks(10)
	check(guard.is_raised())
	await run_for(1)
	check_events([])


func test_swing_sound_plays_as_the_window_opens_and_is_then_let_go():
	await begin()
	var sound = _give_sound()
	tap()
	await run_for(0.25)
	check_eq(Sounds.voices(self, sound), [])
	while Sounds.voices(self, sound).is_empty() and rig.weapon.is_attacking():
		await ticks(1)
	check_eq(Sounds.voices(self, sound).size(), 1)
	await ticks(2)
	check_eq(heard.events, ["began"])
	first_move().swing_sound = null
	# Sound plays in real time, and the audio server lets go of it a mix or two after it ends.
	var deadline = Time.get_ticks_msec() + 3000
	while is_instance_id_valid(sound) and Time.get_ticks_msec() < deadline:
		OS.delay_msec(10)
		await ticks(1)
	check(not is_instance_id_valid(sound))


func _give_sound():
	var samples = "ab".repeat(99).to_ascii_buffer()
	first_move().swing_sound = Build.with(AudioStreamWAV.new(), {data = samples})
	return first_move().swing_sound.get_instance_id()
