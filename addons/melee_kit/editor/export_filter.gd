@tool
extends EditorExportPlugin
## Keeps the editor's scripts and icons out of exported games.

var _addon: String = get_script().resource_path.get_base_dir().get_base_dir()


func _get_name() -> String:
	# Plugins run in the order of their names, and Godot's "GDScript" adds a compiled copy of each
	# script that reaches it.
	return "CombatEditorFilter"


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if path.begins_with(_addon + "/editor/") or path.begins_with(_addon + "/icons/"):
		skip()
