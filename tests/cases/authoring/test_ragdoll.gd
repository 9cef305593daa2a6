extends AuthoringCase

var _limp = {}


func test_a_humanoid_of_any_size_falls_in_one_piece_and_comes_to_rest():
	for size in [1.0, 0.5, 2.0]:
		var fighter = await _fell(Models.figure(size), size)
		check(_limp.Head.origin.y < 0.35 * size, "its head is at %s" % _limp.Head.origin)
		vitals_of(fighter).revive()
		await run_for(1.0)
		check(_limp.Head.origin.y > 1.3 * size, "it stands again")
		await start_over()


func test_once_it_lies_still_it_sleeps():
	var fighter = await _fell(Models.figure(0.5), 0.5)
	await run_for(2.0)
	for bone in fighter.find_children("*", "PhysicalBone3D"):
		var state = PhysicsServer3D.body_get_direct_state(bone.get_rid())
		check(state.sleeping, bone.name)


func test_it_topples_backward_within_a_second():
	var made = CombatAuthoring.make_fighter(load(Models.FIGURE))
	CombatAuthoring.make_ragdoll(made.fighter)
	var fighter = await add_saved(made)
	vitals_of(fighter).health = 0.0
	await run_for(1.0)
	var head = fighter.find_child("Head").global_position
	check(head.y < 0.5 and head.z > 0.5, str(head))


func test_one_that_is_made_in_mid_game_falls_too():
	var fighter = await add_saved(CombatAuthoring.make_fighter(load(Models.FIGURE)))
	await ticks(10)
	check_eq(CombatAuthoring.make_ragdoll(fighter), "")
	skeleton_of(fighter).skeleton_updated.connect(_note_pose.bind(skeleton_of(fighter)))
	await ticks(10)
	check(skeleton_of(fighter).is_processing_internal())
	vitals_of(fighter).health = 0.0
	await run_for(1.5)
	check(_limp.Head.origin.y < 0.5, "its head is at %s" % _limp.Head.origin)


func test_a_foot_that_hangs_from_the_root_falls_with_its_leg():
	var bones = Models.LIZARD.duplicate()
	bones["Toe.#"] = ["", Vector3(0.35, 0.02, 0.4), Vector3(0.35, 0.02, 0.5), 0.03]
	var fighter = await _fell(Models.lizard(bones), 1.0, Vector3.LEFT * 4)
	check(_limp["Toe.L"].origin.distance_to(_limp["FrontLeg.L"].origin) < 0.6)
	check(fighter.find_child("Toe_L") is PhysicalBone3D)


func test_knees_and_elbows_bend_only_the_way_that_they_do_in_life():
	for push in [Vector3.FORWARD, Vector3.BACK, Vector3.LEFT]:
		await _fell(Models.figure(1.0), 1.0, push * 2.0)
		for side in ["Left", "Right"]:
			for limb in [["UpperLeg", "LowerLeg"], ["UpperArm", "LowerArm"]]:
				# On the humanoid profile, both bend toward the upper bone's +Z.
				var lower = _limp[side + limb[1]].basis.y.normalized()
				var bend = lower.dot(_limp[side + limb[0]].basis.z.normalized())
				check(bend > -0.25, str(side, limb[1], " bends by ", bend, " after ", push))
		await start_over()


func test_a_creature_falls_in_one_piece_and_comes_to_rest():
	await _fell(Models.lizard(), 1.0)
	check(_limp.Head.origin.y < 0.7, "its head is at %s" % _limp.Head.origin)


func test_a_fighter_that_cannot_have_one_is_told_why():
	check("null" in CombatAuthoring.make_ragdoll(null))
	var bare = add(CombatCharacterBody.new())
	check("Skeleton3D" in CombatAuthoring.make_ragdoll(bare))
	var knight = add_knight()
	check_eq(CombatAuthoring.make_ragdoll(knight), "")
	check("already" in CombatAuthoring.make_ragdoll(knight))


func _fell(model, size, push = Vector3.FORWARD):
	var made = CombatAuthoring.make_fighter(model, CombatAuthoring.ROLE_ENEMY)
	check_eq(CombatAuthoring.make_ragdoll(made.fighter), "")
	var fighter = await add_saved(made)
	skeleton_of(fighter).skeleton_updated.connect(_note_pose.bind(skeleton_of(fighter)))
	await run_for(0.5)
	var standing = _limp.duplicate()
	vitals_of(fighter).health = 0.0
	await ticks(2)
	var bones = fighter.find_children("*", "PhysicalBone3D")
	bones.map(func(bone): bone.linear_velocity = push * bone.global_position.y)
	await run_for(5.0)
	var skeleton = skeleton_of(fighter)
	for bone in bones:
		var own = bone.get("bone_name")
		check(bone.linear_velocity.length() < 0.3 * size, own + " rests")
		check(bone.global_position.y > -0.02, own + " is above the floor")
		if skeleton.get_bone_parent(bone.get_bone_id()) >= 0 and bone != bones[0]:
			var parent = skeleton.get_bone_name(skeleton.get_bone_parent(bone.get_bone_id()))
			var lengths = [standing, _limp].map(
				func(it): return it[own].origin.distance_to(it[parent].origin)
			)
			check_near(lengths[1], lengths[0], 0.06 * size, own + " stays on")
	return fighter


func _note_pose(skeleton):
	for bone in skeleton.get_bone_count():
		_limp[skeleton.get_bone_name(bone)] = (
			skeleton.global_transform * skeleton.get_bone_global_pose(bone)
		)
