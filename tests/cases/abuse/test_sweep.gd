extends TestCase
## Gives odd values to every property and method that ClassDB lists for the addon's classes.

const Arena = preload("arena.gd")
const Values = preload("odd_values.gd")

## From the start of a sweep to after its blade has landed.
const STRIKE_TICKS = 8

var _arena
var _frees = 0
var _inside = false


func test_properties_outside_the_tree():
	await _sweep(_properties, _set_property)


func test_methods_outside_the_tree():
	await _sweep(_methods, _call_method)


func test_properties_in_a_fight():
	_inside = true
	await _sweep(_properties, _set_property)


func test_methods_in_a_fight():
	_inside = true
	await _sweep(_methods, _call_method)


func test_all_numbers_at_once_through_a_whole_strike():
	_inside = true
	await _sweep(_modes, _set_all_numbers)


func test_a_handler_may_free_the_node_under_any_setter_or_method():
	_inside = true
	await _sweep(_members_that_may_emit, _free_from_signals)
	check(_frees > 0, "some setters and methods emit at once")


func test_the_swept_fight_lands_its_hit_in_time():
	_inside = true
	_renew_arena()
	for attempt in 3:
		await _subject("MeleeWeapon")
		var vitals = _arena.enemy.get_node("Vitals")
		check_eq(vitals.health, vitals.max_health)
		await ticks(STRIKE_TICKS)
		check(vitals.health < vitals.max_health)


func test_a_broken_transform_is_noticed():
	_renew_arena()
	var marker = Build.with(Node3D.new(), {name = "Marker"})
	_arena.add_child(marker)
	check_eq(_arena.broken_transforms(), [])
	marker.position.y = NAN
	check_eq(_arena.broken_transforms(), [^"Marker"])


func _sweep(members_of, abuse):
	allow_errors()
	var types = Values.classes()
	check("MeleeWeapon" in types, "the addon's classes are listed")
	await ticks(1)
	for type in types:
		var members = members_of.call(type)
		if members and (_inside or _arena == null):
			_renew_arena()
		for member in members:
			var label = "%s.%s" % [type, member.name]
			var subject = await _subject(type)
			await abuse.call(type, subject, member, label)
			if not _inside and is_instance_valid(subject) and subject is Node:
				subject.free()


## A fight is kept for as long as its player can attack, since a new one is costly.
func _subject(type):
	if not _inside:
		return ClassDB.instantiate(type) if ClassDB.can_instantiate(type) else null
	await get_tree().physics_frame
	if not _arena.broken_transforms().is_empty() or not _arena.start_attack():
		_renew_arena()
		check(_arena.start_attack(), "a new player attacks")
	return _arena.find(StringName(type))


func _renew_arena():
	if is_instance_valid(_arena):
		_arena.free()
	_arena = Arena.new()
	add_child(_arena)


## One member for each choice of each enum, since a mode decides which numbers are used.
func _modes(type):
	var modes = [{name = "", value = null}]
	for info in _properties(type).filter(func(info): return info.hint == PROPERTY_HINT_ENUM):
		var choices = info.hint_string.split(",")
		for index in range(1, choices.size()):
			var value = int(choices[index].get_slice(":", 1)) if ":" in choices[index] else index
			modes.append({name = info.name, value = value})
	return modes


func _set_all_numbers(type, subject, mode, label):
	var numbers = _properties(type).filter(func(info): return info.type == TYPE_FLOAT)
	for value in Values.MORE_FLOATS if subject and numbers else []:
		subject = await _subject(type)
		var names = numbers.map(func(info): return info.name) + [mode.name]
		var originals = names.map(subject.get)
		for info in numbers:
			subject.set(info.name, value)
		subject.set(mode.name, mode.value)
		await _survive(subject, label, [mode.value, value], STRIKE_TICKS)
		for index in names.size():
			subject.set(names[index], originals[index])


func _properties(type):
	return ClassDB.class_get_property_list(type, true).filter(
		func(info): return ClassDB.class_get_property_setter(type, info.name) != &""
	)


## Setters are swept as properties.
func _methods(type):
	var setters = _properties(type).map(
		func(info): return String(ClassDB.class_get_property_setter(type, info.name))
	)
	var getters = _properties(type).map(
		func(info): return String(ClassDB.class_get_property_getter(type, info.name))
	)
	return ClassDB.class_get_method_list(type, true).filter(
		func(info): return info.name not in setters + getters
	)


func _members_that_may_emit(type):
	if ClassDB.class_get_signal_list(type, true).is_empty():
		return []
	return _properties(type) + _methods(type)


func _set_property(_type, subject, info, label):
	if subject == null:
		return
	var original = subject.get(info.name)
	for value in Values.odd(info, _arena.objects()):
		if not is_instance_valid(subject):
			return
		if value is Array and subject.get(info.name).is_typed():
			var typed = subject.get(info.name).duplicate()
			typed.clear()
			typed.resize(value.size())
			value = typed
		subject.set(info.name, value)
		subject.get(info.name)
		await _survive(subject, label, [value])
	if is_instance_valid(subject):
		subject.set(info.name, original)


func _call_method(type, subject, info, label):
	if subject == null and not info.flags & METHOD_FLAG_STATIC:
		return
	var objects = _arena.objects()
	var ordinary = info.args.map(Values.ordinary.bind(objects))
	var calls = [ordinary]
	for index in ordinary.size():
		for value in Values.odd(info.args[index], objects):
			calls.append(ordinary.duplicate())
			calls[-1][index] = value
	for arguments in calls:
		if info.flags & METHOD_FLAG_STATIC:
			_free_strays(ClassDB.callv("class_call_static", [type, info.name] + arguments), objects)
		elif is_instance_valid(subject):
			subject.callv(info.name, arguments)
		await _survive(subject, label, arguments)


## Frees the nodes that a method made for its caller.
func _free_strays(result, known):
	for value in result.values() if result is Dictionary else [result]:
		if value is Node and value.get_parent() == null and value not in known:
			value.free()


func _free_from_signals(type, subject, info, _label):
	if subject is not Node:
		return
	var signals = ClassDB.class_get_signal_list(type, true)
	var frees_before = _frees
	# Only once, since a window that is freed while open emits `ended`.
	var handler = func(..._arguments):
		if _frees == frees_before:
			_frees += 1
			_arena.free()
	for each in signals:
		subject.connect(each.name, handler)
	if info.has("args"):
		subject.callv(info.name, info.args.map(Values.ordinary.bind(_arena.objects())))
	else:
		var original = subject.get(info.name)
		for value in Values.odd(info, []) + [original]:
			if is_instance_valid(subject):
				subject.set(info.name, value)
	if is_instance_valid(subject):
		for each in signals:
			subject.disconnect(each.name, handler)
	else:
		await ticks(2)
		_renew_arena()


func _survive(subject, label, values, duration = 2):
	if not _inside:
		if is_instance_valid(subject) and subject is Node3D:
			check(subject.transform.is_finite(), label)
		return
	if is_instance_valid(subject) and subject is CombatHit:
		subject.deliver(_arena.enemy)
	await ticks(duration)
	var broken = _arena.broken_transforms()
	if not broken.is_empty():
		check(false, "%s given %s broke %s" % [label, str(values).left(80), broken[0]])
