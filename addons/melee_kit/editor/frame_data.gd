@tool
extends VBoxContainer
## The table of a fighter's moves, and their way to and from a JSON file.

signal move_activated(weapon: MeleeWeapon, move: CombatMove)

const EditedScene := preload("edited_scene.gd")
const Edits := preload("edits.gd")
const Widgets := preload("widgets.gd")

const FRAMES_PER_SECOND := 60.0
## The title of each column, by its key in a row of frame data.
const COLUMNS := {
	"name": "Move",
	"startup": "Start-up",
	"active": "Active",
	"recovery": "Recovery",
	"reach": "Reach",
	"damage": "Damage",
	"on_hit": "On Hit",
	"on_block": "On Block",
}
const ADVANTAGES: Array[String] = ["on_hit", "on_block"]

var table := Tree.new()
var units := Widgets.drop_down("The unit of the times.", 150)
var status := Widgets.status_line()

var _edits: Edits
var _fighter: Node
var _files := EditorFileDialog.new()


func _init(edits: Edits) -> void:
	_edits = edits
	units.add_item("Seconds")
	units.add_item("Frames at %d" % FRAMES_PER_SECOND)
	units.item_selected.connect(_fill.unbind(1))
	var save := Widgets.button(
		"Export...",
		&"Save",
		"Write the moves and windows to a JSON file.",
		_ask_for_file.bind(EditorFileDialog.FILE_MODE_SAVE_FILE)
	)
	var open := Widgets.button(
		"Import...",
		&"Load",
		"Read the moves and windows from a JSON file.",
		_ask_for_file.bind(EditorFileDialog.FILE_MODE_OPEN_FILE)
	)
	add_child(Widgets.row([units, save, open, status]))

	table.size_flags_vertical = SIZE_EXPAND_FILL
	table.columns = COLUMNS.size()
	table.column_titles_visible = true
	table.hide_root = true
	table.select_mode = Tree.SELECT_ROW
	table.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	for column: int in COLUMNS.size():
		table.set_column_title(column, COLUMNS.values()[column])
		table.set_column_title_alignment(column, _alignment(column))
	table.set_column_expand_ratio(0, 3)
	table.item_activated.connect(_activate)
	add_child(table)

	_files.access = EditorFileDialog.ACCESS_FILESYSTEM
	_files.add_filter("*.json", "Moves")
	_files.file_selected.connect(_use_file)
	add_child(_files)


func show_fighter(fighter: Node) -> void:
	if not is_instance_valid(_fighter) or fighter != _fighter:
		Widgets.say(status, "Double-click a move to open it in the timeline.")
	_fighter = fighter
	_fill()


func export_to(path: String) -> void:
	_report(CombatAuthoring.save_moves(_fighter, path), "Exported to %s." % path.get_file())


func import_from(path: String) -> void:
	for weapon: MeleeWeapon in CombatAuthoring.find_weapons(_fighter):
		var parts: Array = [weapon, weapon.moveset] + CombatAuthoring.find_windows(weapon, null)
		if not parts.filter(is_instance_valid).all(EditedScene.can_edit):
			_report("%s's moves belong to another scene. Import them there." % weapon.name, "")
			return
	_report(_edits.load_moves(_fighter, path), "Imported %s." % path.get_file())


func _report(error: String, success: String) -> void:
	Widgets.say(status, success if error.is_empty() else error, not error.is_empty())


func _ask_for_file(mode: EditorFileDialog.FileMode) -> void:
	_files.file_mode = mode
	if _files.current_file.is_empty():
		_files.current_file = "%s_moves.json" % _fighter.name.to_snake_case()
	_files.popup_file_dialog()


func _use_file(path: String) -> void:
	if not EditedScene.contains(_fighter):
		return
	if _files.file_mode == EditorFileDialog.FILE_MODE_SAVE_FILE:
		export_to(path)
	else:
		import_from(path)


func _fill() -> void:
	table.clear()
	var top := table.create_item()
	var has_several := CombatAuthoring.find_weapons(_fighter).size() > 1
	for data: Dictionary in CombatAuthoring.get_frame_data(_fighter):
		var item := top.create_child()
		item.set_metadata(0, data)
		for column: int in COLUMNS.size():
			var key: String = COLUMNS.keys()[column]
			item.set_text(column, _format(key, data[key]))
			item.set_text_alignment(column, _alignment(column))
			if key in ADVANTAGES and not is_zero_approx(data[key]):
				var tone := &"success_color" if data[key] > 0.0 else &"error_color"
				item.set_custom_color(column, Widgets.color(tone))
		if has_several:
			item.set_text(0, "%s: %s" % [data.weapon.name, data.name])
		for problem: String in data.problems:
			var note := item.create_child()
			note.set_text(0, problem)
			note.set_icon(0, Widgets.icon(&"NodeWarning"))
			note.set_custom_color(0, Widgets.color(&"warning_color"))
			note.set_expand_right(0, true)
			note.set_metadata(0, data)
	if top.get_child_count() == 0:
		Widgets.say(status, "No moves yet. Give the weapon a Moveset.")


func _format(key: String, value: Variant) -> String:
	match key:
		"name":
			return str(value)
		"reach":
			return "%.2f m" % value
		"damage":
			return String.num(value, 1).trim_suffix(".0")
	var plus := "+" if key in ADVANTAGES and value > 0.0 else ""
	if units.selected == 0:
		return "%s%.2f s" % [plus, value]
	return "%s%d" % [plus, roundi(value * FRAMES_PER_SECOND)]


func _alignment(column: int) -> HorizontalAlignment:
	return HORIZONTAL_ALIGNMENT_LEFT if column == 0 else HORIZONTAL_ALIGNMENT_CENTER


func _activate() -> void:
	var data: Dictionary = table.get_selected().get_metadata(0)
	if EditedScene.contains(data.weapon):
		move_activated.emit(data.weapon, data.move)
