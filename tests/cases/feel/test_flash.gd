extends TraceCase
## The flash is known only to the renderer, so it has to be seen.


func test_a_target_lights_up_and_keeps_an_overlay_of_its_own():
	var output = Screen.run(self, "res://cases/feel/flash_on_a_screen.gd")
	if output != null:
		check("lit [false, true, false, false] kept true" in output, output)


func test_a_target_that_is_freed_or_pooled_while_or_after_it_is_lit_logs_nothing():
	var shared = BoxMesh.new()
	for wait in [2, 20]:
		for pools in [false, true]:
			var feedback = CombatFeedback.new()
			var played = []
			feedback.played.connect(func(cue, _position): played.append(cue))
			var parts = [_with_own_material(shared), feedback]
			var target = add(Build.alive(Build.with(StaticBody3D.new(), {}, parts)))
			await ticks(2)
			Build.with(CombatHit.new(), {damage = 1}).deliver(target)
			await ticks(wait)
			check_eq(played, [CombatFeedback.CUE_HIT])
			if pools:
				remove_child(target)
				await ticks(20)
			target.free()


## Nothing else holds the material, so it goes with the node.
func _with_own_material(mesh):
	var node = Build.with(MeshInstance3D.new(), {mesh = mesh})
	node.set_surface_override_material(0, StandardMaterial3D.new())
	return node
