@tool
extends EditorPlugin
## Runs tests as harness/runner.gd does, but inside the editor.

const Report = preload("res://harness/report.gd")

var _ids: Array
var _test: Node


func _ready() -> void:
	if OS.get_cmdline_user_args().is_empty():
		return
	await get_tree().process_frame
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	await get_tree().create_timer(1.0).timeout
	_ids = FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0]).split("\n", false)
	_begin_next()


func _begin_next() -> void:
	if _ids.is_empty():
		get_parent().notification(Node.NOTIFICATION_WM_CLOSE_REQUEST)
		return
	Report.send("begin", _ids[0])
	var script: GDScript = load("res://" + _ids[0].get_slice("::", 0))
	if script == null or not script.can_instantiate():
		Report.send("fail", "the script does not compile")
		_end()
		return
	_test = script.new()
	_test.name = _ids[0].get_slice("::", 1)
	add_child(_test)
	_run(_test.name)


func _run(method: String) -> void:
	_test.after_reload = ""
	await _test.call(method)
	if _test.after_reload != "":
		# The editor looks for a new library when its window gets the focus. It then reloads every
		# script, which would cancel an await.
		get_parent().notification(NOTIFICATION_APPLICATION_FOCUS_IN)
		get_tree().create_timer(1.0).timeout.connect(
			Callable(self, "_run").bind(_test.after_reload)
		)
		return
	if _test._checks_made == 0:
		Report.send("unchecked", true)
	while EditorInterface.get_edited_scene_root() != null:
		EditorInterface.close_scene()
		await get_tree().process_frame
	_test.free()
	_end()


func _end() -> void:
	Report.send("end", _ids.pop_front())
	call_deferred("_begin_next")
