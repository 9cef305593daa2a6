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
	script.source_code = "extends CombatCamera\n\n\nfunc f(camera: CombatCamera):\n\tprint(camera)\n"
	ResourceSaver.save(script, "res://completed.gd")
	EditorInterface.edit_script(load("res://completed.gd"))
	await settle()
	var code = EditorInterface.get_script_editor().get_current_editor().get_base_editor()
	var modes = ["MODE_FIRST_PERSON", "MODE_ORBIT", "MODE_TOP_DOWN"]
	check_eq(_offers(code, "camera.mode = CombatCamera.Mode."), modes)
	for line in ["camera.mode = ", "mode = "]:
		check_eq(_offers(code, line), modes.map(func(mode): return "CombatCamera." + mode))
	code.set_line(4, "\tprint(camera)")
	code.tag_saved_version()


func _offers(code, line):
	code.set_line(4, "\t" + line)
	code.set_caret_line(4)
	code.set_caret_column(line.length() + 1)
	code.request_code_completion(true)
	var offered = code.get_code_completion_options().map(func(it): return it.display_text)
	code.cancel_code_completion()
	offered.sort()
	return offered
