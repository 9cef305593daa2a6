extends AuthoringCase


func test_own_knight_walks_and_hurts_a_dummy():
	var made = await _check_fighter(OWN_KNIGHT, {idle = "idle", run = "run", guard = "guard"})
	check_eq(clips_of(made).slice(0, 4), [&"attack_1", &"attack_2", &"attack_3", &"attack_heavy"])


func test_a_made_player_is_framed_as_the_ready_one():
	var made = CombatAuthoring.make_fighter(load(OWN_KNIGHT)).fighter
	var ready_made = load("res://addons/melee_kit/scenes/player.tscn").instantiate()
	var camera = made.get_node("Camera")
	var wanted = ready_made.get_node("Camera")
	check_near(camera.pitch, wanted.pitch, 0.001)
	check_near(
		camera.shoulder_offset, wanted.shoulder_offset * camera.distance / wanted.distance, 0.01
	)
	made.free()
	ready_made.free()


func test_kaykit_knight_walks_and_hurts_a_dummy():
	var clips = {run = "Running_A", fall = "Jump_Idle", guard = "Blocking", guard_hit = "Block_Hit"}
	var made = await _check_fighter(ImportedRigs.KNIGHT, clips)
	if made != null:
		check(made.find_child("1H_Sword").visible and not made.find_child("2H_Sword").visible)
		check(made.get_node("Camera").height > 2.0, "the camera looks over a tall model")
		check_near(weapon_of(made).blade_tip.position.y, 1.41, 0.05, "the sword's length")


func test_kaykit_knight_changes_hands_and_puts_away_what_was_in_the_wrong_one():
	var model = load_rig(ImportedRigs.KNIGHT)
	if model == null:
		return
	var made = CombatAuthoring.make_fighter_with(load(model.scene_file_path), {hand = "left"})
	model.free()
	var fighter = await add_saved(made)
	var names = ["1H_Sword_Offhand", "1H_Sword", "2H_Sword", "Badge_Shield"]
	check_eq(names.filter(func(it): return fighter.find_child(it).visible), ["1H_Sword_Offhand"])
	check('"1H_Sword_Offhand" in its left hand' in "".join(made.guessed), str(made.guessed))
	await check_moves_land(fighter, made.dummy)


func test_mannequin_walks_and_hurts_a_dummy():
	await _check_fighter(
		ImportedRigs.MANNEQUIN, {run = "Jog_Fwd", dodge = "Roll", death = "Death01"}
	)


func test_rig_without_a_skeleton_walks_and_hurts_a_dummy():
	await _check_fighter(ImportedRigs.BLOCKY, {idle = "idle", walk = "walk", death = "die"})


func test_a_model_is_turned_and_scaled_to_stand_facing_forward():
	for turn in [0.0, PI / 2, PI]:
		var model = Build.with(Node3D.new(), {}, [load(OWN_KNIGHT).instantiate()])
		Build.with(model.get_child(0), {owner = model, scale = Vector3.ONE * 100})
		model.get_child(0).rotation.y = turn
		var fighter = add(CombatAuthoring.make_fighter(Models.packed(model)).fighter)
		var inner = fighter.get_node("Model").get_child(0)
		check_near(inner.global_basis.z.normalized(), Vector3.FORWARD, 0.001)
		check_near(fighter.get_node("Shape").shape.height, 1.8, 0.01)
		await start_over()


func test_a_model_with_nothing_to_go_by_makes_no_fighter_and_says_why():
	var made = CombatAuthoring.make_fighter(Models.packed(Node3D.new()))
	check_eq(made.fighter, null)
	check("no mesh and no skeleton" in made.missing[0], made.missing[0])
	for scene in [null, PackedScene.new(), Models.packed(Control.new())]:
		check_eq(CombatAuthoring.make_fighter(scene).fighter, null)


func test_suggested_windows_are_the_authored_strikes():
	var strikes = {attack_1 = 0.3, attack_2 = 0.25, attack_heavy = 0.65, attack_counter = 0.2}
	var weapon = weapon_of(add_knight())
	for clip in strikes:
		var windows = CombatAuthoring.suggest_windows(weapon, clip)
		check_eq(windows.size(), 1, clip)
		check_near(windows[0].x, strikes[clip], 0.06, clip)
		check(windows[0].y > strikes[clip] + 0.075 and windows[0].y < strikes[clip] + 0.2, clip)


func test_sampled_blade_is_where_the_clip_poses_it():
	var knight = add_knight()
	var weapon = weapon_of(knight)
	knight.auto_move = false
	knight.perform("attack_1")
	await ticks(22)
	var blade = CombatAuthoring._sample_blade(weapon, "attack_1", knight.get_action_time(), 1.0, 2)
	check_near(knight.to_global(blade[0]), weapon.blade_base.global_position, 0.002)
	check_near(knight.to_global(blade[1]), weapon.blade_tip.global_position, 0.002)


## Saves the fighter as a user would, loads it again and plays it.
func _check_fighter(path, clips):
	var made = make(path, CombatAuthoring.ROLE_PLAYER)
	if made == null:
		return null
	var fighter = await add_saved(made)
	for role in clips:
		check_eq(fighter.get(role + "_animation"), StringName(clips[role]))
	fighter.move_intent = Vector3.FORWARD
	await run_for(0.5)
	fighter.move_intent = Vector3.ZERO
	check(fighter.position.z < -1.5, "it walked")
	await run_for(0.5)
	await check_moves_land(fighter, made.dummy)
	return fighter
