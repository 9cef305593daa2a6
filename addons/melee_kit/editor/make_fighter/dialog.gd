@tool
extends ConfirmationDialog
## Turns a model into a fighter's scene, and shows beforehand what that will be.

const Corrections := preload("corrections.gd")
const EditedScene := preload("../edited_scene.gd")
const Files := preload("files.gd")
const Stage := preload("stage.gd")
const Widgets := preload("../widgets.gd")

const SIZE := Vector2(980, 620)
const STYLES: Dictionary = {
	"": "Automatic",
	"sword": "Sword",
	"shield": "Sword and shield",
	"greatsword": "Two-handed sword",
	"spear": "Spear",
	"daggers": "Two daggers",
	"fists": "Fists",
}
const HANDS: Dictionary = {"": "Automatic", "right": "Right", "left": "Left"}

var model_path := LineEdit.new()
var folder := LineEdit.new()
var role := OptionButton.new()
var style := OptionButton.new()
var hand := OptionButton.new()
var scene_path := LineEdit.new()
var practice := CheckBox.new()
var report := RichTextLabel.new()
var corrections := Corrections.new(report)
var stage := Stage.new()
var status := Widgets.status_line()

var _models := EditorFileDialog.new()
var _folders := EditorFileDialog.new()
var _studied: Dictionary = {}
var _can_make := false


func _init() -> void:
	title = "Make Fighter"
	ok_button_text = "Create"
	dialog_hide_on_ok = false
	confirmed.connect(create)
	visibility_changed.connect(_leave)
	model_path.placeholder_text = "A rigged .glb, .gltf, .fbx, .blend or scene"
	model_path.text_changed.connect(_start_over.unbind(1))
	folder.placeholder_text = "Optional: a folder of .fbx or .glb animations"
	folder.text_submitted.connect(choose_folder)
	folder.focus_exited.connect(func() -> void: choose_folder(folder.text))
	role.add_item("Player", CombatAuthoring.ROLE_PLAYER)
	role.add_item("Enemy", CombatAuthoring.ROLE_ENEMY)
	role.add_item("First person", CombatAuthoring.ROLE_FIRST_PERSON)
	role.item_selected.connect(_name_scene.unbind(1))
	STYLES.values().map(style.add_item)
	HANDS.values().map(hand.add_item)
	style.tooltip_text = "The weapon, and the clips that fill in for those that the model lacks."
	hand.tooltip_text = "The hand that holds the weapon."
	for list: OptionButton in [style, hand]:
		list.item_selected.connect(_study.unbind(1))
	scene_path.text_changed.connect(_validate.unbind(1))
	practice.text = "Also make a practice scene, ready to play"
	practice.button_pressed = true
	practice.toggled.connect(_validate.unbind(1))
	report.selection_enabled = true
	report.add_theme_constant_override(&"line_separation", roundi(Widgets.scaled(4)))
	corrections.changed.connect(_study, CONNECT_DEFERRED)
	_lay_out()

	_models.file_mode = EditorFileDialog.FILE_MODE_OPEN_FILE
	_models.title = "Choose a Model"
	_models.add_filter("*.glb, *.gltf, *.fbx, *.blend, *.dae, *.vrm, *.tscn, *.scn", "Models")
	_models.file_selected.connect(choose_model)
	_folders.file_mode = EditorFileDialog.FILE_MODE_OPEN_DIR
	_folders.access = EditorFileDialog.ACCESS_FILESYSTEM
	_folders.title = "Choose a Folder of Animations"
	_folders.dir_selected.connect(choose_folder)
	add_child(_models)
	add_child(_folders)


## Starts from the model that is selected in the FileSystem dock, or else from the last one.
func open() -> void:
	var selected := Array(EditorInterface.get_selected_paths()).filter(Files.is_model)
	popup_centered_clamped(SIZE * EditorInterface.get_editor_scale())
	choose_model(model_path.text if selected.is_empty() else selected[0])


func choose_model(path: String) -> void:
	model_path.text = path
	_start_over()


func choose_folder(path: String) -> void:
	folder.text = ProjectSettings.localize_path(path) if path else ""
	if visible and folder.text != _studied.get("folder", ""):
		corrections.forget_clips()
		_study()


## Saves the new scenes and opens the fighter's. It never replaces a file.
func create() -> void:
	choose_folder(folder.text)
	if not _validate():
		return
	var path := scene_path.text.simplify_path()
	var error := Files.save(_make(), path, _wants_practice())
	if error != OK:
		Widgets.say(
			status, "Cannot save in %s: %s." % [path.get_base_dir(), error_string(error)], true
		)
		return
	hide()
	EditorInterface.open_scene_from_path(path)
	# In the tree the weapon finds its place on the bone, which the first save would show as a change.
	if EditedScene.root() != null and EditedScene.root().scene_file_path == path:
		EditorInterface.save_scene_as(path, false)
	EditorInterface.set_main_screen_editor("3D")


func _lay_out() -> void:
	var fields := {
		"Model": _with_browser(model_path, _models),
		"Clips": _with_browser(folder, _folders),
		"Role": Widgets.row([role, Widgets.label("Style"), style, Widgets.label("Hand"), hand]),
		"Save As": scene_path,
		"": practice,
	}
	var form := GridContainer.new()
	form.columns = 2
	for caption: String in fields:
		form.add_child(Widgets.label(caption))
		form.add_child(fields[caption])
	var left := VBoxContainer.new()
	left.add_child(form)
	left.add_child(corrections)
	left.size_flags_stretch_ratio = 1.35
	for part: Control in fields.values() + [role, style, hand, left, stage]:
		part.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	var columns := Widgets.row([left, stage])
	for part: Control in [corrections, columns]:
		part.size_flags_vertical = Control.SIZE_EXPAND_FILL
	var page := VBoxContainer.new()
	page.add_child(columns)
	page.add_child(status)
	add_child(page)


func _with_browser(field: LineEdit, browser: EditorFileDialog) -> Control:
	field.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	return Widgets.row([field, Widgets.button("", &"Folder", "Browse.", browser.popup_file_dialog)])


func _leave() -> void:
	if not visible:
		stage.show_fighter({})


func _make() -> Dictionary:
	_studied = corrections.choices.merged({"role": role.get_selected_id(), "folder": folder.text})
	if style.selected > 0:
		_studied.style = STYLES.keys()[style.selected]
	if hand.selected > 0:
		_studied.hand = HANDS.keys()[hand.selected]
	return CombatAuthoring.make_fighter_with(load(model_path.text), _studied)


func _start_over() -> void:
	corrections.forget()
	_study()
	_name_scene()


func _study() -> void:
	var made := _make() if Files.is_model(model_path.text) else {}
	_can_make = made.get("fighter") != null
	report.clear()
	_list(&"StatusWarning" if _can_make else &"StatusError", made.get("missing", []))
	_list(&"StatusSuccess", made.get("guessed", []))
	corrections.show_result(made)
	stage.show_fighter(made)
	_validate()


func _name_scene() -> void:
	practice.disabled = role.get_selected_id() == CombatAuthoring.ROLE_ENEMY
	if Files.is_model(model_path.text):
		var stem := model_path.text.get_basename()
		# Updating an addon replaces its folder.
		if stem.begins_with("res://addons/"):
			stem = "res://" + stem.get_file()
		scene_path.text = "%s_%s.tscn" % [stem, role.text.to_snake_case()]
	_validate()


func _list(icon_name: StringName, sentences: PackedStringArray) -> void:
	for sentence: String in sentences:
		report.add_image(Widgets.icon(icon_name))
		report.add_text(" %s\n" % sentence)


func _validate() -> bool:
	var problem := _find_problem()
	Widgets.say(status, problem, not model_path.text.is_empty())
	get_ok_button().disabled = not problem.is_empty()
	return problem.is_empty()


func _find_problem() -> String:
	if not Files.is_model(model_path.text):
		return "Choose a model that is in the project, and is not a fighter already."
	if not _can_make:
		return "No fighter can be made of this model as it stands. The report says why."
	return Files.find_problem(scene_path.text, _wants_practice())


func _wants_practice() -> bool:
	return practice.button_pressed and not practice.disabled
