extends InputCase
## Handlers, subclasses, pooling and bad values.

var camera
var enemies


func test_handlers_may_call_every_method():
	_add_all()
	var calls = []
	var meddle = func(_first = null, _second = null):
		calls.append(true)
		if calls.size() < 40:
			_call_everything()
	for source in _signals():
		source.connect(meddle)
	await _play()
	check(calls.size() >= 40)
	await _check_works()


func test_handlers_may_free_either_fighter():
	for index in 4:
		for victim in 2:
			_add_all()
			var doomed = [body, enemies[0]][victim]
			var source = _signals()[index]
			# Godot itself objects to freeing a node in the middle of its own signal.
			var is_own = doomed == source.get_object() or doomed.is_ancestor_of(source.get_object())
			var end = doomed.queue_free if is_own else doomed.free
			source.connect(func(_first = null, _second = null): end.call(), CONNECT_ONE_SHOT)
			await _play()
			check(not is_instance_valid(doomed), "signal %d, victim %d" % [index, victim])
			get_children().map(func(child): child.free())


func test_handler_may_free_the_fighter_while_a_script_sets_its_target():
	_add_all()
	expect_error(["was freed or unreferenced while a signal is being emitted"])
	lock.target_changed.connect(func(_previous, _current): body.free())
	lock.target = enemies[0]
	await ticks(1)
	check(not is_instance_valid(lock))


func test_handler_that_always_changes_the_lock_is_heard_in_order():
	_add_all()
	lock.target_changed.connect(func(_previous, _current): lock.lock_next())
	lock.target_changed.connect(func(previous, current): changes.append([previous, current]))
	lock.lock_next()
	await ticks(2)
	for index in range(1, changes.size()):
		check_eq(changes[index][0], changes[index - 1][1])


func test_subclasses_with_their_own_callbacks_work():
	_add_all()
	var nodes = [lock, camera, input, enemies[0].get_node("Point")]
	for node in nodes:
		var parent = node.get_parent()
		parent.remove_child(node)
		subclass(node).request_ready()
		parent.add_child(node)
	await _check_works()
	for node in nodes:
		check(node.called.has_all(["ready", "process", "physics_process", "unhandled_input"]))


func test_pooled_and_reparented_fighters_work_as_new():
	_add_all()
	await _play()
	for node in [body, enemies[0]]:
		remove_child(node)
		await ticks(1)
		add_child(node)
		node.reparent(add(Node3D.new()))
	check_eq(lock.target, null)
	await _check_works()


func test_duplicate_works_as_new():
	_add_all()
	await _play()
	var original = body
	body = add(original.duplicate())
	original.free()
	lock = body.get_node("LockOnComponent")
	camera = body.get_node("CombatCamera")
	input = body.get_node("CombatPlayerInput")
	await _check_works()
	check_eq(input.get_child_count(true), 1, "one listener")


func test_no_setting_can_break_a_transform():
	_add_all()
	lock.camera_pivot = add(Node3D.new())
	lock.require_line_of_sight = true
	press(key(KEY_W))
	press(stick(JOY_AXIS_RIGHT_Y, 1))
	for node in [lock, camera, input]:
		for property in ClassDB.class_get_property_list(node.get_class(), true):
			if property.type != TYPE_FLOAT:
				continue
			var before = node.get(property.name)
			for value in [NAN, INF, -INF, -1.0, 0.0, 1e30]:
				node.set(property.name, value)
				lock.lock_next()
				lock.find_soft_target(Vector3.FORWARD)
				camera.shake(1)
				move_mouse(Vector2(3, 3))
				await ticks(2)
				var finite = camera.transform.is_finite() and body.move_intent.is_finite()
				check(finite and lock.camera_pivot.transform.is_finite(), property.name)
			node.set(property.name, before)


func test_bad_arguments_are_reported():
	_add_all()
	expect_error(["CombatCamera", "shake", "finite"])
	camera.shake(NAN)
	expect_error(["CombatCamera", "orbit", "finite"])
	camera.orbit(INF, 0)
	expect_error(["CombatPlayerInput", "rumble", "finite"])
	input.rumble(1, NAN)


func test_input_on_a_node_that_cannot_be_driven_says_so_once():
	expect_error(["CombatPlayerInput", "request(action)"])
	add(CombatPlayerInput.new())
	tap(key(KEY_E))
	await ticks(3)


func test_camera_with_nobody_to_follow_says_so_once():
	expect_error(["CombatCamera", "Set its fighter"])
	add(Build.with(Node.new(), {}, [CombatCamera.new()]))
	await ticks(3)


func test_loose_camera_follows_the_only_player_and_outlives_them():
	add_body().position.x = 7
	camera = add(Build.with(CombatCamera.new(), {shoulder_offset = 0}))
	await ticks(3)
	check_near(camera.global_position.x, 7.0, 0.001)
	body.free()
	await ticks(3)
	check_near(camera.global_position.x, 7.0, 0.001)


func _add_all():
	lock = LockOnComponent.new()
	camera = CombatCamera.new()
	add_body({}, [lock, camera])
	var marked = point({name = "Point"}, [Build.with(Node3D.new(), {name = "Mark"})])
	enemies = [add_enemy(Vector3(-3, 0, 0), [marked]), add_enemy(Vector3(0, 0, -5))]


func _signals():
	var mark = enemies[0].get_node("Point/Mark")
	return [lock.target_changed, lock.lock_point_changed, mark.visibility_changed, body.told]


func _play():
	for event in [key(KEY_TAB), key(KEY_E), key(KEY_TAB), key(KEY_Q), key(KEY_TAB)]:
		tap(event)
		await ticks(2)


func _call_everything():
	for method in ["lock_next", "lock_left", "lock_right", "get_aim_position", "unlock"]:
		lock.call(method)
	lock.find_soft_target(Vector3.LEFT)
	lock.target = enemies[0]
	lock.fighter = body
	enemies[0].get_node("Point").is_locked()
	camera.orbit(0.1, 0.1)
	camera.shake(0.5)
	camera.snap()
	input.rumble(0.5, 0.1)
	input.enabled = false
	input.enabled = true
	strike(input.find_fighter(), enemies[1], 0)
	strike(enemies[0], camera.find_fighter(), 0)


func _check_works():
	await ticks(1)
	lock.unlock()
	body.heard = []
	tap(key(KEY_TAB))
	tap(key(KEY_E))
	await ticks(90)
	check_eq(body.heard, ["+heavy", "-heavy"])
	check_eq(lock.target, enemies[0])
	check(enemies[0].get_node("Point/Mark").visible)
	check_near(camera.global_rotation.y, PI / 2, 0.01)
