@tool
extends "editor_case.gd"

var chart: Control


func test_the_wheel_zooms_round_the_mouse_and_fit_shows_the_whole_clip():
	await _open()
	var x: float = chart.x_of(0.3)
	var step: float = chart.ruler_step()
	_wheel(x, MOUSE_BUTTON_WHEEL_UP, 8)
	check(chart.view.span < chart.take.length / 4.0)
	check_near(chart.time_at(x), 0.3, 0.0001)
	check(chart.ruler_step() < step)
	_wheel(x, MOUSE_BUTTON_WHEEL_UP, 50)
	check_eq(chart.view.span, chart.view.LEAST_SPAN)
	check_near(chart.time_at(x), 0.3, 0.0001)
	timeline.fit_button.pressed.emit()
	check(not chart.view.is_zoomed() and timeline.fit_button.disabled)
	_wheel(x, MOUSE_BUTTON_WHEEL_DOWN, 3)
	check_eq([chart.view.start, chart.view.span], [0.0, chart.take.length])


func test_panning_follows_the_mouse_and_stops_at_the_clips_ends():
	await _open()
	_wheel(chart.x_of(0.3), MOUSE_BUTTON_WHEEL_UP, 6)
	var x: float = chart.x_of(0.3)
	var motion := InputEventMouseMotion.new()
	motion.button_mask = MOUSE_BUTTON_MASK_MIDDLE
	motion.relative = Vector2(-40, 0)
	chart._gui_input(motion)
	check_near(chart.x_of(0.3), x - 40.0, 0.01)
	check_near(timeline.pan_bar.value, chart.view.start, 0.0001)
	_wheel(x, MOUSE_BUTTON_WHEEL_RIGHT, 100)
	check_near(chart.view.start + chart.view.span, chart.take.length, 0.0001)
	timeline.pan_bar.value = 0.0
	check_eq(chart.view.start, 0.0)


func test_a_zoomed_drag_is_exact_and_keeps_the_view_until_another_clip_is_shown():
	await _open()
	var window: AttackTraceNotify = chart.take.hit_windows[0]
	var start := window.start_time
	_wheel(chart.x_of(start), MOUSE_BUTTON_WHEEL_UP, 12)
	var span: float = chart.view.span
	var from := Vector2(chart.x_of(start), chart.bar_of(window).get_center().y)
	var to := Vector2(chart.x_of(start + 0.003), from.y)
	await check_undoable(drag.bind(chart._gui_input, from, to))
	check_near(window.start_time, snappedf(start + 0.003, 0.001), 0.000001)
	check_eq(chart.view.span, span)

	chart._gui_input(_button(to, MOUSE_BUTTON_LEFT, true))
	_wheel(0.0, MOUSE_BUTTON_WHEEL_DOWN, 5)
	var motion := InputEventMouseMotion.new()
	motion.position = Vector2(chart.x_of(0.204), to.y)
	motion.ctrl_pressed = true
	motion.meta_pressed = true
	chart._gui_input(motion)
	chart._gui_input(_button(motion.position, MOUSE_BUTTON_LEFT, false))
	check_near(window.start_time, 12.0 / 60.0, 0.000001, "snapped, with a zoom on the way")
	timeline.show_take(weapon.moveset.moves[1], &"")
	check(not chart.view.is_zoomed())


func _open():
	await make_fighter()
	chart = timeline.chart


func _wheel(x: float, direction: MouseButton, notches: int):
	for notch in notches:
		chart._gui_input(_button(Vector2(x, 5), direction, true))
