@tool
extends Node
## Joins the parts of the editor's interface. The extension's plugin adds it as a child.

const Dock := preload("dock.gd")
const Edits := preload("edits.gd")
const ExportFilter := preload("export_filter.gd")
const Gizmos := preload("gizmos/gizmos.gd")
const Inspector := preload("inspector/inspector.gd")
const LiveMoves := preload("graph/live_moves.gd")
const MakeFighter := preload("make_fighter/dialog.gd")
const Preview := preload("timeline/preview.gd")
const Watcher := preload("watcher.gd")

const MENU_ITEM := "Make Fighter..."

var dock: Dock
var gizmos: Gizmos
var live_moves := LiveMoves.new()
var make_fighter: MakeFighter
var preview: Preview

var _export_filter := ExportFilter.new()
var _inspector := Inspector.new()

@onready var _plugin: EditorPlugin = get_parent()


func _ready() -> void:
	var edits := Edits.new(_plugin.get_undo_redo())
	var watcher := Watcher.new(_plugin)
	preview = Preview.new()
	gizmos = Gizmos.new(edits, preview)
	make_fighter = MakeFighter.new()
	dock = Dock.new(edits, preview, live_moves)
	for part: Node in [watcher, preview, gizmos]:
		add_child(part)
	EditorInterface.get_base_control().add_child(make_fighter)

	watcher.scene_edited.connect(dock.refresh)
	_plugin.scene_changed.connect(dock.follow_selection.unbind(1))
	EditorInterface.get_selection().selection_changed.connect(dock.follow_selection)
	dock.make_fighter_pressed.connect(make_fighter.open)

	_plugin.add_control_to_bottom_panel(dock, "Melee")
	_plugin.add_tool_menu_item(MENU_ITEM, make_fighter.open)
	_plugin.add_inspector_plugin(_inspector)
	_plugin.add_export_plugin(_export_filter)
	_plugin.add_debugger_plugin(live_moves)


func _exit_tree() -> void:
	_plugin.remove_debugger_plugin(live_moves)
	_plugin.remove_export_plugin(_export_filter)
	_plugin.remove_inspector_plugin(_inspector)
	_plugin.remove_tool_menu_item(MENU_ITEM)
	_plugin.remove_control_from_bottom_panel(dock)
	dock.free()
	make_fighter.queue_free()


## The plugin offers each event of the 3D viewports here. True keeps it from the editor.
func take_viewport_input(camera: Camera3D, event: InputEvent) -> bool:
	return gizmos.take_input(camera, event)
