extends TestCase
## What scripts do to nodes, for every class and signal that ClassDB lists for the addon.

const Scenes = preload("scenes.gd")
const Values = preload("odd_values.gd")

const CALLBACKS = """
func _enter_tree() -> void: pass
func _exit_tree() -> void: pass
func _ready() -> void: pass
func _process(_delta: float) -> void: pass
func _physics_process(_delta: float) -> void: pass
func _input(_event: InputEvent) -> void: pass
func _notification(_what: int) -> void: pass
"""

## By scene: "Class.signal" for each signal that it emits in a plain arena.
static var _plain = {}

var _arena
var _heard = []
## The signal whose first emission runs `_handler`.
var _trigger = ""
var _handler


func test_the_scenes_emit_every_signal():
	var heard = (await _plain_signals()).values().reduce(func(a, b): return a + b)
	for type in Values.classes():
		for info in ClassDB.class_get_signal_list(type, true):
			check("%s.%s" % [type, info.name] in heard, "no scene emits %s.%s" % [type, info.name])


func test_every_handler_may_call_every_method_of_every_node():
	await _from_every_signal(_call_everything)


func test_every_handler_may_free_the_player():
	await _from_every_signal(func(emitter): _free(_arena.player, emitter))


func test_every_handler_may_free_the_enemy():
	await _from_every_signal(func(emitter): _free(_arena.enemy, emitter))


func test_every_handler_may_free_the_whole_level():
	await _from_every_signal(func(_emitter): _arena.free())


func test_every_class_works_under_a_subclass_with_its_own_callbacks():
	await _check_as_plain(func(): pass, _subclass_everything)


func test_every_node_works_as_new_when_removed_and_added_again():
	await _check_as_plain(func(): _nodes().map(_add_again))


func test_every_node_works_as_new_when_reparented_and_put_back():
	await _check_as_plain(func(): _nodes().map(_send_to_another_world))


func test_duplicated_fighters_work_as_new():
	var replace = func():
		for role in ["player", "enemy"]:
			var original = _arena.get(role)
			_arena.set(role, original.duplicate(DUPLICATE_DEFAULT & ~DUPLICATE_USE_INSTANTIATION))
			original.free()
			_arena.add_child(_arena.get(role))
	await _check_as_plain(replace)


func _plain_signals():
	for scene in Scenes.NAMES.slice(_plain.size()):
		_plain[scene] = await _play(scene)
	return _plain


func _check_as_plain(change, prepare = Callable()):
	for scene in await _plain_signals():
		check_eq(await _play(scene, change, prepare), _plain[scene], scene)


func _from_every_signal(handler):
	# Calls in the wrong state are reported, and so is an emitter that is freed.
	allow_errors()
	var done = {}
	for scene in await _plain_signals():
		for each in _plain[scene].filter(func(each): return each not in done):
			done[each] = true
			_trigger = each
			_handler = handler
			await _play(scene)
			check(_handler == null, each + " came")


## Returns the signals that came, in order of name. `prepare` runs before the arena enters the tree,
## and `change` after it has run for a while.
func _play(scene, change = Callable(), prepare = Callable()):
	_arena = Scenes.stage()
	if prepare:
		prepare.call()
	add_child(_arena)
	await ticks(2)
	if change:
		change.call()
	await ticks(2)
	await get_tree().physics_frame
	var world = CombatWorld.of(self)
	var listeners = []
	for object in _nodes() + [world]:
		for info in ClassDB.class_get_signal_list(object.get_class(), true):
			var hear = func(...arguments): _hear(arguments[-2], arguments[-1])
			listeners.append([object, info.name, hear.bind(object, info.name)])
			object.connect(info.name, listeners[-1][2])
	_heard = []
	if scene in Scenes.REFUSALS and _trigger == "":
		expect_error(["cannot join"])
	Scenes.play(scene, _arena, func(): return _trigger == "" or _handler != null)
	await ticks(6)
	var heard = _heard.duplicate()
	for listener in listeners.filter(func(listener): return is_instance_valid(listener[0])):
		listener[0].disconnect(listener[1], listener[2])
	if is_instance_valid(_arena):
		check_eq(_arena.broken_transforms(), [], _trigger)
		_arena.free()
	heard.sort()
	return heard


func _hear(emitter, signal_name):
	if not is_instance_valid(emitter):
		return
	var label = "%s.%s" % [emitter.get_class(), signal_name]
	if label not in _heard:
		_heard.append(label)
	if label == _trigger and _handler != null:
		var handler = _handler
		_handler = null
		handler.call(emitter)


func _nodes():
	var types = Values.classes()
	var nodes = _arena.find_children("", "Node", true, false)
	var is_public = func(node): return node in node.get_parent().get_children()
	return nodes.filter(func(node): return node.get_class() in types and is_public.call(node))


func _call_everything(_emitter):
	var objects = _arena.objects()
	for object in _nodes() + [CombatWorld.of(self)]:
		for info in ClassDB.class_get_method_list(object.get_class(), true):
			var arguments = info.args.map(Values.ordinary.bind(objects))
			# A setter is given what it has, so that the calls after it still find a fight.
			if info.name.begins_with("set_") and info.name.substr(4) in object:
				arguments = [object.get(info.name.substr(4))]
			object.callv(info.name, arguments)


## Godot refuses to free the very object that is emitting, but not its parent.
func _free(fighter, emitter):
	if fighter == emitter:
		var holder = Node3D.new()
		_arena.remove_child(fighter)
		holder.add_child(fighter)
		holder.free()
	else:
		fighter.free()


func _subclass_everything():
	for node in _nodes():
		var script = GDScript.new()
		script.source_code = "extends %s\n%s" % [node.get_class(), CALLBACKS]
		check_eq(script.reload(), OK)
		node.set_script(script)


func _add_again(node):
	var parent = node.get_parent()
	parent.remove_child(node)
	parent.add_child(node)


func _send_to_another_world(node):
	var parent = node.get_parent()
	var viewport = Build.with(SubViewport.new(), {own_world_3d = true})
	var stranger = Node3D.new()
	add_child(Build.with(viewport, {}, [stranger]))
	node.reparent(stranger, false)
	node.reparent(parent, false)
	viewport.free()
