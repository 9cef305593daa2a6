extends TraceCase
## debug_draw runs cleanly and changes no result.


func test_drawing_a_blade_changes_nothing():
	await _check_same_with_drawing(AttackTraceNotify.MODE_BLADE)


func test_drawing_a_weapon_shape_changes_nothing():
	await _check_same_with_drawing(AttackTraceNotify.MODE_WEAPON_SHAPE)


func test_drawing_a_volume_changes_nothing():
	await _check_same_with_drawing(AttackTraceNotify.MODE_VOLUME)


func test_drawing_a_cone_changes_nothing():
	await _check_same_with_drawing(AttackTraceNotify.MODE_CONE)


func test_drawing_can_be_switched_in_mid_swing_and_its_weapon_freed():
	add_rig()
	var balls = [0.35, 0.45, 0.55].map(add_ball_at)
	await swing_until(0.3)
	for drawing in [true, false, true]:
		rig.weapon.debug_draw = drawing
		await run_for(0.1)
	rig.root.free()
	await run_for(3.0)
	check_hits(balls)


func _check_same_with_drawing(mode):
	var plain = await _fight(mode, false)
	check_eq(plain.healths, [90.0, 100.0, 100.0, 100.0])
	check_eq(await _fight(mode, true), plain)


## Swings at an enemy, a teammate, an invulnerable target and one behind a pillar.
func _fight(mode, drawing):
	add_rig()
	Build.alive(rig.root, {team = 1})
	Build.with(rig.weapon, {debug_draw = drawing, shape = Build.box(Vector3(0.1, 0.1, 2))})
	Build.with(rig.window, {mode = mode, shape = Build.sphere(2.0)})
	var balls = [0.35, 0.42, 0.5, 0.65].map(add_ball_at)
	vitals_of(balls[1]).team = 1
	vitals_of(balls[2]).invulnerable = true
	add_scenery(Vector3(0.2, 4, 0.2), Rig.at(0.65, 0.75))
	await swing()
	var result = {events = heard.events, positions = heard.each("position")}
	result.healths = balls.map(func(ball): return vitals_of(ball).health)
	await start_over()
	return result
