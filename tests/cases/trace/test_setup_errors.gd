extends TraceCase
## A mistake in the set-up gives one error, with the node's path and the cure.


func test_missing_clip_is_reported_once():
	_add_rig_with({}, {animation = &"swign"})
	await _check_reported(rig.window, ["swign", "swing"])


func test_missing_blade_tip_is_reported_once():
	_add_rig_with({blade_tip = null}, {})
	await _check_reported(rig.weapon, ["blade_tip"])


func test_freed_blade_tip_is_reported_once():
	add_rig()
	await ticks(2)
	rig.weapon.blade_tip.free()
	await _check_reported(rig.weapon, ["blade_tip"])


func test_missing_mixer_is_reported_once():
	var window = Build.with(AttackTraceNotify.new(), {animation = &"swing"})
	var weapon = add(Build.with(Rig.sword(), {}, [window]))
	expect_error([str(weapon.get_path()), "animation_mixer"])
	await ticks(30)
	check(not window.is_open())


func test_end_before_start_is_reported_once():
	_add_rig_with({}, {start_time = 0.7, end_time = 0.3})
	await _check_reported(rig.window, ["start_time", "end_time"])


func test_start_after_the_end_of_the_clip_is_reported_once():
	_add_rig_with({}, {start_time = 2.0, end_time = 3.0})
	await _check_reported(rig.window, ["start_time"])


func test_missing_weapon_shape_is_reported_once():
	_add_rig_with({}, {mode = AttackTraceNotify.MODE_WEAPON_SHAPE})
	await _check_reported(rig.weapon, ["shape"])


func test_concave_weapon_shape_is_reported_once():
	var mode = AttackTraceNotify.MODE_WEAPON_SHAPE
	_add_rig_with({shape = Build.box_mesh(Vector3.ONE)}, {mode = mode})
	await _check_reported(rig.weapon, ["shape", "convex"])


func test_missing_volume_shape_is_reported_once():
	_add_rig_with({}, {mode = AttackTraceNotify.MODE_VOLUME})
	await _check_reported(rig.window, ["shape"])


func test_window_works_once_its_mistake_is_cured():
	_add_rig_with({}, {animation = &"swign"})
	await _check_reported(rig.window, ["swign"])
	rig.window.animation = &"swing"
	await swing()
	check_eq(heard.hits.size(), 1)


func test_mistake_in_one_window_leaves_the_others_working():
	add_rig()
	var broken = rig.add_window({animation = &"swign"})
	expect_error([str(broken.get_path())])
	add_ball_at(0.5)
	await swing()
	check_events(ONE_HIT)


func test_references_set_just_after_add_child_give_no_error():
	_add_rig_with({blade_tip = null}, {animation = &"swign"})
	rig.weapon.blade_tip = rig.weapon.get_node("Tip")
	rig.window.animation = &"swing"
	add_ball_at(0.5)
	await swing()
	check_events(ONE_HIT)


func test_blade_of_no_length_hits_like_a_ball():
	add_rig()
	rig.weapon.blade_tip.position = Vector3.ZERO
	add_ball(Rig.at(0.5, 0.5))
	await swing()
	check_near(only_hit().normal.length(), 1.0, 0.001)


func _add_rig_with(weapon_properties, window_properties):
	var made = Rig.of_nodes()
	Build.with(made.weapon, weapon_properties)
	Build.with(made.window, window_properties)
	add_rig(made)


func _check_reported(node, words):
	expect_error([str(node.get_path())] + words)
	add_ball_at(0.5)
	await swing()
	await swing()
	check_hits([])
