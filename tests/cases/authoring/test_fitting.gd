extends AuthoringCase
## Humanoids that take their clips from the move library.

const STYLES = ["sword", "shield", "greatsword", "spear", "daggers", "fists"]


func test_a_model_with_no_clips_lands_every_move_of_every_style_with_either_hand():
	for style in STYLES:
		for hand in ["right", "left"]:
			var choices = {style = style, hand = hand}
			var made = CombatAuthoring.make_fighter_with(load(Models.FIGURE), choices)
			check_eq([made.missing, made.style, made.hand], [PackedStringArray(), style, hand])
			var fighter = await add_saved(made)
			check_eq(clips_of(fighter).size(), 6, str(choices))
			if style != "fists":
				check_eq(weapon_of(fighter).get_parent().bone_name, hand.capitalize() + "Hand")
			await check_moves_land(fighter, made.dummy)
			await start_over()


func test_planted_feet_stay_still_in_every_gait_at_any_size():
	for row in [[1.0, "right"], [0.5, "left"], [2.7, "right"]]:
		var made = CombatAuthoring.make_fighter_with(Models.figure(row[0]), {hand = row[1]})
		var fighter = await add_saved(made)
		for way in [Vector3.FORWARD, Vector3.FORWARD * 0.3]:
			check_near(await slide_of(fighter, "LeftToes", way), 0.0, 0.2, str(row, way))
		fighter.aim_target = add(Build.with(Node3D.new(), {position = Vector3.FORWARD * 9000}))
		for way in [Vector3.FORWARD, Vector3.BACK, Vector3.LEFT, Vector3.RIGHT]:
			check_near(await slide_of(fighter, "LeftToes", way), 0.0, 0.2, str(row, way, "aimed"))
		await start_over()


func test_one_that_punches_with_its_left_hand_hurts_with_that():
	var made = CombatAuthoring.make_fighter(Models.figure_with({Punch = "fists_light_1"}))
	var fighter = await add_saved(made)
	check_eq([clips_of(fighter)[0], made.style], [&"Punch", "fists"])
	check_eq(weapon_of(fighter).get_parent().bone_name, "LeftHand")
	await check_moves_land(fighter, made.dummy)


func test_its_own_clips_come_first_and_the_library_fills_the_rest():
	var own = {Walk = "walk", Dying = "death", Slash = "sword_light_1", Wave = "hit"}
	var made = CombatAuthoring.make_fighter(Models.figure_with(own))
	var fighter = await add_saved(made)
	check_eq([fighter.walk_animation, fighter.death_animation], [&"Walk", &"Dying"])
	check_eq(
		[fighter.run_animation, fighter.hit_animation], [&"fitted/sword_run", &"fitted/sword_hit"]
	)
	check_eq(clips_of(fighter).slice(0, 2), [&"Slash", &"fitted/sword_heavy"])
	check_near(fighter.clip_speed_walk, 1.5, 0.1)
	var run = fighter.find_child("AnimationPlayer").get_animation(fighter.run_animation)
	check(run.find_track(^"%GeneralSkeleton:Hips", Animation.TYPE_POSITION_3D) >= 0, "they blend")


func test_a_model_inside_a_scene_of_the_users_keeps_its_fitted_clips_when_saved():
	var scene = Models.packed(Build.with(Node3D.new(), {}, [load(OWN_KNIGHT).instantiate()]))
	var made = CombatAuthoring.make_fighter_with(scene, {clips = {idle = ""}})
	var fighter = await add_saved(made)
	check(fighter.find_child("AnimationPlayer").has_animation(fighter.idle_animation))
	check(fighter.idle_animation.begins_with("fitted/"))


func test_a_clip_that_is_held_in_place_moves_no_part_in_the_other_clips():
	var model = Rig.of_nodes()
	model.weapon.free()
	model.hand.position = Vector3.BACK
	var meshes = [model.hand, model.root.get_node("Arm")]
	meshes.map(func(it): it.add_child(Build.with(MeshInstance3D.new(), {mesh = BoxMesh.new()})))
	var library = model.player.get_animation_library("")
	library.rename_animation("swing", "attack")
	var walk = Animation.new()
	walk.track_set_path(walk.add_track(Animation.TYPE_POSITION_3D), "Arm")
	walk.position_track_insert_key(0, 0.0, Vector3.UP)
	walk.position_track_insert_key(0, 1.0, Vector3.UP + Vector3.BACK * 2)
	library.add_animation("walk", walk)
	model.root.find_children("*", "", true, false).map(func(it): it.owner = model.root)
	var fighter = await add_saved(CombatAuthoring.make_fighter(Models.packed(model.root)))
	check_eq(fighter.walk_animation, &"fitted/walk")
	check_near(fighter.find_child("Arm").position, Vector3.UP, 0.001)


func test_with_no_hand_bone_the_sword_is_at_the_end_of_the_arm():
	var made = CombatAuthoring.make_fighter(Models.of_boxes(Models.HANDLESS))
	var fighter = await add_saved(made)
	var from_elbow = weapon_of(fighter).global_position.distance_to(place_of(fighter, "LowerArm.R"))
	check_near(from_elbow, 0.35, 0.06)
	await check_moves_land(fighter, made.dummy)


func test_the_body_the_camera_and_the_dummy_follow_the_models_size():
	for height in [0.6, 4.8]:
		var made = CombatAuthoring.make_fighter(Models.figure(height / 1.8))
		var fighter = await add_saved(made)
		check_near(fighter.get_node("Shape").shape.height, height, height * 0.02)
		check_near(made.dummy.height, height, height * 0.02)
		check_near(fighter.get_node("Camera").height / height, 0.9, 0.15)
		await check_moves_land(fighter, made.dummy)
		await start_over()


func test_the_first_person_role_looks_out_of_its_eyes_and_lands_its_moves():
	var made = CombatAuthoring.make_fighter(load(Models.FIGURE), CombatAuthoring.ROLE_FIRST_PERSON)
	var fighter = await add_saved(made)
	check_eq(fighter.get_node("Camera").mode, CombatCamera.MODE_FIRST_PERSON)
	await get_tree().process_frame
	check_near(get_viewport().get_camera_3d().global_position, Vector3.UP * 1.6, 0.15)
	await check_moves_land(fighter, made.dummy)


func test_a_model_that_cannot_be_mapped_names_the_missing_bone():
	var bones = Models.HANDLESS.duplicate()
	bones.erase("LowerArm.#")
	var made = CombatAuthoring.make_fighter(Models.of_boxes(bones))
	check_eq(made.fighter, null)
	check(
		"LeftLowerArm" in made.missing[0] and "Choose that bone" in made.missing[0], made.missing[0]
	)
	check_eq(made.bones.LeftUpperArm, "UpperArm.L")


func test_choices_replace_guesses():
	var model = Models.figure_with({Slash = "sword_light_1", Odd = "sword_heavy", Idle = "idle"})
	var choices = {attacks = {Slash = "none", Odd = "light"}, clips = {idle = "", guard = "Idle"}}
	var made = CombatAuthoring.make_fighter_with(model, choices)
	var fighter = await add_saved(made)
	check_eq(made.attacks, {"Odd": "light"})
	check_eq([fighter.idle_animation, fighter.guard_animation], [&"fitted/sword_idle", &"Idle"])


func test_a_wrong_choice_makes_no_fighter_and_is_named():
	var wrong = [
		{flavour = "odd"},
		{style = "odd"},
		{hand = "odd"},
		{role = "odd"},
		{bones = {odd = "Hips"}},
		{bones = {Hips = "odd"}},
		{clips = {idle = "odd"}},
		{attacks = {odd = "light"}},
		{folder = "res://odd"},
	]
	for choices in wrong:
		var made = CombatAuthoring.make_fighter_with(load(Models.FIGURE), choices)
		check_eq([made.fighter, made.missing.size()], [null, 1], str(choices))
		check("Choose" in made.missing[0], made.missing[0])
		check("odd" in made.missing[0] or "flavour" in made.missing[0], made.missing[0])


func test_any_bone_chosen_for_any_joint_makes_a_fighter_or_says_why_not():
	var random = RandomNumberGenerator.new()
	random.seed = 1
	var model = Models.of_boxes(Models.HANDLESS)
	var plain = CombatAuthoring.make_fighter(model)
	plain.fighter.free()
	for attempt in 12:
		var bones = {}
		for count in attempt % 3 + 1:
			var joint = plain.bones.keys()[random.randi() % plain.bones.size()]
			bones[joint] = plain.bone_names[random.randi() % plain.bone_names.size()]
		var made = CombatAuthoring.make_fighter_with(model, {bones = bones})
		check(made.fighter != null or not made.missing.is_empty(), str(bones))
		if made.fighter != null:
			made.fighter.free()
