extends SceneTree
## Run by test_first_person_drawing.gd on a real screen. Prints whether a red hat is seen: in first
## person, by another camera, and in orbit afterwards. Then whether a green sword shows in a wall.


func _initialize():
	var fighter = load("res://addons/melee_kit/library/sword.tscn").instantiate()
	var head = Build.with(BoneAttachment3D.new(), {bone_name = "Head"})
	head.add_child(_box(Color.RED, Vector3.ONE * 0.8, Vector3.ZERO))
	fighter.get_node("Mannequin/GeneralSkeleton").add_child(head)
	fighter.get_node("RightHand/Sword").add_child(_box(Color.GREEN, Vector3.ONE * 0.2, Vector3.UP))
	var camera = Build.with(CombatCamera.new(), {mode = CombatCamera.MODE_FIRST_PERSON, pitch = 0})
	var other = Build.with(Camera3D.new(), {position = Vector3(0, 1.6, 3)})
	root.add_child(Build.with(fighter, {gravity_scale = 0.0}, [camera, other]))
	root.add_child(_box(Color.BLUE, Vector3(9, 9, 0.1), Vector3.FORWARD * 0.55))
	var hat = [await _shows(camera, Color.RED), await _shows(other, Color.RED)]
	var weapon = await _shows(camera, Color.GREEN)
	camera.mode = CombatCamera.MODE_ORBIT
	hat.append(await _shows(camera, Color.RED))
	print("hat %s weapon %s" % [hat, weapon])
	quit()


func _finalize():
	preload("res://harness/setup.gd").let_sounds_end()


func _box(color, size, at):
	var paint = {albedo_color = color, shading_mode = 0, cull_mode = BaseMaterial3D.CULL_DISABLED}
	var mesh = Build.with(BoxMesh.new(), {size = size})
	mesh.material = Build.with(StandardMaterial3D.new(), paint)
	return Build.with(MeshInstance3D.new(), {mesh = mesh, position = at})


func _shows(camera, color):
	camera.make_current()
	for frame in 15:
		await RenderingServer.frame_post_draw
	var image = root.get_texture().get_image()
	for index in image.get_width() * image.get_height():
		var pixel = image.get_pixel(index % image.get_width(), index / image.get_width())
		if Vector3(pixel.r - color.r, pixel.g - color.g, pixel.b - color.b).length() < 0.1:
			return true
	return false
