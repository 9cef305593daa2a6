extends TraceCase
## Whatever moves or bends a blade, what it is drawn to cross is hit.

const VARIANTS = ["fps144"]


func test_a_shape_on_a_mirrored_wielder_hits_on_the_side_where_it_is_drawn():
	for mode in [AttackTraceNotify.MODE_WEAPON_SHAPE, AttackTraceNotify.MODE_BLADE]:
		add_rig()
		rig.root.scale.x = -1
		rig.window.mode = mode
		rig.set_window(0.1, 0.4)
		rig.weapon.shape = Build.box(Vector3(0.1, 0.1, 1))
		rig.weapon.shape_transform.origin.z = -0.5
		var drawn = add_ball(Rig.at(0.25) * Vector3(-1, 1, 1))
		add_ball(Rig.at(0.25))
		await swing()
		check_hits([drawn], "mode %d" % mode)
		await start_over()


func test_a_lopsided_hull_is_mirrored_with_its_weapon():
	add_rig()
	var hook = ConvexPolygonShape3D.new()
	hook.points = [Vector3.ZERO, Vector3(0, 0.6, -0.4), Vector3(0, 0.6, -0.6), Vector3(0.1, 0, -1)]
	rig.window.mode = AttackTraceNotify.MODE_WEAPON_SHAPE
	rig.weapon.shape = hook
	rig.weapon.scale.y = -1
	var below = add_ball(Rig.at(0.5) + Vector3.DOWN * 0.5)
	add_ball(Rig.at(0.5) + Vector3.UP * 0.5)
	await swing()
	check_hits([below])


func test_a_weapon_on_a_retargeted_skeleton_follows_its_arc():
	for global in [false, true]:
		set_tick_rate(4)
		var made = Rig.of_bones()
		_retarget(made, global)
		add_rig(made)
		var crossed = [0.35, 0.42, 0.6, 0.65].map(func(time): return add_ball(Rig.at(time, 1.48)))
		add_ball(Rig.at(0.4, 1.62))
		await swing()
		check_hits(crossed, "use_global_pose %s" % global)
		await start_over()


func test_a_blade_that_a_tween_moves_hits_in_that_very_tick():
	add_rig()
	var arm = rig.root.get_node("Arm")
	var ball = add_ball(Rig.at_bearing(45))
	var bearings = []
	rig.weapon.hit_landed.connect(func(_hit): bearings.append(rad_to_deg(arm.rotation.y)))
	await open_window()
	var tween = create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	tween.tween_property(arm, "rotation:y", PI / 2.0, 3.0 / 60.0)
	await ticks(5)
	check_hits([ball])
	check_near(bearings[0], 60.0, 0.1)


func test_a_tween_that_closes_its_window_at_the_end_loses_no_stretch():
	for mode in [Tween.TWEEN_PROCESS_PHYSICS, Tween.TWEEN_PROCESS_IDLE]:
		add_rig()
		var ball = add_ball(Rig.at_bearing(86))
		await ticks(2)
		var tween = create_tween().set_process_mode(mode)
		tween.tween_callback(rig.window.open)
		tween.tween_property(rig.root.get_node("Arm"), "rotation:y", PI / 2.0, 0.1)
		tween.tween_callback(rig.window.close)
		await ticks(12)
		check_hits([ball], "process mode %d" % mode)
		await start_over()


func test_a_mesh_is_hit_by_a_blade_whose_hilt_starts_inside_it():
	for sides in [false, true]:
		add_rig()
		var mesh = Build.with(Build.box_mesh(Vector3(3, 3, 2)), {backface_collision = sides})
		var statue = add_target(mesh, Vector3(0, 1, 0))
		await swing()
		check_hits([statue])
		await start_over()


func test_a_players_own_fade_is_traced_as_it_is_drawn():
	set_tick_rate(10)
	add_rig()
	rig.player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_IDLE
	rig.player.play("idle")
	await ticks(2)
	var balls = range(-20, 90, 3).map(func(it): return add_ball(Rig.at_bearing(it, 1.4), 0.01))
	var bearings = []
	rig.player.play("swing", 0.9)
	while rig.player.is_playing():
		await get_tree().process_frame
		if absf(rig.player.current_animation_position - 0.5) < 0.2:
			bearings.append(rad_to_deg(rig.root.get_node("Arm").rotation.y))
	await ticks(2)
	for index in balls.size():
		var depth = minf(index * 3 - 20 - bearings.min(), bearings.max() - (index * 3 - 20))
		if depth > 0.0 or depth < -5.0:
			check_eq(balls[index] in heard.each("target"), depth > 0.0, "ball %d" % index)


## Puts the hand on a second skeleton, which follows the first.
func _retarget(made, global):
	made.skeleton.remove_child(made.hand)
	var skin = made.skeleton.duplicate()
	var profile = Build.with(SkeletonProfile.new(), {bone_size = skin.get_bone_count()})
	for bone in profile.bone_size:
		profile.set_bone_name(bone, skin.get_bone_name(bone))
	var properties = {profile = profile, use_global_pose = global}
	made.skeleton.add_child(Build.with(RetargetModifier3D.new(), properties, [skin]))
	skin.add_child(made.hand)
