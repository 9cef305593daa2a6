extends InputCase
## Devices to intents.


func test_default_keys_and_buttons_need_no_input_map():
	var actions = InputMap.get_actions()
	add_body()
	var table = {
		light = [click(MOUSE_BUTTON_LEFT), pad(JOY_BUTTON_X), pad(JOY_BUTTON_RIGHT_SHOULDER)],
		heavy = [key(KEY_E), pad(JOY_BUTTON_Y), stick(JOY_AXIS_TRIGGER_RIGHT, 1)],
		guard = [click(MOUSE_BUTTON_RIGHT), pad(JOY_BUTTON_LEFT_SHOULDER)],
		dodge = [key(KEY_Q), pad(JOY_BUTTON_B)],
		jump = [key(KEY_SPACE), pad(JOY_BUTTON_A)],
		sprint = [key(KEY_SHIFT), pad(JOY_BUTTON_LEFT_STICK)],
		next_weapon = [key(KEY_R), pad(JOY_BUTTON_DPAD_RIGHT)],
	}
	for action in table:
		for event in table[action]:
			body.heard.clear()
			press(event)
			await ticks(3)
			check_eq(body.heard, ["+" + action], str(event))
			let_go(event)
			await ticks(1)
			check_eq(body.heard, ["+" + action, "-" + action], str(event))
	check_eq(InputMap.get_actions(), actions)


func test_tap_shorter_than_a_tick_lasts_one():
	add_body()
	tap(click(MOUSE_BUTTON_LEFT))
	await ticks(1)
	check_eq(body.heard, ["+light"])
	await ticks(1)
	check_eq(body.heard, ["+light", "-light"])


func test_two_buttons_hold_one_action_until_both_are_up():
	add_body()
	press(click(MOUSE_BUTTON_RIGHT))
	await ticks(1)
	tap(stick(JOY_AXIS_TRIGGER_LEFT, 1))
	await ticks(2)
	check_eq(body.heard, ["+guard"])


func test_wavering_trigger_is_one_press():
	add_body()
	for value in [0.3, 0.55, 0.45, 0.6, 0.4]:
		press(stick(JOY_AXIS_TRIGGER_RIGHT, value))
		await ticks(1)
	check_eq(body.heard, ["+heavy"])


func test_movement_is_relative_to_the_camera_and_never_longer_than_one():
	add_body({}, [Build.with(CombatCamera.new(), {yaw = PI / 2})])
	press(key(KEY_W))
	await ticks(1)
	check_near(body.move_intent, Vector3.LEFT, 0.001)
	press(key(KEY_D))
	await ticks(1)
	check_near(body.move_intent, Vector3(-1, 0, -1).normalized(), 0.001)


func test_stick_has_a_dead_zone_under_a_camera_of_your_own_that_looks_straight_down():
	add(Build.with(Camera3D.new(), {rotation = Vector3(-PI / 2, PI, 0)}))
	add_body()
	for case in [[-0.15, 0], [-0.6, 0.5], [1, -1]]:
		press(stick(JOY_AXIS_LEFT_Y, case[0]))
		await ticks(1)
		check_near(body.move_intent, Vector3(0, 0, case[1]), 0.001)


func test_ui_keeps_its_clicks_and_its_typing():
	add_body()
	var button = add(Build.with(Button.new(), {size = Vector2(20, 20)}))
	button.pressed.connect(func(): body.heard.append("ui"))
	move_mouse(Vector2.ZERO)
	tap(click(MOUSE_BUTTON_LEFT))
	add(LineEdit.new()).grab_focus()
	press(Build.with(key(KEY_W), {unicode = 119}))
	await ticks(2)
	check_eq(body.heard, ["ui"])
	check_eq(body.move_intent, Vector3.ZERO)


func test_release_over_the_ui_still_releases():
	add_body()
	press(click(MOUSE_BUTTON_RIGHT))
	await ticks(1)
	add(Build.with(Panel.new(), {size = Vector2(20, 20)}))
	let_go(click(MOUSE_BUTTON_RIGHT))
	await ticks(1)
	check_eq(body.heard, ["+guard", "-guard"])


func test_project_actions_replace_the_defaults():
	add_action("slash", [key(KEY_SPACE)])
	add_action("kick", [key(KEY_K)])
	add_action("move_left", [stick(JOY_AXIS_RIGHT_X, -1)])
	add_body({light_action = "slash", extra_actions = ["kick"]})
	for event in [click(MOUSE_BUTTON_LEFT), key(KEY_SPACE), key(KEY_K), key(KEY_Q), key(KEY_A)]:
		press(event)
	press(stick(JOY_AXIS_RIGHT_X, -0.6))
	await ticks(1)
	check_eq(body.heard, ["+light", "+kick", "+dodge"])
	check_near(body.move_intent, Vector3(-0.5, 0, 0), 0.001)


func test_touch_controls_work_through_actions():
	add_action("move_right")
	add_action("attack")
	add_body()
	Input.action_press("move_right", 0.6)
	tap(Build.with(InputEventAction.new(), {action = "attack"}))
	await ticks(2)
	check_near(body.move_intent, Vector3(0.5, 0, 0), 0.001)
	check_eq(body.heard, ["+light", "-light"])


func test_mouse_and_stick_turn_the_camera_until_escape():
	var camera = Build.with(CombatCamera.new(), {pitch = 0})
	add_body({mouse_sensitivity = 0.01, stick_sensitivity = 1.0}, [camera])
	await ticks(1)
	move_mouse(Vector2(20, 10))
	check_near(Vector3(camera.yaw, camera.pitch, 0), Vector3(-0.2, -0.1, 0), 0.001)
	tap(key(KEY_ESCAPE))
	await frames(1)
	move_mouse(Vector2(20, 10))
	press(stick(JOY_AXIS_RIGHT_X, -1))
	await frames(30)
	check_near(camera.yaw, 0.3, 0.001)
	tap(click(MOUSE_BUTTON_LEFT))
	move_mouse(Vector2(0, -900))
	check_near(camera.pitch, camera.max_pitch, 0.001)


func test_lock_buttons_and_flicks():
	lock = LockOnComponent.new()
	add_body({}, [lock, CombatCamera.new()])
	var row = [-3, 0, 4].map(func(x): return add_enemy(Vector3(x, 0, -6)))
	var steps = [
		[tap.bind(key(KEY_TAB)), row[1]],
		[tap.bind(click(MOUSE_BUTTON_MIDDLE)), row[0]],
		[tap.bind(stick(JOY_AXIS_RIGHT_X, 1)), row[1]],
		[move_mouse.bind(Vector2(30, 0)), row[1]],
		[move_mouse.bind(Vector2(200, 0)), row[2]],
		[press.bind(stick(JOY_AXIS_RIGHT_X, -1)), row[1]],
		[tap.bind(key(KEY_X)), null],
		[press.bind(pad(JOY_BUTTON_RIGHT_STICK)), row[1]],
	]
	for step in steps:
		step[0].call()
		await ticks(3)
		check_eq(lock.target, step[1], "step %d" % steps.find(step))
	await ticks(40)
	check(lock.is_locked(), "the press that made the lock does not end it")
	let_go(pad(JOY_BUTTON_RIGHT_STICK))
	press(key(KEY_TAB))
	await ticks(33)
	check(not lock.is_locked(), "holding ends it")
	check_eq(body.heard, [])


func test_lock_button_can_toggle():
	lock = LockOnComponent.new()
	add_body({lock_toggles = true}, [lock])
	add_enemy(Vector3(2, 0, 0))
	for locked in [true, false, true]:
		tap(key(KEY_TAB))
		await ticks(2)
		check_eq(lock.is_locked(), locked)


func test_rumble_goes_to_the_gamepad_in_use():
	add_body()
	tap(pad(JOY_BUTTON_A, 5))
	input.rumble(0.5, 0.25)
	check_eq(Input.get_joy_vibration_strength(5), Vector2(0.5, 0.25))
	check_eq(Input.get_joy_vibration_duration(5), 0.25)
	Input.stop_joy_vibration(5)
	input.rumble(1, 0)
	tap(key(KEY_SPACE))
	input.rumble(1, 1)
	check_eq(Input.get_joy_vibration_strength(5), Vector2.ZERO)


func test_combat_character_body_walks():
	add_wall(Vector3(0, -0.5, 0), Vector3(40, 1, 40))
	var walker = upright(CombatCharacterBody.new(), Vector3.ZERO)
	add(Build.with(walker, {}, [CombatPlayerInput.new(), CombatCamera.new()]))
	press(key(KEY_D))
	await ticks(40)
	check(walker.position.x > 1, str(walker.position))
