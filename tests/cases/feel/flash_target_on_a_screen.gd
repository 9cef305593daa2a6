extends "flash_on_a_screen.gd"
## Run by test_effect_settings.gd on a real screen. Prints whether a struck black box is lit, with
## flash_target off and then on.


func _initialize():
	var black = Build.with(StandardMaterial3D.new(), {albedo_color = Color.BLACK, shading_mode = 0})
	var mesh = Build.with(MeshInstance3D.new(), {mesh = BoxMesh.new(), material_override = black})
	var effect = Build.with(CombatEffect.new(), {particles_enabled = false, flash_enabled = false})
	var feedback = Build.with(CombatFeedback.new(), {hit_effect = effect})
	var target = Build.alive(Build.with(StaticBody3D.new(), {}, [mesh, feedback]))
	root.add_child(target)
	root.add_child(Build.with(Camera3D.new(), {position = Vector3.BACK * 2}))
	var lit = []
	for flashes in [false, true]:
		await _is_lit(5)
		effect.flash_target = flashes
		Build.with(CombatHit.new(), {damage = 1}).deliver(target)
		lit.append(await _is_lit(2))
	print("lit %s" % [lit])
	quit()
