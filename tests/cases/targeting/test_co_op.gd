extends InputCase
## Two players in one world.


func test_each_player_has_their_own_device_camera_and_lock():
	var one = _add_seat(-5, 0, {use_gamepad = false})
	var two = _add_seat(5, PI, {use_keyboard_and_mouse = false, gamepad_device = 1})
	var enemies = [-7, 7].map(func(x): return add_enemy(Vector3(x, 0, 0)))
	press(key(KEY_W))
	press(stick(JOY_AXIS_LEFT_Y, -1, 1))
	tap(click(MOUSE_BUTTON_LEFT))
	tap(pad(JOY_BUTTON_B, 1))
	tap(pad(JOY_BUTTON_A, 0))
	await ticks(1)
	check_eq([one.body.heard, two.body.heard], [["+light"], ["+dodge"]])
	check_near(one.body.move_intent, Vector3.FORWARD, 0.001)
	check_near(two.body.move_intent, Vector3.BACK, 0.001)
	tap(pad(JOY_BUTTON_RIGHT_STICK, 1))
	await ticks(90)
	check_eq([one.lock.target, two.lock.target], [null, enemies[1]])
	check_near(Vector3(one.camera.yaw, two.camera.yaw, 0), Vector3(0, -PI / 2, 0), 0.01)
	tap(key(KEY_TAB))
	await ticks(1)
	check_eq([one.lock.target, two.lock.target], enemies)


func test_players_share_a_keyboard_through_prefixed_actions():
	for seat in [["p1_", KEY_F, KEY_A], ["p2_", KEY_J, KEY_H]]:
		add_action(seat[0] + "attack", [key(seat[1])])
		add_action(seat[0] + "move_left", [key(seat[2])])
	var one = _add_seat(-5, 0, {action_prefix = "p1_"})
	var two = _add_seat(5, 0, {action_prefix = "p2_"})
	press(key(KEY_J))
	press(key(KEY_A))
	await ticks(1)
	check_eq([one.body.heard, two.body.heard], [[], ["+light"]])
	check_eq([one.body.move_intent, two.body.move_intent], [Vector3.LEFT, Vector3.ZERO])


func test_shared_action_is_still_split_by_gamepad():
	add_action("move_left", [stick(JOY_AXIS_LEFT_X, -1)])
	var one = _add_seat(-5, 0, {gamepad_device = 0})
	var two = _add_seat(5, 0, {gamepad_device = 1})
	press(stick(JOY_AXIS_LEFT_X, -1, 1))
	await ticks(1)
	check_eq([one.body.move_intent, two.body.move_intent], [Vector3.ZERO, Vector3.LEFT])


func _add_seat(x, yaw, properties):
	var own_lock = LockOnComponent.new()
	add_body(properties, [own_lock]).position.x = x
	var camera = Build.with(CombatCamera.new(), {fighter = body, yaw = yaw})
	add(Build.with(SubViewport.new(), {}, [camera]))
	return {body = body, lock = own_lock, camera = camera}
