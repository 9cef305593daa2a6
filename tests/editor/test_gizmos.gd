@tool
extends "editor_case.gd"


func test_the_blade_has_handles_for_its_tip_and_radius():
	await make_fighter()
	await select(weapon)
	var tip := weapon.blade_tip.global_position
	var farther := tip + weapon.global_basis.y * 0.25
	await _check_handle(weapon.blade_tip, "position", farther)
	check_near(weapon.blade_tip.global_position, farther, 0.005)
	var middle := (farther + weapon.blade_base.global_position) / 2.0
	await _check_handle(weapon, "blade_radius", middle + weapon.global_basis.x * 0.2)
	check_near(weapon.blade_radius, 0.2, 0.005)


func test_a_selected_window_draws_its_ribbon():
	await make_fighter()
	var window := CombatAuthoring.find_windows(weapon, null)[1]
	await select(window)
	check_eq(timeline.chart.take.clip, window.animation, "the timeline follows")
	for time in [window.start_time, window.end_time]:
		var tip := CombatAuthoring._sample_blade(weapon, window.animation, time, time, 1)[1]
		check(
			Array(kit.gizmos.sketch.faces).any(func(point): return point.distance_to(tip) < 0.001)
		)


func test_cones_and_volumes_have_handles_on_the_fighters_front():
	await make_fighter()
	fighter.front = CombatCharacterBody.FRONT_PLUS_Z
	var window := CombatAuthoring.find_windows(weapon, null)[0]
	window.mode = AttackTraceNotify.MODE_CONE
	await select(window)
	await _check_handle(window, "cone_distance", Vector3(0, 1, 3))
	check_near(window.cone_distance, 3.0, 0.005)
	await _check_handle(window, "cone_angle_degrees", Vector3(3, 1, 0))
	check_eq(window.cone_angle_degrees, 180.0)
	window.mode = AttackTraceNotify.MODE_VOLUME
	window.shape = BoxShape3D.new()
	await _check_handle(window.shape, "size", Vector3(-1, 0, 0))
	check_near(window.shape.size, Vector3(2, 1, 1), 0.005)


func test_guard_lock_on_and_brain_have_handles():
	await make_fighter()
	var brain := CombatBrain.new()
	fighter.add_child(brain, true)
	brain.owner = fighter
	await select(fighter.get_node("Guard"))
	await _check_handle(fighter.get_node("Guard"), "arc_degrees", Vector3(-1, 1, -1))
	check_eq(fighter.get_node("Guard").arc_degrees, 90.0)
	for pair in [[fighter.get_node("LockOn"), "max_distance"], [brain, "chase_distance"]]:
		await select(pair[0])
		await _check_handle(pair[0], pair[1], _place_of(pair[0], pair[1]).normalized() * 9.0)
		check_near(pair[0].get(pair[1]), 9.0, 0.01)


func _place_of(target: Object, property: String) -> Vector3:
	kit.gizmos.redraw()
	for handle in kit.gizmos.sketch.handles:
		if handle.target == target and handle.property == property:
			return handle.position
	check(false, "a handle for " + property)
	return Vector3.ZERO


func _check_handle(target: Object, property: String, to: Vector3):
	var from := _place_of(target, property)
	var view := SubViewport.new()
	view.size = Vector2i(1000, 1000)
	var camera := Camera3D.new()
	view.add_child(camera)
	add_child(view)
	camera.look_at_from_position(from + Vector3(1, 2, 1.5) * (0.5 + from.distance_to(to)), from)
	var take := func(event): kit.take_viewport_input(camera, event)
	var points := [camera.unproject_position(from), camera.unproject_position(to)]
	var before: Variant = target.get(property)
	drag(take, points[0], points[1], MOUSE_BUTTON_RIGHT)
	check_eq(target.get(property), before, "cancelled")
	await check_undoable(drag.bind(take, points[0], points[1]), property)
