extends TraceCase

const VARIANTS = ["fps30", "fps144", "interpolated"]
const FIGHTER = "res://addons/melee_kit/scenes/fighter.tscn"


func test_it_draws_the_whole_arc_at_any_tick_rate():
	for rate in [60, 15]:
		set_tick_rate(rate)
		var trail = await _add_trail({lifetime = 5.0, width_ratio = 1.0})
		await swing(4.0)
		var tips = _rim(trail)
		check_near(tips[0], Rig.at(0.3, 1.5), 0.01, "start at %d Hz" % rate)
		check(tips.any(func(tip): return tip.distance_to(Rig.at(0.7, 1.5)) < 0.01), "end")
		for i in range(1, tips.size()):
			check_near(tips[i].distance_to(Vector3.UP), 1.5, 0.02, "on the circle")
			check(tips[i].distance_to(tips[i - 1]) < 0.2, "no straight stretch")
		await start_over()


func test_it_ends_at_the_drawn_blade_in_every_frame():
	set_tick_rate(15)
	var fighter = add(load(FIGHTER).instantiate())
	add_scenery(Vector3(20, 1, 20), Vector3.DOWN / 2)
	await ticks(5)
	var tip = fighter.weapon.blade_tip
	fighter.attack_speed_scale = 0.4
	fighter.request(&"light")
	fighter.release(&"light")
	await fighter.weapon.window_began
	for frame in 4:
		await _frame_end()
		var drawn = (
			fighter.get_global_transform_interpolated() * fighter.to_local(tip.global_position)
		)
		check_near(_rim(fighter.get_node("Trail"))[-1], drawn, 0.05)


func test_it_fades_in_every_frame_and_then_sleeps():
	set_tick_rate(15)
	var trail = await _add_trail({lifetime = 0.6})
	check(not trail.is_drawing() and trail.get_child_count(true) == 0)
	rig.player.play(rig.attack, -1, 4.0)
	await rig.window.ended
	await ticks(2)
	var last = 0.0
	for frame in 5:
		await _frame_end()
		var faded = _arrays(trail)[Mesh.ARRAY_TEX_UV][-1].x
		check(faded > last, "frame %d" % frame)
		last = faded
	await run_for(0.8)
	check(not trail.is_drawing())
	check_eq(_rim(trail), [])


func test_a_weapon_shape_leaves_a_trail_to_its_far_side():
	var trail = await _add_trail({lifetime = 5.0})
	rig.weapon.shape = Build.sphere(0.2)
	rig.weapon.shape_transform = Transform3D(Basis.IDENTITY, Vector3.FORWARD * 0.5)
	rig.window.mode = AttackTraceNotify.MODE_WEAPON_SHAPE
	await swing(2.0)
	check_near(_rim(trail)[0], Rig.at(0.3, 1.2), 0.01)


func test_a_cone_leaves_a_trail_only_when_asked():
	var trail = await _add_trail({lifetime = 5.0})
	rig.window.mode = AttackTraceNotify.MODE_CONE
	await swing(2.0)
	check_eq(_rim(trail), [])
	trail.all_modes = true
	await swing(2.0)
	check(_rim(trail).size() > 10)


func test_it_stands_still_while_paused_and_survives_its_weapon():
	var trail = await _add_trail({})
	trail.reparent(rig.root)
	await swing_until(0.5)
	await _frame_end()
	get_tree().paused = true
	var before = _arrays(trail)[Mesh.ARRAY_TEX_UV]
	await ticks(20)
	check_eq(_arrays(trail)[Mesh.ARRAY_TEX_UV], before)
	get_tree().paused = false
	rig.weapon.remove_child(rig.window)
	rig.window.free()
	rig.weapon.free()
	await run_for(0.4)
	check(not trail.is_drawing())


func test_settings_and_clear_act_on_a_trail_that_is_showing():
	var trail = await _add_trail({lifetime = 5.0})
	await swing(2.0)
	Build.with(trail, {color = Color.RED, material = StandardMaterial3D.new()})
	await _frame_end()
	check_eq(_arrays(trail)[Mesh.ARRAY_COLOR][0], Color.RED)
	check_eq(trail.get_child(0, true).material_override, trail.material)
	trail.clear()
	check(not trail.is_drawing())
	await _frame_end()
	check_eq(_rim(trail), [])


func test_it_is_wiped_as_it_leaves_its_world():
	var trail = await _add_trail({lifetime = 5.0})
	await swing(2.0)
	check(_rim(trail).size() > 10)
	trail.reparent(rig.root)
	check_eq(_rim(trail), [])


func test_wild_settings_draw_nothing_that_is_not_finite():
	var trail = await _add_trail({})
	for value in [NAN, INF, -1.0]:
		Build.with(trail, {lifetime = value, width_ratio = value})
		await swing_until(0.5)
		check(_rim(trail).all(func(tip): return tip.is_finite()))
		rig.player.stop()


func _add_trail(properties):
	add_rig()
	var trail = Build.with(CombatTrail.new(), properties)
	rig.weapon.add_child(trail)
	await ticks(2)
	return trail


## Timers fire after the frame's deferred calls.
func _frame_end():
	await get_tree().process_frame
	await get_tree().create_timer(0).timeout


func _arrays(trail):
	return trail.get_child(0, true).mesh.surface_get_arrays(0)


## The tip's path, oldest first.
func _rim(trail):
	if trail.get_child_count(true) == 0 or trail.get_child(0, true).mesh.get_surface_count() == 0:
		return []
	var arrays = _arrays(trail)
	var rim = range(arrays[0].size()).filter(func(i): return arrays[Mesh.ARRAY_TEX_UV][i].y == 0)
	return rim.map(func(i): return arrays[Mesh.ARRAY_VERTEX][i])
