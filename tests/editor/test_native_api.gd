@tool
extends "editor_case.gd"

const INTERNAL = ["CombatCounters", "CombatEditorPlugin", "CombatInputListener"]


func test_the_create_node_dialog_offers_the_kits_nodes_and_no_internal_class():
	EditorInterface.popup_create_dialog(func(_type): pass, &"Node")
	await settle()
	var dialogs = EditorInterface.get_base_control().find_children("", "CreateDialog", true, false)
	var dialog = dialogs.filter(func(it): return it.visible)[0]
	var offered = []
	for tree in dialog.find_children("", "Tree", true, false):
		var item = tree.get_root()
		while item:
			offered.append(item.get_text(0))
			item = item.get_next_in_tree()
	dialog.hide()
	check("CombatNetwork" in offered and "MeleeWeapon" in offered)
	check_eq(INTERNAL.filter(func(type): return type in offered), [])


func test_completion_offers_an_enum_propertys_own_constants():
	var script = GDScript.new()
	script.source_code = "extends Node\n\nfunc f(camera: CombatCamera):\n\tcamera.mode = \n"
	ResourceSaver.save(script, "res://completed.gd")
	EditorInterface.edit_script(load("res://completed.gd"))
	await settle()
	var code = EditorInterface.get_script_editor().get_current_editor().get_base_editor()
	code.set_caret_line(3)
	code.set_caret_column(code.get_line(3).length())
	code.request_code_completion(true)
	await settle()
	var offered = code.get_code_completion_options().map(func(it): return it.display_text)
	offered.sort()
	var modes = ["FIRST_PERSON", "ORBIT", "TOP_DOWN"]
	check_eq(offered, modes.map(func(mode): return "CombatCamera.MODE_" + mode))
	code.cancel_code_completion()
