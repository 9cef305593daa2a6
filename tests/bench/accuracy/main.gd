extends SceneTree
## The accuracy benchmark. cargo xtask passes its options as JSON after "--", and adds up the runs.

const Arena = preload("res://bench/accuracy/arena.gd")
const Catalogue = preload("res://bench/accuracy/catalogue.gd")
const Course = preload("res://bench/accuracy/course.gd")
const Crossing = preload("res://bench/accuracy/crossing.gd")
const Duel = preload("res://bench/accuracy/duel.gd")
const Oracle = preload("res://bench/accuracy/oracle.gd")
const Report = preload("res://harness/report.gd")
const Setup = preload("res://harness/setup.gd")
const Swing = preload("res://bench/accuracy/swing.gd")

var _options: Dictionary = JSON.parse_string(OS.get_cmdline_user_args()[0])


func _initialize() -> void:
	await Setup.prepare(self)
	if "fighters" in OS.get_cmdline_user_args():
		await _run_duels()
	else:
		await _run_rigs()
		await _run_clashes()
	Report.send("done", true)
	quit()


func _finalize() -> void:
	Setup.let_sounds_end()


func _run_duels() -> void:
	for plan: String in Duel.PLANS:
		var duel := Duel.new(plan)
		if _options.filter.is_empty() or _options.filter in duel.title().path_join("whole"):
			root.add_child(duel)
			for rate: int in _options.rates:
				for speed: float in _options.speeds:
					var run := await duel.run(rate, speed, int(_options.seed))
					if not run.is_empty():
						Report.send("run", run)
		duel.free()


func _run_rigs() -> void:
	for rig: String in Catalogue.SCENES.keys() + Catalogue.RETARGETED.keys():
		if Catalogue.is_available(rig):
			await _run_rig(rig)
		else:
			Report.send("skip", "%s: MELEE_KIT_RIGS is not set" % rig)


func _run_clashes() -> void:
	for swing in Catalogue.swings(Catalogue.DEMO_RIG):
		if _options.filter.is_empty() or _options.filter in Crossing.title_of(swing):
			var crossing := Crossing.new(swing, Oracle.new(swing, root), int(_options.seed))
			root.add_child(crossing)
			for rate: int in _options.rates:
				for speed: float in _options.speeds:
					Report.send("run", await crossing.run(rate, speed))
			crossing.free()


func _run_rig(rig: String) -> void:
	for swing in Catalogue.swings(rig):
		var oracle: Oracle = null
		for window: String in Course.WINDOWS:
			if _options.filter.is_empty() or _options.filter in swing.title().path_join(window):
				oracle = oracle if oracle else Oracle.new(swing, root)
				await _run_course(
					swing, Course.new(swing.title(), oracle, window, int(_options.seed))
				)


func _run_course(swing: Swing, course: Course) -> void:
	var arena := Arena.new(swing, course)
	arena.with_usual_methods = not _options.trace_only and swing.rig in Catalogue.SCENES
	arena.animates_on_idle = _options.idle != null
	root.add_child(arena)
	for rate: int in _options.rates:
		for speed: float in _options.speeds:
			var run := course.summary(rate, speed)
			run.scores = await arena.run(rate, speed)
			Report.send("run", run)
	arena.queue_free()
	await process_frame
	await process_frame
