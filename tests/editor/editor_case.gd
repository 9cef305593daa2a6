@tool
extends "res://harness/test_case.gd"
## The base of the editor's tests: a fighter in an open scene, the mouse, and the undo history.

const KNIGHT = "res://addons/melee_kit/models/knight.glb"

var kit: Node
var timeline: Control
var fighter: CombatCharacterBody
var weapon: MeleeWeapon
var path: String
## A test that has replaced the library names here the method that goes on after the reload.
var after_reload: String


func _init():
	find_kit()


func find_kit():
	var editor := EditorInterface.get_base_control().get_parent()
	for plugin in editor.get_children():
		if plugin.get_class() == "CombatEditorPlugin":
			kit = plugin.get_child(0)
			timeline = kit.dock.timeline


## Goes through the Make Fighter dialog, and opens the dock.
func make_fighter(role := CombatAuthoring.ROLE_PLAYER, model := KNIGHT):
	path = "res://made/%s.tscn" % name
	kit.make_fighter.role.select(role)
	kit.make_fighter.choose_model(model)
	kit.make_fighter.scene_path.text = path
	kit.make_fighter.create()
	kit.get_parent().make_bottom_panel_item_visible(kit.dock)
	kit.dock.tabs.current_tab = 0
	await find_fighter()


func find_fighter():
	await settle()
	fighter = EditorInterface.get_edited_scene_root()
	weapon = CombatAuthoring.find_weapons(fighter)[0]


func settle():
	await get_tree().create_timer(0.15).timeout
	await get_tree().process_frame
	await get_tree().process_frame


func select(node: Node):
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	await settle()
	kit.gizmos.redraw()


func save() -> String:
	EditorInterface.save_scene_as(path, false)
	return FileAccess.get_file_as_string(path)


func history() -> UndoRedo:
	var manager := EditorInterface.get_editor_undo_redo()
	return manager.get_history_undo_redo(manager.get_object_history_id(fighter))


func undo():
	await _press_in_scene_menu("Undo")


func redo():
	await _press_in_scene_menu("Redo")


## Checks that an edit is one step, which undo takes out of the saved scene and redo puts back.
func check_undoable(edit: Callable, message := ""):
	var before := _without_ids(save())
	await edit.call()
	await settle()
	var after := _without_ids(save())
	check(after != before, message + " changed the scene")
	await undo()
	check(_without_ids(save()) == before, message + " was undone")
	await redo()
	check(_without_ids(save()) == after, message + " was redone")


## Gives [param take] a press, a move and a release of the mouse.
func drag(take: Callable, from: Vector2, to: Vector2, last_button := MOUSE_BUTTON_LEFT):
	take.call(_button(from, MOUSE_BUTTON_LEFT, true))
	var motion := InputEventMouseMotion.new()
	motion.position = to
	take.call(motion)
	take.call(_button(to, last_button, last_button != MOUSE_BUTTON_LEFT))


func _button(at: Vector2, index: MouseButton, pressed: bool) -> InputEventMouseButton:
	var event := InputEventMouseButton.new()
	event.position = at
	event.button_index = index
	event.pressed = pressed
	return event


func _press_in_scene_menu(text: String):
	for menu in EditorInterface.get_base_control().find_children("Scene", "PopupMenu", true, false):
		for index in menu.item_count:
			if menu.get_item_text(index) == text:
				menu.id_pressed.emit(menu.get_item_id(index))
	await settle()


## Nodes and resources that are made anew get random ids.
func _without_ids(text: String) -> String:
	return RegEx.create_from_string(r"unique_id=\d+|(?<=CombatWindow_)\w+").sub(text, "", true)
