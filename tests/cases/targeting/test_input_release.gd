extends InputCase
## Nothing stays held when the player loses control.


func test_disabling_releases_everything():
	await _check_release(func(on): input.enabled = on)


func test_pausing_releases_everything():
	await _check_release(func(on): get_tree().paused = not on)


func test_process_mode_releases_everything():
	await _check_release(
		func(on): input.process_mode = PROCESS_MODE_INHERIT if on else PROCESS_MODE_DISABLED
	)


func test_losing_focus_releases_everything():
	var focus = {true: NOTIFICATION_APPLICATION_FOCUS_IN, false: NOTIFICATION_APPLICATION_FOCUS_OUT}
	await _check_release(func(on): propagate_notification(focus[on]))


func test_leaving_the_tree_releases_everything():
	await _check_release(func(on): body.call("add_child" if on else "remove_child", input))


func test_changing_fighter_releases_the_old_one():
	var other = add(OwnBody.new())
	await _check_release(func(on): input.fighter = null if on else other)
	check_eq(other.heard, ["+jump", "-jump"])


func test_unplugging_a_gamepad_releases_its_buttons():
	add_body()
	press(pad(JOY_BUTTON_LEFT_SHOULDER, 2))
	press(key(KEY_SHIFT))
	await ticks(1)
	Input.joy_connection_changed.emit(2, false)
	await ticks(1)
	check_eq(body.heard, ["+guard", "+sprint", "-guard"])


func _check_release(switch):
	add_body()
	press(key(KEY_W))
	press(click(MOUSE_BUTTON_RIGHT))
	await ticks(1)
	tap(key(KEY_Q))
	switch.call(false)
	await ticks(1)
	check_eq(body.heard, ["+guard", "-guard"])
	check_eq(body.move_intent, Vector3.ZERO)
	body.move_intent = Vector3.RIGHT
	let_go(key(KEY_W))
	let_go(click(MOUSE_BUTTON_RIGHT))
	tap(key(KEY_SPACE))
	await ticks(2)
	check_eq(body.move_intent, Vector3.RIGHT, "a script can drive it meanwhile")
	switch.call(true)
	await ticks(1)
	tap(key(KEY_E))
	await ticks(2)
	check_eq(body.heard.slice(2), ["+heavy", "-heavy"])
	check_eq(body.move_intent, Vector3.ZERO)
