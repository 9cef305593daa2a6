extends InputCase
## Actions of the project's own in place of the default keys, and how the devices feel.


func test_a_named_action_replaces_the_default_button():
	var table = {
		heavy_action = ["heavy", key(KEY_E)],
		guard_action = ["guard", click(MOUSE_BUTTON_RIGHT)],
		dodge_action = ["dodge", key(KEY_Q)],
		jump_action = ["jump", key(KEY_SPACE)],
		sprint_action = ["sprint", key(KEY_SHIFT)],
		next_weapon_action = ["next_weapon", key(KEY_R)],
		sheathe_action = ["sheathe", key(KEY_Z)],
	}
	add_action("own", [key(KEY_K)])
	for property in table:
		add_body({property: &"own"})
		await _hold(table[property][1])
		check_eq(body.heard, [], property)
		await _hold(key(KEY_K))
		check_eq(body.heard, ["+" + table[property][0], "-" + table[property][0]], property)
		body.free()


func test_a_named_action_replaces_the_default_key_for_walking():
	var table = {
		move_left_action = [Vector3.LEFT, KEY_A],
		move_right_action = [Vector3.RIGHT, KEY_D],
		move_forward_action = [Vector3.FORWARD, KEY_W],
		move_back_action = [Vector3.BACK, KEY_S],
	}
	add_action("own", [key(KEY_K)])
	for property in table:
		add_body({property: &"own"}, [CombatCamera.new()])
		for row in [[table[property][1], Vector3.ZERO], [KEY_K, table[property][0]]]:
			press(key(row[0]))
			await ticks(2)
			check_near(body.move_intent, row[1], 0.001, property)
			let_go(key(row[0]))
		body.free()


func test_a_named_action_replaces_the_default_key_for_looking():
	var table = {
		look_left_action = [Vector2(1, 0), KEY_LEFT],
		look_right_action = [Vector2(-1, 0), KEY_RIGHT],
		look_up_action = [Vector2(0, 1), KEY_UP],
		look_down_action = [Vector2(0, -1), KEY_DOWN],
	}
	add_action("own", [key(KEY_K)])
	for property in table:
		var camera = await _add_looker({property: &"own"})
		await _hold(key(table[property][1]))
		check_eq(_turn_of(camera), Vector2.ZERO, property)
		await _hold(key(KEY_K))
		check_eq(_turn_of(camera), table[property][0], property)
		body.free()


func test_named_actions_replace_the_keys_that_lock_and_unlock():
	add_action("seize", [key(KEY_K)])
	add_action("loose", [key(KEY_L)])
	lock = LockOnComponent.new()
	add_body({lock_action = &"seize", unlock_action = &"loose"}, [lock])
	add_enemy(Vector3.FORWARD * 3)
	for row in [[KEY_TAB, false], [KEY_K, true], [KEY_X, true], [KEY_L, false]]:
		await _hold(key(row[0]))
		check_eq(lock.is_locked(), row[1], OS.get_keycode_string(row[0]))


func test_inverting_turns_up_into_down_and_leaves_left_and_right():
	for inverted in [false, true]:
		var camera = await _add_looker({invert_y = inverted})
		var want = Vector2(1, -1 if inverted else 1)
		move_mouse(Vector2(-20, -20))
		check_eq(_turn_of(camera), want, "the mouse")
		Build.with(camera, {yaw = 0, pitch = 0})
		await _hold(stick(JOY_AXIS_RIGHT_X, -1))
		await _hold(stick(JOY_AXIS_RIGHT_Y, -1))
		check_eq(_turn_of(camera), want, "the stick")
		body.free()


func test_a_mouse_that_is_not_captured_leaves_the_camera_alone():
	var camera = await _add_looker({capture_mouse = false})
	for captured in [false, true]:
		input.capture_mouse = captured
		await frames(2)
		move_mouse(Vector2(-20, 0))
		check_eq(_turn_of(camera), Vector2(1 if captured else 0, 0))


func test_the_sticks_travel_begins_at_the_dead_zone():
	add_body({deadzone = 0.6}, [CombatCamera.new()])
	for row in [[0.5, 0.0], [0.8, 0.5], [1.0, 1.0]]:
		press(stick(JOY_AXIS_LEFT_X, row[0]))
		await ticks(2)
		check_near(body.move_intent, Vector3.RIGHT * row[1], 0.001)


func test_a_flick_switches_targets_once_it_is_long_enough():
	var pair = [0, 4].map(func(x): return add_enemy(Vector3(x, 0, -6)))
	for row in [[30.0, 50, 1], [400.0, 300, 0], [0.0, 900, 0]]:
		lock = LockOnComponent.new()
		await _add_looker({mouse_flick_distance = row[0]}, [lock])
		lock.target = pair[0]
		await ticks(3)
		move_mouse(Vector2(row[1], 0))
		await ticks(3)
		check_eq(lock.target, pair[row[2]], str(row))
		body.free()


func test_holding_the_lock_button_ends_the_lock_after_its_time():
	var enemy = add_enemy(Vector3.FORWARD * 3)
	for row in [[0.2, 9, true], [0.2, 15, false], [0.0, 45, true]]:
		lock = LockOnComponent.new()
		add_body({unlock_hold_time = row[0]}, [lock])
		lock.target = enemy
		await ticks(2)
		await _hold(key(KEY_TAB), row[1])
		check_eq(lock.is_locked(), row[2], str(row))
		body.free()


func test_a_blows_rumble_is_scaled_by_its_effect_and_by_the_player():
	var strengths = []
	for row in [[1.0, 1.0], [0.5, 1.0], [1.0, 0.25], [0.0, 1.0], [1.0, 0.0]]:
		var effect = Build.with(CombatEffect.new(), {rumble_scale = row[0]})
		add_body({rumble_scale = row[1]}, [Build.with(CombatFeedback.new(), {hit_effect = effect})])
		await _hold(pad(JOY_BUTTON_A, 5))
		strike(null, body)
		await frames(2)
		strengths.append(Input.get_joy_vibration_strength(5).x)
		check_near(strengths[-1], strengths[0] * row[0] * row[1], 0.001, str(row))
		Input.stop_joy_vibration(5)
		body.free()
	check(strengths[0] > 0.1)


func _add_looker(properties, children = []):
	var camera = Build.with(CombatCamera.new(), {pitch = 0})
	add_body(properties, children + [camera])
	await frames(2)
	return camera


## Which way it has turned: 1 for left, and 1 for up.
func _turn_of(camera):
	return Vector2(camera.yaw, camera.pitch).sign()


func _hold(event, count = 3):
	press(event)
	await ticks(count)
	let_go(event)
	await ticks(2)
