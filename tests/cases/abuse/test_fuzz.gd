extends TestCase
## Damages saved states and moveset files value by value, so that most get past the parser, and then
## fights on with whatever was accepted.

const Scenes = preload("scenes.gd")
const Values = preload("odd_values.gd")

const NUMBERS = [0, 1, 2, -1, 0.5, 1e-9, 3, 64, 1e9, 2147483647, 4294967295, 3e38, -1e9]
const WORDS = ["", "light", "dodge", "guard", "attack_1", "idle", "cone", "volume", "parry", "air"]
const NONSENSE = [null, true, "1", NAN, INF, 1e308, 9223372036854775807, [], {}, Vector3.ONE]

var _random = Build.with(RandomNumberGenerator.new(), {seed = 7})
var _arena


func test_saved_states():
	await _begin()
	var types = Values.classes().filter(ClassDB.class_has_method.bind("load_state"))
	check(types.size() >= 3)
	_arena.get_node("Encounter").start()
	await ticks(5)
	for type in types:
		var node = _arena.find(StringName(type))
		var sound = node.save_state()
		var accepted = 0
		for attempt in 600:
			var before = node.save_state()
			var state = _damaged(sound, NONSENSE + [Values.freed(), node])
			if node.load_state(state):
				accepted += 1
				await ticks(1)
				check(
					node.load_state(JSON.parse_string(JSON.stringify(node.save_state()))),
					str(state)
				)
			else:
				check_eq(node.save_state(), before, "a refusal changes nothing")
		check(accepted > 30 and accepted < 570, "%s accepted %d of 600" % [type, accepted])
		check_eq(_arena.broken_transforms(), [], type)
		node.load_state(sound)


func test_moveset_files():
	await _begin()
	var player = _arena.player
	player.weapon.moveset.moves[0].windows.append(CombatWindow.new())
	var sound = CombatAuthoring.export_moves(player)
	var accepted = 0
	for attempt in 200:
		var before = CombatAuthoring.export_moves(player)
		var file = JSON.parse_string(sound)
		# The first move and its window are the ones that the fight uses.
		var parts = [file, file.weapons[0], file.weapons[0].moves[0], file.windows[0]]
		for edit in 3:
			_damage(_pick(parts), [null, true, "1", [], {}])
		var error = CombatAuthoring.import_moves(player, JSON.stringify(file))
		if error:
			check(error.begins_with("line "), error)
			check(CombatAuthoring.export_moves(player) == before, "a refusal changes nothing")
			continue
		accepted += 1
		await get_tree().physics_frame
		_arena.start_attack()
		await ticks(10)
		check_eq(_arena.broken_transforms(), [])
		CombatAuthoring.get_frame_data(player)
		check_eq(CombatAuthoring.import_moves(player, CombatAuthoring.export_moves(player)), "")
	check(accepted > 20 and accepted < 180, "accepted %d of 200" % accepted)


func _begin():
	allow_errors()
	_arena = Scenes.stage()
	add_child(_arena)
	await ticks(2)


func _pick(choices):
	return choices[_random.randi() % choices.size()]


func _damaged(state, nonsense):
	var copy = state.duplicate()
	for edit in _random.randi_range(1, 2):
		_damage(copy, nonsense)
	return copy


## Changes one value somewhere in a dictionary or an array, mostly to another of its own type.
func _damage(holder, nonsense):
	if holder.is_empty():
		return
	var key = _pick(holder.keys() if holder is Dictionary else range(holder.size()))
	var value = holder[key]
	var roll = _random.randf()
	if roll < 0.05:
		holder.erase(key if holder is Dictionary else value)
	elif roll < 0.15:
		holder[key] = _pick(nonsense)
	elif typeof(value) in [TYPE_ARRAY, TYPE_DICTIONARY]:
		_damage(value, nonsense)
	elif typeof(value) == TYPE_BOOL:
		holder[key] = not value
	else:
		holder[key] = _pick(WORDS if typeof(value) == TYPE_STRING else NUMBERS)
