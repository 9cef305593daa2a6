extends InputCase
## A press arrives once: at the UI or at the fighter.

const MIDDLE = Vector2(20, 20)


class Handler:
	extends Node

	var early = func(_event): pass
	var late = func(_event): pass

	func _input(event):
		early.call(event)

	func _unhandled_input(event):
		late.call(event)


func test_a_crosshair_takes_no_clicks_while_the_mouse_looks_round():
	await _begin([CombatCamera.new()])
	for dot in [ColorRect.new(), Panel.new(), CenterContainer.new(), ProgressBar.new()]:
		_cover(dot)
		tap(click(MOUSE_BUTTON_LEFT, MIDDLE))
		press(click(MOUSE_BUTTON_RIGHT, MIDDLE))
		await ticks(2)
		let_go(click(MOUSE_BUTTON_RIGHT, MIDDLE))
		check_eq(await _heard(), ["+light", "+guard", "-light", "-guard"], dot.get_class())
		dot.free()


func test_a_free_mouse_clicks_on_a_panel_and_a_button_always_keeps_its_click():
	await _begin([CombatCamera.new()])
	var scripted = ColorRect.new()
	scripted.gui_input.connect(func(_event): pass)
	var passing = Build.with(Button.new(), {mouse_filter = Control.MOUSE_FILTER_PASS})
	for control in [Button.new(), passing, scripted, Panel.new()]:
		if control is Panel:
			tap(key(KEY_ESCAPE))
		_cover(control)
		tap(click(MOUSE_BUTTON_LEFT, MIDDLE))
		check_eq(await _heard(), [], control.get_class())
		control.free()


func test_a_focused_button_keeps_the_key_that_presses_it_and_no_other():
	await _begin()
	var accept = Build.with(pad(JOY_BUTTON_A), {device = -1})
	InputMap.action_add_event(&"ui_accept", accept)
	for holder in [self, _add_view()]:
		var button = Button.new()
		holder.add_child(button)
		button.pressed.connect(func(): body.heard.append("ui"))
		button.grab_focus()
		for event in [key(KEY_SPACE), pad(JOY_BUTTON_A), key(KEY_Q)]:
			tap(event)
		press(stick(JOY_AXIS_LEFT_X, 1))
		check_eq(await _heard(), ["ui", "ui", "+dodge", "-dodge"])
		check_eq(body.move_intent, Vector3.RIGHT)
		let_go(stick(JOY_AXIS_LEFT_X, 1))
		button.free()
	InputMap.action_erase_event(&"ui_accept", accept)


func test_the_stick_and_the_pad_that_work_a_menu_do_not_work_the_fighter():
	await _begin()
	var menu = add(Build.with(HBoxContainer.new(), {}, [Button.new(), Button.new()]))
	await ticks(1)
	menu.get_child(0).grab_focus()
	for value in [0.3, 0.6, 0.9, 1.0]:
		press(stick(JOY_AXIS_LEFT_X, value))
		await ticks(1)
		check_eq(body.move_intent, Vector3.ZERO, str(value))
	tap(pad(JOY_BUTTON_DPAD_RIGHT))
	check_eq(await _heard(), [])


func test_typing_is_never_the_fighters_even_through_project_actions():
	add_action("move_forward", [key(KEY_W)])
	await _begin()
	for field in [LineEdit.new(), TextEdit.new()]:
		add(field).grab_focus()
		for event in [Build.with(key(KEY_W), {unicode = 119}), key(KEY_SHIFT), key(KEY_Q)]:
			press(event)
		check_eq([await _heard(), body.move_intent], [[], Vector3.ZERO])
		[KEY_W, KEY_SHIFT, KEY_Q].map(func(code): let_go(key(code)))
		field.free()


func test_what_a_script_handles_is_not_the_fighters_wherever_that_script_is():
	add_action("move_forward", [key(KEY_W)])
	var before = add(Handler.new())
	await _begin()
	var after = add(Handler.new())
	for handler in [before, after]:
		for when in ["early", "late"]:
			press(key(KEY_SHIFT))
			await ticks(1)
			handler.set(when, func(_event): get_viewport().set_input_as_handled())
			let_go(key(KEY_SHIFT))
			tap(key(KEY_E))
			press(key(KEY_W))
			check_eq([await _heard(), body.move_intent], [["+sprint", "-sprint"], Vector3.ZERO])
			let_go(key(KEY_W))
			handler.set(when, func(_event): pass)


func test_the_press_that_unpauses_or_closes_a_menu_does_nothing_else():
	await _begin()
	var handler = Build.with(add(Handler.new()), {process_mode = PROCESS_MODE_ALWAYS})
	for event in [click(MOUSE_BUTTON_LEFT), key(KEY_SPACE), pad(JOY_BUTTON_B)]:
		get_tree().paused = true
		handler.early = func(_event): get_tree().paused = false
		tap(event)
		check_eq(await _heard(), [], "a pause, by %s" % event)
		var menu = add(Build.with(Button.new(), {position = MIDDLE}))
		menu.grab_focus()
		handler.early = func(_event): menu.hide()
		tap(event)
		check_eq(await _heard(), [], "a menu, by %s" % event)
	var popup = add(PopupPanel.new())
	popup.popup(Rect2i(30, 30, 20, 20))
	tap(click(MOUSE_BUTTON_LEFT))
	check_eq(await _heard(), [], "a popup")
	popup.free()
	tap(click(MOUSE_BUTTON_LEFT))
	check_eq(await _heard(), ["+light", "-light"])


func test_presses_reach_a_fighter_in_a_viewport_once():
	var camera = CombatCamera.new()
	await _begin([camera])
	input.mouse_sensitivity = 0.01
	for holder in [self, _add_view(), add(SubViewport.new())]:
		body.reparent(holder)
		await ticks(2)
		var dot = _cover(ColorRect.new()) if holder != self else null
		camera.yaw = 0.0
		move_mouse(Vector2(10, 0))
		tap(key(KEY_Q))
		tap(click(MOUSE_BUTTON_LEFT, MIDDLE))
		check_eq(await _heard(), ["+dodge", "+light", "-dodge", "-light"], str(holder))
		check_near(camera.yaw, -0.1, 0.001)
		if dot:
			dot.free()


func test_a_free_click_goes_through_a_view_unless_a_button_in_it_takes_it():
	await _begin()
	var view = _add_view()
	tap(click(MOUSE_BUTTON_LEFT, MIDDLE))
	check_eq(await _heard(), ["+light", "-light"])
	view.add_child(Build.with(Button.new(), {size = MIDDLE * 2}))
	tap(click(MOUSE_BUTTON_LEFT, MIDDLE))
	check_eq(await _heard(), [])


func _begin(children = []):
	add_body({}, children)
	await ticks(2)


func _cover(control):
	return add(Build.with(control, {size = MIDDLE * 2}))


func _add_view():
	var view = SubViewport.new()
	add(Build.with(SubViewportContainer.new(), {}, [view]))
	return view


func _heard():
	await ticks(2)
	var heard = body.heard.duplicate()
	body.heard.clear()
	return heard
