extends SceneTree
## Times each contender in turn, and prints every measurement as a line of JSON for cargo xtask.

const Detection = preload("detection.gd")
const Battle = preload("battle.gd")
const Hitches = preload("hitches.gd")


func _initialize():
	var arguments = OS.get_cmdline_user_args()
	await physics_frame
	var scene = {hitches = Hitches, detection = Detection, battle = Battle}[arguments[0]].new()
	scene.report = _print
	root.add_child(scene)
	await scene.run(int(arguments[1]), int(arguments[2]))
	scene.free()
	print('@@"done"')
	quit()


func _print(row, value):
	print("@@", JSON.stringify({figure = {row = row, value = value}}))
