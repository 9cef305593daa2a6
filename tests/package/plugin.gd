@tool
extends EditorPlugin
## Looks for the kit's panel and a help page, in an editor that was started with "-- check".


func _ready() -> void:
	if OS.get_cmdline_user_args().is_empty():
		return
	await get_tree().process_frame
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	await get_tree().create_timer(1.0).timeout
	var kits := get_parent().find_children("*", "CombatEditorPlugin", false, false)
	if kits.size() != 1 or not kits[0].get_child(0).dock.is_inside_tree():
		push_error("The Melee panel is missing")
	elif "A blade, a fist" not in await _read_help("MeleeWeapon"):
		push_error("MeleeWeapon has no help page")
	elif (
		"enum Front"
		not in (await _read_help("MeleeWeapon")).replace("\u00a0", " ").replace("  ", " ")
	):
		push_error("The help lists no enum")
	elif "as most imported models do" not in await _read_help("CombatGuard"):
		push_error("The help does not describe a constant")
	else:
		print("The package works")
	get_parent().notification(Node.NOTIFICATION_WM_CLOSE_REQUEST)


func _read_help(type: String) -> String:
	var editor := EditorInterface.get_script_editor()
	editor.goto_help("class_name:" + type)
	await get_tree().create_timer(0.2).timeout
	var help := editor.find_children(type, "EditorHelp", true, false)[0]
	var text: RichTextLabel = help.find_children("*", "RichTextLabel", true, false)[0]
	while not text.is_finished():
		await get_tree().process_frame
	return text.get_parsed_text()
