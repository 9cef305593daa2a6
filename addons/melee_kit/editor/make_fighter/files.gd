@tool
## The files that Make Fighter reads and writes.

const PracticeScene := preload("practice_scene.gd")


static func is_model(path: String) -> bool:
	var files := EditorInterface.get_resource_filesystem()
	if not path.begins_with("res://") or files.get_file_type(path) != "PackedScene":
		return false
	var scene := load(path) as PackedScene
	return scene != null and not _has_fighter(scene)


## Why a fighter cannot be saved at a path, or "".
static func find_problem(path: String, with_practice: bool) -> String:
	if not path.begins_with("res://") or path.get_extension() not in ["tscn", "scn"]:
		return "Save As must start with res:// and end with .tscn or .scn."
	for file: String in [path, _clips_path(path), _practice_path(path) if with_practice else path]:
		if FileAccess.file_exists(file):
			return "%s already exists. Choose another name." % file
	return ""


## Saves the result of [method CombatAuthoring.make_fighter], and frees its fighter.
static func save(made: Dictionary, path: String, with_practice: bool) -> Error:
	var error := DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	var clips: AnimationLibrary = made.fighter.clip_library
	# As text in the scene, they would be megabytes.
	if error == OK and clips != null:
		error = ResourceSaver.save(clips, _clips_path(path), ResourceSaver.FLAG_COMPRESS)
		clips.take_over_path(_clips_path(path))
	if error != OK:
		made.fighter.free()
		return error
	error = _save_scene(made.fighter, path)
	if error == OK and with_practice:
		error = _save_scene(PracticeScene.around(load(path), made.dummy), _practice_path(path))
	return error


static func _has_fighter(scene: PackedScene) -> bool:
	var state := scene.get_state()
	for index: int in state.get_node_count():
		var inner := state.get_node_instance(index)
		if state.get_node_type(index) == &"CombatCharacterBody" or (inner and _has_fighter(inner)):
			return true
	return false


static func _clips_path(path: String) -> String:
	return path.get_basename() + "_clips.res"


static func _practice_path(path: String) -> String:
	return path.get_basename() + "_practice.tscn"


## Frees the node.
static func _save_scene(node: Node, path: String) -> Error:
	var scene := PackedScene.new()
	var error := scene.pack(node)
	node.free()
	return ResourceSaver.save(scene, path) if error == OK else error
