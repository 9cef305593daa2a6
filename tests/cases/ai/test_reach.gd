extends AiCase


func test_reach_follows_the_blade_the_window_and_the_travel():
	var rig = Rig.of_bones(0.01)
	add_child(Build.with(rig.root, {position = Vector3(4, 5, 6), rotation = Vector3(0, 1, 0)}))
	var cut = move("cut")
	check_near(rig.weapon.get_reach(cut), REACH, 0.005)
	rig.set_window(0.1, 1.0 / 6.0)
	check_near(rig.weapon.get_reach(cut), 0.75 + Rig.BLADE_RADIUS, 0.005)
	rig.weapon.blade_tip.position *= 2
	check_near(rig.weapon.get_reach(cut), 1.25 + Rig.BLADE_RADIUS, 0.005)
	rig.add_clip("swing", {0.0: 0.0, 1.0: 0.0})
	check_near(rig.weapon.get_reach(cut), 2.5 + Rig.BLADE_RADIUS, 0.005)
	check_eq(rig.skeleton.get_bone_pose_rotation(1), Quaternion.IDENTITY, "nothing is posed")


func test_a_body_adds_its_travel_or_its_lunge():
	var weapon = add_hero().get_weapons()[0]
	check_near(weapon.get_reach(move("step", {travel_distance = 0.5})), REACH + 0.5, 0.005)
	var leap = move("leap", {travel_distance = 0.5, lunge_distance = 2.0})
	check_near(weapon.get_reach(leap), REACH + 2.0, 0.005)


func test_shapes_volumes_and_cones_are_measured_for_either_front():
	var rig = Rig.of_nodes()
	add_child(rig.root)
	Build.with(rig.weapon, {shape = Build.sphere(0.25), shape_transform = _ahead(1.0)})
	Build.with(rig.window, {shape = Build.box(Vector3.ONE), shape_transform = _ahead(3.0)})
	rig.window.mode = AttackTraceNotify.MODE_WEAPON_SHAPE
	check_near(rig.weapon.get_reach(move("cut")), 1.75, 0.005)
	for front in [MeleeWeapon.FRONT_MINUS_Z, MeleeWeapon.FRONT_PLUS_Z]:
		rig.weapon.wielder_front = front
		rig.window.mode = AttackTraceNotify.MODE_VOLUME
		check_near(rig.weapon.get_reach(move("cut")), 3.5, 0.005)
		rig.window.mode = AttackTraceNotify.MODE_CONE
		check_near(rig.weapon.get_reach(move("cut")), 2.0, 0.02)


func test_reach_is_where_a_real_swing_stops_hitting():
	for case in [[-0.02, 990.0], [0.02, 1000.0]]:
		var hero = Build.with(add_hero(), {auto_move = false})
		var weapon = hero.get_weapons()[0]
		var distance = weapon.get_reach(weapon.moveset.moves[0]) + 0.4 + case[0]
		var victim = place(make_fighter(2), Vector3(0, 0, -distance))
		victim.auto_move = false
		hero.request(&"light")
		await ticks(70)
		check_eq(vitals(victim).health, case[1])
		hero.free()
		victim.free()


func test_reach_is_zero_with_no_window_no_wielder_or_no_move():
	var weapon = add_hero().get_weapons()[0]
	check_eq(weapon.get_reach(move("wave", {animation = &"again"})), 0.0)
	var loose = Rig.sword()
	check_eq(loose.get_reach(move("cut")), 0.0)
	loose.free()
	expect_error(["get_reach()", "null"])
	check_eq(weapon.get_reach(null), 0.0)


func _ahead(distance):
	return Transform3D(Basis.IDENTITY, Vector3.FORWARD * distance)
