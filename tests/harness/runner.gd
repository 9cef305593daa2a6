extends SceneTree
## Runs the tests listed, one [code]path::method[/code] a line, in the file named after "--".
## It only reports what happens: cargo xtask judges the log.

const Report = preload("res://harness/report.gd")
const Setup = preload("res://harness/setup.gd")

const TICK_RATE = 60
## The engine smooths its steps over the last 12 frames, so an odd tick rate lingers that long.
const SETTLE_FRAMES = 16


func _initialize() -> void:
	await Setup.prepare(self)
	await _reset_engine()
	for id in FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0]).split("\n", false):
		Report.send("begin", id)
		var orphans := Node.get_orphan_node_ids()
		var residents := root.get_children()
		await _run("res://" + id.get_slice("::", 0), id.get_slice("::", 1))
		for node in root.get_children():
			if node not in residents:
				node.queue_free()
		await _reset_engine()
		_report_orphans(orphans)
		Report.send("end", id)
	quit()


func _finalize() -> void:
	Setup.let_sounds_end()


func _run(path: String, method: String) -> void:
	var script: GDScript = load(path)
	if script == null or not script.can_instantiate():
		Report.send("fail", "the script does not compile")
		return
	var test: TestCase = script.new()
	test.name = "Test"
	root.add_child(test)
	await test.call(method)
	if test._checks_made == 0:
		Report.send("unchecked", true)
	test.queue_free()


func _reset_engine() -> void:
	paused = false
	Engine.time_scale = 1.0
	Engine.physics_ticks_per_second = TICK_RATE
	for i in SETTLE_FRAMES:
		await process_frame


func _report_orphans(known: Array[int]) -> void:
	for id in Node.get_orphan_node_ids():
		if id not in known:
			Report.send("fail", "left an orphan node: %s" % instance_from_id(id))
