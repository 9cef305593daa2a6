extends SceneTree
## Times each contender in turn, and prints every measurement as a line of JSON for cargo xtask.


func _initialize():
	var arguments = OS.get_cmdline_user_args()
	await physics_frame
	var folder = get_script().resource_path.get_base_dir()
	var scene = load(folder.path_join(arguments[0] + ".gd")).new()
	scene.report = _print
	root.add_child(scene)
	await scene.run(int(arguments[1]), int(arguments[2]))
	scene.free()
	print('@@"done"')
	quit()


func _finalize():
	preload("res://harness/setup.gd").let_sounds_end()


func _print(row, value):
	print("@@", JSON.stringify({figure = {row = row, value = value}}))
