extends AuthoringCase


func test_each_attack_hurts_with_the_bone_that_strikes_in_it():
	var made = CombatAuthoring.make_fighter(Models.lizard(), CombatAuthoring.ROLE_ENEMY)
	var fighter = await add_saved(made)
	var bones = {}
	for window in fighter.find_children("*", "AttackTraceNotify"):
		bones[String(window.animation)] = window.get_parent().get_parent().bone_name
	check_eq(bones, {"Attack": "Head", "Tail_Attack": "Tail"})
	check(place_of(fighter, "Head").z < -0.5, "it faces forward")
	await check_moves_land(fighter, made.dummy)


func test_its_body_is_as_wide_as_its_mesh_and_its_tail_can_be_hurt():
	var fighter = await add_saved(CombatAuthoring.make_fighter(Models.lizard()))
	check(fighter.get_node("Shape").shape.radius > 0.42)
	check(vitals_of(fighter).hurtboxes_only)
	for row in [[Vector3(0, 0.6, 1.6), [fighter]], [Vector3(0.35, 0.6, 1.6), []]]:
		heard = Recorder.new()
		add_rig()
		rig.root.position = row[0] - Rig.at(0.5)
		rig.set_window(0.495, 0.505)
		rig.weapon.position.z = -0.48
		rig.weapon.blade_tip.position *= 0.04
		await swing()
		check_hits(row[1])
		rig.root.free()


func test_one_with_no_attack_is_refused_with_the_reason():
	var made = CombatAuthoring.make_fighter(Models.of_boxes(Models.LIZARD))
	check_eq(made.fighter, null)
	check("no clip in which it attacks" in made.missing[0], made.missing[0])
