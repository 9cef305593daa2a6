extends AuthoringCase

var knight
var _path = "user://moves_%d.json" % OS.get_process_id()


func test_edited_numbers_reach_the_fighter_and_importing_the_original_undoes_them():
	knight = add_knight()
	var original = CombatAuthoring.export_moves(knight)
	var first = weapon_of(knight).moveset.moves[0]
	first.swing_sound = AudioStreamWAV.new()
	var file = JSON.parse_string(original)
	file.weapons[0].moves[0].speed = 1.5
	file.weapons[0].moves[0].windows = [{kind = "armor", start_time = 0.1, end_time = 0.2}]
	file.weapons[0].moves.append({animation = "hit", name = "shove", input = "special"})
	file.windows[0].damage = 77
	file.windows.append({path = "Shove", animation = "hit", mode = "cone"})
	check_eq(CombatAuthoring.import_moves(knight, JSON.stringify(file)), "")
	check_eq([first.speed, first.windows[0].kind], [1.5, CombatWindow.KIND_ARMOR])
	check_eq(knight.get_node(file.windows[0].path).damage, 77.0)
	check_eq(knight.get_node("Shove").mode, AttackTraceNotify.MODE_CONE)
	check_eq(weapon_of(knight).moveset.find_move("shove").input, &"special")
	check_eq(CombatAuthoring.import_moves(knight, original), "")
	check_eq(CombatAuthoring.export_moves(knight), original)
	check(weapon_of(knight).moveset.moves[0].swing_sound != null, "what a file lacks is kept")
	await ticks(1)


func test_a_file_holds_every_plain_setting_of_a_move():
	var move = JSON.parse_string(CombatAuthoring.export_moves(add_knight())).weapons[0].moves[0]
	for property in ClassDB.class_get_property_list("CombatMove", true):
		if property.usage & PROPERTY_USAGE_STORAGE and property.type != TYPE_OBJECT:
			check(property.name in move, property.name)


func test_a_file_saved_by_notepad_loads_the_same():
	knight = add_knight()
	check_eq(CombatAuthoring.save_moves(knight, _path), "")
	var text = FileAccess.get_file_as_string(_path).replace('"speed": 1.0', '"Speed": 2')
	_write(PackedByteArray([0xFF, 0xFE]) + text.replace("\n", "\r\n").to_utf16_buffer())
	check_eq(CombatAuthoring.load_moves(knight, _path), "")
	check_eq(weapon_of(knight).moveset.moves[0].speed, 2.0)
	DirAccess.remove_absolute(_path)


func test_a_bad_or_oversized_file_names_the_place_and_changes_nothing():
	knight = add_knight()
	var original = CombatAuthoring.export_moves(knight)
	var bad = original.replace('"speed": 1.0', '"speed": 2').replace('count": 1', 'count": 0')
	var line = bad.count("\n", 0, bad.find("hit_count")) + 1
	var cases = {
		bad: "line %d: windows[0].hit_count is 0" % line,
		original + " ".repeat(5 << 20): "larger than 4 MiB",
		"": "line 1",
	}
	for text in cases:
		_write(text.to_utf8_buffer())
		var error = CombatAuthoring.load_moves(knight, _path)
		check(cases[text] in error, error)
		check_eq(CombatAuthoring.export_moves(knight), original)
	DirAccess.remove_absolute(_path)
	check("cannot be opened" in CombatAuthoring.load_moves(knight, _path))
	check("cannot be written" in CombatAuthoring.save_moves(knight, "user://no/such/folder.json"))


func _write(bytes):
	FileAccess.open(_path, FileAccess.WRITE).store_buffer(bytes)
