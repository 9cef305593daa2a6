extends AuthoringCase
## Files that people write by hand: each edit takes effect and loses nothing, or is refused.

const FIGHTER = preload("res://addons/melee_kit/scenes/fighter.tscn")
const FILE = '{"format": "melee_kit_moves", "version": 1, %s}'
const MOVES = '"weapons": [{"path": "Hand/Sword", "moves": [%s]}]'
const WINDOWS = '"windows": [%s]'

var _fighter
var _sword


func _fresh():
	_fighter = add(FIGHTER.instantiate())
	_sword = _fighter.get_node("Hand/Sword")
	_sword.moveset = _sword.moveset.duplicate_deep(Resource.DEEP_DUPLICATE_ALL)
	return _exported()


func _exported():
	return JSON.parse_string(CombatAuthoring.export_moves(_fighter))


func _import(part, records):
	return CombatAuthoring.import_moves(_fighter, FILE % (part % records))


func test_one_line_changes_one_setting_however_it_names_the_move():
	var ways = [
		'"name": "backhand"',
		'"name": " Backhand"',
		'"name": "attack_2"',
		'"animation": "attack_2"',
		'"animation": "Attack 2", "name": ""',
		'"animation": "attack_2", "name": "BACKHAND"',
	]
	for way in ways:
		var wanted = _fresh()
		wanted.weapons[0].moves[1].speed = 2.0
		check_eq(_import(MOVES, '{%s, "speed": 2, }, // quicker\n' % way), "")
		check_eq(_exported(), wanted, way)


func test_a_window_is_found_however_its_path_is_typed():
	for path in [
		"hand/sword/spin ", "Hand\\\\Sword\\\\Spin", "./Hand/Sword/Spin/", "$Hand/Sword/Spin"
	]:
		var wanted = _fresh()
		wanted.windows[2].merge({damage = 5.0, move = "spin"}, true)
		check_eq(_import(WINDOWS, '{"path": "%s", "damage": 5, "move": "Spin"}' % path), "")
		check_eq(_exported(), wanted, path)


func test_names_that_refer_to_moves_and_inputs_take_their_spelling():
	_fresh()
	var cancel = '{"kind": "Cancel", "start_time": 0, "end_time": 0.1, "cancel_into": ["Dodge"]}'
	var edit = '{"name": "spin", "input": "Heavy ", "links": ["Rush"], "windows": [%s]}'
	check_eq(_import(MOVES, edit % cancel), "")
	var spin = _exported().weapons[0].moves[2]
	check_eq([spin.input, spin.links, spin.windows[0].cancel_into], ["heavy", ["rush"], ["dodge"]])
	check_eq(_import(MOVES, edit % '{"kind": "cancel", "start_time": 0, "end_time": 0.2}'), "")
	check_eq(_exported().weapons[0].moves[2].windows[0].cancel_into, ["dodge"])


func test_a_slip_is_refused_with_the_nearest_name():
	var window = '{"kind": "cancel", "start_time": %s, "end_time": 9, "cancel_into": [%s]}'
	var cancel = '"windows": [' + window + "]"
	var slips = [
		[MOVES, '"name": "bakchand"', '"backhand"'],
		[MOVES, '"name": "bakhand", "animation": "attack_2"', '"backhand"'],
		[MOVES, '"animation": "atack_2"', '"attack_2"'],
		[MOVES, '"speed": 2', 'no "name"'],
		[MOVES, '"name": "spin", "sped": 2', '"speed"'],
		[MOVES, '"name": "spin", "input": "heavvy"', '"heavy"'],
		[MOVES, '"name": "spin", "links": ["ripost"]', '"riposte"'],
		[MOVES, '"name": "spin", "ai_min_health_ratio": 50', "from 0 to 1"],
		[MOVES, '"name": "spin", ' + cancel % [0, '"doge"'], '"dodge"'],
		[MOVES, '"name": "spin", ' + cancel % [8, ""], "clip seconds"],
		[MOVES, '"name": "spin"}, {"name": "Spin"', "twice"],
		[WINDOWS, '"path": "Hand/Sword/Overhed"', '"Hand/Sword/Overhead"'],
		[WINDOWS, '"path": "Hand/Sword/Overhed", "animation": "attack_heavy"', 'Sword/Overhead"'],
		[WINDOWS, '"path": "Overhead"', '"Hand/Sword/Overhead"'],
		[WINDOWS, '"path": "Hand/Swrod/Overhead"', '"Hand/Sword/Overhead"'],
		[WINDOWS, '"path": "Hand/Sword/Spin", "move": "spn"', '"spin"'],
		[WINDOWS, '"path": "Hand/Sword/Spin", "move": "rush"', '"attack_run"'],
		[WINDOWS, '"path": "Hand/Sword/Spin", "end_time": 0.1', "before start_time 0.45"],
		[WINDOWS, '"path": "Hand/Sword/Spin", "start_time": 27, "end_time": 36', "clip seconds"],
		['"weapons": [%s]', '"path": "Hand/Sord"', '"Hand/Sword"'],
	]
	var before = _fresh()
	for slip in slips:
		var error = _import(slip[0], "{%s}" % slip[1])
		check(error.begins_with("line 1: ") and slip[2] in error, "%s: %s" % [slip[1], error])
		check_eq(_exported(), before, slip[1])


func test_new_moves_and_windows_are_added_and_outlast_a_later_edit():
	_fresh()
	check_eq(_import(MOVES, '{"name": "spin_2", "animation": "attack_3", "input": "right"}'), "")
	check_eq(_import(WINDOWS, '{"path": "Hand/Sword/Spin2", "animation": "attack_3"}'), "")
	check_eq(_import(WINDOWS, '{"path": "Hand/Sword/Rush", "damage": 1}'), "")
	check_eq([_sword.moveset.moves.size(), _sword.moveset.moves[7].input], [8, &"right"])
	check(_sword.has_node("Spin2"))
	check('"spin" or "spin_2"' in _import(MOVES, '{"animation": "attack_3", "speed": 2}'))


func test_an_export_old_or_new_removes_what_is_taken_out_of_it():
	for is_old in [true, false]:
		var file = _fresh()
		file.weapons[0].moves.remove_at(1)
		if is_old:
			file.erase("remove_unlisted")
		check_eq(CombatAuthoring.import_moves(_fighter, JSON.stringify(file)), "")
		check_eq(_exported().weapons, file.weapons)


func test_an_edit_to_one_of_two_weapons_with_one_moveset_holds():
	_fresh()
	var twin = Build.with(MeleeWeapon.new(), {name = "Twin", moveset = _sword.moveset})
	_sword.add_sibling(twin)
	var file = _exported()
	file.weapons[0].moves[0].speed = 3.0
	check_eq(CombatAuthoring.import_moves(_fighter, JSON.stringify(file)), "")
	check_eq(twin.moveset.moves[0].speed, 3.0)
	file.weapons[0].moves[0].speed = 4.0
	file.weapons[1].moves[0].speed = 5.0
	check("same moveset" in CombatAuthoring.import_moves(_fighter, JSON.stringify(file)))


func test_whatever_is_exported_is_imported_mistakes_and_all():
	_fresh()
	var moves = _sword.moveset.moves
	Build.with(moves[0], {links = ["nothing"], input = &"ligth", speed = -1.0})
	Build.with(moves[0].windows[0], {start_time = 5.0, cancel_into = ["dash"]})
	Build.with(moves[0].windows[1], {kind = 9})
	Build.with(moves[1], {name = &"forehand", animation = &"no such clip", ai_min_health_ratio = 2})
	Build.with(moves[2], {name = &"Forehand ", travel_distance = NAN})
	moves.append_array([null, CombatMove.new(), moves[3]])
	var tags = range(300).map(str) + ["é".repeat(900), '"\\ // */']
	Build.with(_sword.get_node("Spin"), {start_time = 9.0, move = &"gone", tags = tags})
	_sword.add_child(AttackTraceNotify.new())
	var text = CombatAuthoring.export_moves(_fighter)
	check_eq(CombatAuthoring.import_moves(_fighter, text), "")
	check_eq(CombatAuthoring.export_moves(_fighter), text)
	var edited = text.replace('"damage": 35.0', '"damage": 36.0').replace("1.15", "1.25")
	check_eq(CombatAuthoring.import_moves(_fighter, edited), "")
	check_eq(CombatAuthoring.export_moves(_fighter), edited)
	var alone = _sword.duplicate()
	check_eq(CombatAuthoring.import_moves(alone, CombatAuthoring.export_moves(alone)), "")
	alone.free()
	_fighter.free()
