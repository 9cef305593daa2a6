extends FighterCase
## Handlers, subclasses and pools cannot break a fighter.

const PARTS = [".", "Arm/Hand/Weapon", "Guard", "Vitals"]
const CALLBACKS = """extends %s
func _ready(): pass
func _process(_delta): pass
func _physics_process(_delta): pass
"""

var _roots = []
var _fired = false


func test_handler_of_any_signal_may_call_every_method_of_both_fighters():
	await _from_every_signal(func(_own): _call_everything())


func test_handler_of_any_signal_may_free_the_other_fighter_at_once():
	await _from_every_signal(func(own): _roots[1 - own].free())


func test_handler_of_any_signal_may_remove_and_free_its_own_fighter():
	await _from_every_signal(_discard)


func test_subclasses_with_their_own_callbacks_still_fight():
	var made = make_fighter()
	for path in PARTS:
		var part = made.root.get_node(path)
		var script = Build.with(GDScript.new(), {source_code = CALLBACKS % part.get_class()})
		script.reload()
		part.set_script(script)
	await begin({}, made)
	await _check_fights()


func test_fighter_that_is_pooled_in_mid_attack_comes_back_as_new():
	await begin()
	for wait in [0, 5]:
		tap()
		await run_for(0.4)
		tap()
		remove_child(body)
		await ticks(wait)
		add_child(body)
		await ticks(3)
		check_eq(
			[body.action, story],
			[CombatCharacterBody.ACTION_FREE, [&"swing", &"finished"]],
			str(wait)
		)
		await _check_fights()
		story.clear()


func test_reparented_and_duplicated_fighters_fight():
	await begin()
	body.reparent(add(Node3D.new()))
	await _check_fights()
	tap()
	await run_for(0.4)
	var copy = body.duplicate()
	await start_over()
	await begin({}, Rig.around(copy))
	await _check_fights()


func test_any_number_in_any_property_leaves_the_fighter_finite():
	for number in [NAN, INF, -INF, -1.0, 0.0, 1e30]:
		await begin()
		var window = span(CombatWindow.KIND_PARRY, 0, 1)
		first_move().windows.append(window)
		for object in [body, guard, first_move(), window]:
			for property in ClassDB.class_get_property_list(object.get_class(), true):
				if property.type == TYPE_FLOAT:
					object.set(property.name, number)
		body.aim_target = add_ball(Vector3(1, 1, -3))
		for input in [&"light", &"dodge", &"guard"]:
			body.request(input)
			await ticks(5)
			strike({damage = 1, knockback = number, hit_stop_time = number})
			await ticks(5)
			body.cancel()
		body.perform(&"fall", true, false, number)
		await ticks(5)
		check(body.transform.is_finite() and is_finite(arm()), str(number))
		await start_over()


func _check_fights():
	var ball = add_ball_at(0.5)
	await ticks(3)
	tap()
	await run_for(1.1)
	check_eq(vitals_of(ball).health, 90.0)
	ball.free()
	guard.raise()
	await ticks(2)
	check_eq(strike(), CombatHit.OUTCOME_PARRIED)
	guard.lower()
	await run_for(1)
	check_eq([body.action, shown()], [CombatCharacterBody.ACTION_FREE, &"idle"])


func _from_every_signal(action):
	var sample = make_fighter().root
	var signals = []
	for path in PARTS:
		for info in ClassDB.class_get_signal_list(sample.get_node(path).get_class(), true):
			signals.append([path, info.name])
	sample.free()
	set_tick_rate(20)
	for entry in signals:
		await begin()
		_roots = [body, add_foe().root]
		await ticks(2)
		_fired = false
		for own in 2:
			var handler = func(_a = null, _b = null): _fire_once(action, own)
			_roots[own].get_node(entry[0]).connect(entry[1], handler)
		for deed in _deeds():
			if _fired:
				break
			deed.call()
			await run_for(0.8)
		await run_for(0.5)
		check(_fired, entry[1])
		await start_over()


## Between them, these emit every signal.
func _deeds():
	return [
		tap,
		guard.raise,
		strike.bind({damage = 500}),
		strike,
		guard.lower,
		func(): pass,
		guard.raise,
		func():
			guard.lower()
			guard.raise()
			await ticks(1)
			strike(),
		guard.lower,
		body.perform.bind(&"hit"),
		func():
			tap(&"dodge")
			await ticks(4)
			strike(),
		vitals.add_status.bind(status({duration = 0.2}), null),
		func():
			vitals.max_posture = 5.0
			guard.raise(),
		strike,
		guard.lower,
		func():
			for each in _roots:
				Build.with(
					each,
					{position = Vector3.FORWARD * 2.4 * _roots.find(each), velocity = Vector3.ZERO}
				)
				each.face(Vector3.FORWARD if each == body else Vector3.BACK)
				each.cancel()
				each.weapon.can_clash = true
				each.request(&"light"),
		func(): pass,
		tap.bind(&"jump"),
		add_scenery.bind(Vector3(0.1, 4, 0.1), Rig.at(0.35)),
		tap,
		strike.bind({damage = 500}),
		vitals.revive,
		body.set.bind("weapon", null),
	]


func _fire_once(action, own):
	if not _fired:
		_fired = true
		action.call(own)


func _discard(own):
	remove_child(_roots[own])
	_roots[own].queue_free()


func _call_everything():
	for parts in _roots.map(func(root): return PARTS.map(root.get_node)):
		for part in parts:
			for method in ClassDB.class_get_method_list(part.get_class(), true):
				var getter = method.name.replace("set_", "get_")
				if method.name.begins_with("set_") and part.has_method(getter):
					part.call(method.name, part.call(getter))
				elif method.name == "get_slide_collision":
					range(part.get_slide_collision_count()).map(part.get_slide_collision)
				else:
					part.callv(method.name, method.args.map(_argument.bind(parts)))


func _argument(info, parts):
	match info.type:
		TYPE_OBJECT:
			var objects = {
				CombatStatus = status(),
				CombatHit = CombatHit.new(),
				MeleeWeapon = parts[1],
				CombatMove = first_move()
			}
			return objects.get(info.class_name, get_node("Scenery"))
		TYPE_DICTIONARY:
			return parts[3].save_state()
		TYPE_STRING_NAME:
			return &"swing"
		TYPE_VECTOR3:
			return Vector3.RIGHT
	return type_convert(1, info.type)
