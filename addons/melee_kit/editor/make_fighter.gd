@tool
extends ConfirmationDialog
## Turns a model into a fighter's scene, and shows beforehand what that guesses and lacks.

const EditedScene := preload("edited_scene.gd")
const PracticeScene := preload("practice_scene.gd")
const Widgets := preload("widgets.gd")

const SIZE := Vector2(680, 520)

var model_path := LineEdit.new()
var role := OptionButton.new()
var scene_path := LineEdit.new()
var practice := CheckBox.new()
var report := RichTextLabel.new()
var status := Widgets.status_line()

var _files := EditorFileDialog.new()
var _can_make := false


func _init() -> void:
	title = "Make Fighter"
	ok_button_text = "Create"
	dialog_hide_on_ok = false
	confirmed.connect(create)
	model_path.placeholder_text = "A .glb, .gltf, .fbx, .blend or scene with animations"
	model_path.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	model_path.text_changed.connect(_study.unbind(1))
	role.add_item("Player", CombatAuthoring.ROLE_PLAYER)
	role.add_item("Enemy", CombatAuthoring.ROLE_ENEMY)
	role.item_selected.connect(_study.unbind(1))
	scene_path.text_changed.connect(_validate.unbind(1))
	practice.text = "Also make a practice scene, ready to play"
	practice.button_pressed = true
	practice.toggled.connect(_validate.unbind(1))
	report.size_flags_vertical = Control.SIZE_EXPAND_FILL
	report.selection_enabled = true

	var browse := Widgets.button("", &"Folder", "Choose a model.", _files.popup_file_dialog)
	var picker := Widgets.row([model_path, browse])
	picker.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	var form := GridContainer.new()
	form.columns = 2
	var fields := {"Model": picker, "Role": role, "Save As": scene_path, "": practice}
	for caption: String in fields:
		form.add_child(Widgets.label(caption))
		form.add_child(fields[caption])
	var page := VBoxContainer.new()
	for part: Control in [form, report, status]:
		page.add_child(part)
	add_child(page)

	_files.file_mode = EditorFileDialog.FILE_MODE_OPEN_FILE
	_files.title = "Choose a Model"
	_files.add_filter("*.glb, *.gltf, *.fbx, *.blend, *.dae, *.tscn, *.scn", "Models")
	_files.file_selected.connect(choose_model)
	add_child(_files)


## Starts from the model that is selected in the FileSystem dock, or else from the last one.
func open() -> void:
	var selected := Array(EditorInterface.get_selected_paths()).filter(_is_model)
	choose_model(model_path.text if selected.is_empty() else selected[0])
	popup_centered_clamped(SIZE * EditorInterface.get_editor_scale())


func choose_model(path: String) -> void:
	model_path.text = path
	_study()


## Saves the new scenes and opens the fighter's. It never replaces a file.
func create() -> void:
	if not _validate():
		return
	var path := scene_path.text.simplify_path()
	var error := _save(_make().fighter, path)
	if error == OK and _wants_practice():
		error = _save(PracticeScene.around(load(path)), _practice_path())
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


func _is_model(path: String) -> bool:
	var files := EditorInterface.get_resource_filesystem()
	if not path.begins_with("res://") or files.get_file_type(path) != "PackedScene":
		return false
	var scene := load(path) as PackedScene
	return scene != null and not _has_fighter(scene)


func _has_fighter(scene: PackedScene) -> bool:
	var state := scene.get_state()
	for index: int in state.get_node_count():
		var inner := state.get_node_instance(index)
		if state.get_node_type(index) == &"CombatCharacterBody" or (inner and _has_fighter(inner)):
			return true
	return false


func _make() -> Dictionary:
	return CombatAuthoring.make_fighter(load(model_path.text), role.get_selected_id())


func _study() -> void:
	report.clear()
	_can_make = false
	practice.disabled = role.get_selected_id() != CombatAuthoring.ROLE_PLAYER
	if _is_model(model_path.text):
		var made := _make()
		_list("To do by hand", &"StatusWarning", made.missing)
		_list("Guessed", &"StatusSuccess", made.guessed)
		_can_make = made.fighter != null
		if _can_make:
			made.fighter.free()
		var suffix := role.get_item_text(role.selected).to_lower()
		var stem := model_path.text.get_basename()
		# Updating an addon replaces its folder.
		if stem.begins_with("res://addons/"):
			stem = "res://" + stem.get_file()
		scene_path.text = "%s_%s.tscn" % [stem, suffix]
	_validate()


func _list(heading: String, icon_name: StringName, sentences: PackedStringArray) -> void:
	if sentences.is_empty():
		return
	report.push_bold()
	report.add_text(heading + "\n")
	report.pop()
	for sentence: String in sentences:
		report.add_image(Widgets.icon(icon_name))
		report.add_text(" %s\n" % sentence)
	report.newline()


func _validate() -> bool:
	var problem := _find_problem()
	Widgets.say(status, problem, not model_path.text.is_empty())
	get_ok_button().disabled = not problem.is_empty()
	return problem.is_empty()


func _find_problem() -> String:
	var path := scene_path.text
	if not _is_model(model_path.text):
		return "Choose a model that is in the project, and is not a fighter already."
	if not _can_make:
		return "No fighter can be made of this model."
	if not path.begins_with("res://") or path.get_extension() not in ["tscn", "scn"]:
		return "Save As must start with res:// and end with .tscn or .scn."
	for file: String in [path, _practice_path()] if _wants_practice() else [path]:
		if FileAccess.file_exists(file):
			return "%s already exists. Choose another name." % file
	return ""


func _wants_practice() -> bool:
	return practice.button_pressed and not practice.disabled


func _practice_path() -> String:
	return scene_path.text.get_basename() + "_practice.tscn"


## Frees the node.
func _save(node: Node, path: String) -> Error:
	var scene := PackedScene.new()
	var error := scene.pack(node)
	if error == OK:
		error = DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	if error == OK:
		error = ResourceSaver.save(scene, path)
	node.free()
	return error
