extends SceneTree
## Times each contender in turn, and prints every measurement as a line of JSON for cargo xtask.

const Detection = preload("detection.gd")
const Battle = preload("battle.gd")
const Hitches = preload("hitches.gd")


func _initialize():
	var options = JSON.parse_string(OS.get_cmdline_user_args()[0])
	await physics_frame
	var works = {hitches = Hitches, detection = Detection, battle = Battle}
	for work in works:
		if options.work not in [null, work]:
			continue
		for size in [1] if work == "hitches" else options.sizes:
			var scene = works[work].new()
			scene.report = func(row, value): _print(work, size, row, value)
			root.add_child(scene)
			await scene.run(int(size), int(options.rounds))
			scene.free()
	print('@@"done"')
	quit()


func _print(work, size, row, value):
	print(
		"@@", JSON.stringify({figure = {work = work, size = int(size), row = row, value = value}})
	)
