@tool
extends EditorPlugin
## Runs tests as harness/runner.gd does, but inside the editor.

const Report = preload("res://harness/report.gd")


func _ready() -> void:
	if OS.get_cmdline_user_args().is_empty():
		return
	await get_tree().process_frame
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	await get_tree().create_timer(1.0).timeout
	for id in FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0]).split("\n", false):
		Report.send("begin", id)
		var script: GDScript = load("res://" + id.get_slice("::", 0))
		if script == null or not script.can_instantiate():
			Report.send("fail", "the script does not compile")
		else:
			await _run(script.new(), id.get_slice("::", 1))
		Report.send("end", id)
	get_parent().notification(Node.NOTIFICATION_WM_CLOSE_REQUEST)


func _run(test: Node, method: String) -> void:
	test.name = method
	add_child(test)
	await test.call(method)
	if test._checks_made == 0:
		Report.send("unchecked", true)
	while EditorInterface.get_edited_scene_root() != null:
		EditorInterface.close_scene()
		await get_tree().process_frame
	test.free()
