@tool
extends "editor_case.gd"
## Puts a changed library in place of the loaded one, as cargo xtask build does.

const ADDON = "res://addons/melee_kit/"
## A message in the library. Each rebuild changes the case of its first letter.
const MESSAGE = "The fighter has no clip named"

var rebuilds := 0
var saved: String
var moves: String
var panels: int
var others: Array


func test_an_open_scene_and_the_editors_tools_survive_two_rebuilds():
	EditorInterface.open_scene_from_path(ADDON + "scenes/enemy.tscn")
	await make_fighter()
	_add_one_of_every_class()
	weapon.blade_radius = 0.123
	weapon.moveset.moves[0].damage_scale = 4.5
	await _use_the_tools()
	saved = save()
	moves = CombatAuthoring.export_moves(fighter)
	panels = _count_panels()
	_rebuild()


func check_after_rebuild():
	find_kit()
	check_eq(_read_message().left(1), "t" if rebuilds == 1 else "T", "the new code runs")
	check(fighter == EditorInterface.get_edited_scene_root() and not others.is_empty())
	for pair in others:
		check_eq(pair[0].get_class(), pair[1])
	check_near(weapon.blade_radius, 0.123, 0.0001)
	check(CombatAuthoring.export_moves(fighter) == moves, "the moves are the same")
	check_eq(save(), saved)
	check_eq(_count_panels(), panels, "the old panels are gone")
	await undo()
	check(save() != saved, "an edit from before the rebuild is undone")
	await redo()
	check_eq(save(), saved)
	await _use_the_tools()
	saved = save()
	moves = CombatAuthoring.export_moves(fighter)
	if rebuilds < 2:
		_rebuild()
		return
	EditorInterface.open_scene_from_path(ADDON + "scenes/enemy.tscn")
	await find_fighter()
	check_near(fighter.attack_speed_scale, 0.6, 0.0001, "in the scene that was in the background")
	check_eq(CombatAuthoring.get_warnings(weapon), [])


func _add_one_of_every_class():
	for type in ClassDB.get_inheriters_from_class("Node"):
		if (
			ClassDB.class_get_api_type(type) == ClassDB.API_EXTENSION
			and ClassDB.can_instantiate(type)
		):
			if type not in ["MeleeWeapon", "AttackTraceNotify"]:
				var node: Node = ClassDB.instantiate(type)
				fighter.add_child(node, true)
				node.owner = fighter
				others.append([node, type])


## Leaves a preview showing, a gizmo drawn, a move in the inspector and an edit in the history.
func _use_the_tools():
	kit.get_parent().make_bottom_panel_item_visible(kit.dock)
	kit.dock.tabs.current_tab = 0
	var window := CombatAuthoring.find_windows(weapon, null)[0]
	await select(window)
	check(not kit.gizmos.sketch.faces.is_empty(), "the window's ribbon is drawn")
	var from: Vector2 = timeline.chart.bar_of(window).get_center()
	await check_undoable(drag.bind(timeline.chart._gui_input, from, from + Vector2(15, 0)), "drag")
	timeline.scrub(0.3)
	check(kit.preview.is_showing())
	EditorInterface.inspect_object(weapon.moveset.moves[0])
	await settle()
	check(
		not EditorInterface.get_inspector().find_children("*", "MenuButton", true, false).is_empty()
	)


func _count_panels() -> int:
	var nodes := get_tree().root.find_children("*", "", true, false)
	var is_ours := func(node):
		return node.get_script() in [kit.dock.get_script(), kit.make_fighter.get_script()]
	return nodes.filter(is_ours).size()


func _read_message() -> String:
	var move := weapon.moveset.moves[0]
	var clip := move.animation
	move.animation = "missing"
	var text := str(CombatAuthoring.get_frame_data(weapon))
	move.animation = clip
	return text.substr(text.findn(MESSAGE))


func _rebuild():
	var config := ConfigFile.new()
	config.load(ADDON + "melee_kit.gdextension")
	var keys := Array(config.get_section_keys("libraries"))
	var key: String = keys.filter(func(it): return Array(it.split(".")).all(OS.has_feature))[0]
	var library := ProjectSettings.globalize_path(ADDON + config.get_value("libraries", key))
	var bytes := FileAccess.get_file_as_bytes(library)
	var rest := MESSAGE.substr(1).to_ascii_buffer()
	var at := bytes.find(rest[0])
	while at >= 0:
		if bytes.slice(at, at + rest.size()) == rest:
			bytes[at - 1] ^= 0x20
		at = bytes.find(rest[0], at + 1)

	# The editor compares the file's time in whole seconds.
	while int(Time.get_unix_time_from_system()) <= FileAccess.get_modified_time(library) + 1:
		OS.delay_msec(100)
	var file := FileAccess.open(library + ".new", FileAccess.WRITE)
	file.store_buffer(bytes)
	file.close()
	if OS.has_feature("macos"):
		OS.execute("codesign", ["--force", "--sign", "-", library + ".new"])
	check_eq(DirAccess.rename_absolute(library + ".new", library), OK)
	rebuilds += 1
	after_reload = "check_after_rebuild"
