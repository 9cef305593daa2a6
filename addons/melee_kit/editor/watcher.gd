@tool
extends Timer
## Notices changes to the open scene, and has the kit's nodes check their set-up again.
## A warning often depends on another node or a resource, which Godot does not track.

## Comes once after a burst of edits, undos, reimports or changes to the tree.
signal scene_edited

const EditedScene := preload("edited_scene.gd")

const SETTLE_TIME := 0.1
const UNPREFIXED: Array[String] = ["MeleeWeapon", "AttackTraceNotify", "LockOnComponent"]

var _plugin: EditorPlugin


func _init(plugin: EditorPlugin) -> void:
	_plugin = plugin
	one_shot = true
	wait_time = SETTLE_TIME
	timeout.connect(_announce)


func _ready() -> void:
	_plugin.get_undo_redo().history_changed.connect(_note_change)
	_plugin.get_undo_redo().version_changed.connect(_note_change)
	EditorInterface.get_inspector().property_edited.connect(_note_change.unbind(1))
	EditorInterface.get_resource_filesystem().resources_reimported.connect(_note_change.unbind(1))
	get_tree().node_added.connect(_note_node)
	get_tree().node_removed.connect(_note_node)
	get_tree().node_renamed.connect(_note_node)


func _note_node(node: Node) -> void:
	if EditedScene.contains(node):
		_note_change()


func _note_change() -> void:
	if is_inside_tree() and is_stopped():
		start()


func _announce() -> void:
	if EditedScene.root() != null:
		_refresh_warnings(EditedScene.root())
	scene_edited.emit()


func _refresh_warnings(node: Node) -> void:
	if node.get_class().begins_with("Combat") or node.get_class() in UNPREFIXED:
		node.update_configuration_warnings()
	for child: Node in node.get_children():
		_refresh_warnings(child)
