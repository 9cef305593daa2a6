extends SceneTree
## Run by test_flash.gd on a real screen. Prints whether a black box is lit: at rest, when struck,
## afterwards, and when struck under an overlay of its own.


func _initialize():
	var black = Build.with(StandardMaterial3D.new(), {albedo_color = Color.BLACK, shading_mode = 0})
	var mesh = Build.with(MeshInstance3D.new(), {mesh = BoxMesh.new()})
	mesh.set_surface_override_material(0, black)
	var effect = Build.with(CombatEffect.new(), {particles_enabled = false, flash_enabled = false})
	var feedback = Build.with(CombatFeedback.new(), {hit_effect = effect})
	var target = Build.alive(Build.with(StaticBody3D.new(), {}, [mesh, feedback]))
	root.add_child(target)
	root.add_child(Build.with(Camera3D.new(), {position = Vector3.BACK * 2}))
	var strike = func(): Build.with(CombatHit.new(), {damage = 1}).deliver(target)
	var lit = [await _is_lit(5)]
	strike.call()
	lit.append(await _is_lit(2))
	lit.append(await _is_lit(10))
	mesh.material_overlay = black
	strike.call()
	lit.append(await _is_lit(2))
	await _is_lit(6)
	print("lit %s kept %s" % [lit, mesh.material_overlay == black])
	quit()


func _finalize():
	preload("res://harness/setup.gd").let_sounds_end()


func _is_lit(frames):
	for frame in frames:
		await RenderingServer.frame_post_draw
	var image = root.get_texture().get_image()
	return image.get_pixelv(image.get_size() / 2).get_luminance() > 0.1
