extends SceneTree
## The accuracy benchmark. cargo xtask passes its options as JSON after "--", and adds up the runs.

const Arena = preload("res://bench/accuracy/arena.gd")
const Catalogue = preload("res://bench/accuracy/catalogue.gd")
const Course = preload("res://bench/accuracy/course.gd")
const Oracle = preload("res://bench/accuracy/oracle.gd")
const Report = preload("res://harness/report.gd")
const Setup = preload("res://harness/setup.gd")

var _options: Dictionary = JSON.parse_string(OS.get_cmdline_user_args()[0])


func _initialize() -> void:
	await Setup.prepare(self)
	for rig: String in Catalogue.SCENES:
		if Catalogue.is_available(rig):
			await _run_rig(rig)
		else:
			Report.send("skip", "%s: MELEE_KIT_RIGS is not set" % rig)
	Report.send("done", true)
	quit()


func _run_rig(rig: String) -> void:
	for swing in Catalogue.swings(rig):
		var oracle: Oracle = null
		for window: String in Course.WINDOWS:
			if _options.filter.is_empty() or _options.filter in swing.title().path_join(window):
				oracle = oracle if oracle else Oracle.new(swing, root)
				await _run_course(Course.new(swing, oracle, window, int(_options.seed)))


func _run_course(course: Course) -> void:
	var arena := Arena.new(course)
	arena.with_usual_methods = not _options.trace_only
	arena.animates_on_idle = _options.idle != null
	root.add_child(arena)
	for rate: int in _options.rates:
		for speed: float in _options.speeds:
			var run := {
				swing = course.title,
				rate = rate,
				speed = speed,
				pierced = course.count(Course.Kind.PIERCED),
				grazed = course.count(Course.Kind.GRAZED),
				cleared = course.count(Course.Kind.CLEARED),
			}
			run.scores = await arena.run(rate, speed)
			Report.send("run", run)
	arena.queue_free()
	await process_frame
	await process_frame
