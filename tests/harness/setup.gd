extends RefCounted
## Confirms that the engine really runs in the set-up that the feature tags ask for.


static func verify(tree: SceneTree) -> void:
	var interpolated := OS.has_feature("interpolated")
	if tree.physics_interpolation != interpolated:
		push_error("Physics interpolation should be %s." % interpolated)
	var threaded := OS.has_feature("threaded")
	if ProjectSettings.get_setting_with_override("physics/3d/run_on_separate_thread") != threaded:
		push_error("Threaded physics should be %s." % threaded)
	await tree.physics_frame
	var space := tree.root.world_3d.direct_space_state.get_class()
	if space.begins_with("Jolt") != OS.has_feature("jolt"):
		push_error("The wrong physics engine is running: %s." % space)
