extends FirstPersonCase
## What the middle of a first-person view points at is hit.

const PITCHES = [-0.7, 0.0, 0.7]


func test_the_ready_player_hits_what_it_looks_at():
	await begin()
	await _check_moves(["light", "heavy"], "player")


func test_every_style_hits_what_it_looks_at():
	for style in ["sword", "shield", "greatsword", "spear", "daggers"]:
		await begin(style)
		await _check_moves(["light_1", "light_2", "light_3", "heavy"], style)
		await start_over()


func test_punches_and_a_kick_land_where_it_looks():
	await begin("fists")
	await _check_moves(["light_1", "light_2", "light_3"], "fists")
	for pitch in [-0.7, 0.0, 0.4]:
		camera.pitch = pitch
		check(await strikes("heavy", pitch, 0.1), "a kick at %s" % pitch)


func test_a_dwarf_and_a_giant_hit_what_they_look_at():
	for size in [0.8 / 1.8, 4.8 / 1.8]:
		await begin("spear", size)
		camera.yaw = 2.0
		await _check_moves(["light_1", "light_2"], str(size))
		await start_over()


func test_imported_rigs_hit_what_they_look_at():
	for path in [ImportedRigs.KNIGHT, ImportedRigs.MANNEQUIN, ImportedRigs.BLOCKY]:
		var made = make(path, CombatAuthoring.ROLE_PLAYER)
		if made == null:
			return
		await begin_with(made.fighter, made.fighter.get_node("Shape").shape.height * 0.85)
		await _check_moves(["light"], path)
		await start_over()


func test_a_fighter_with_an_animation_tree_hits_what_it_looks_at():
	var fighter = load("res://addons/melee_kit/library/spear.tscn").instantiate()
	var player = fighter.find_child("AnimationPlayer")
	var states = {spear_idle = "spear_idle", spear_light_1 = "spear_light_1"}
	var tree = Build.with(AnimationTree.new(), {tree_root = Trees.machine(states)})
	player.add_sibling(tree)
	tree.anim_player = tree.get_path_to(player)
	await begin_with(Build.with(fighter, {animation_mixer = tree}), 1.6)
	await _check_moves(["light_1"], "tree")


func test_a_blade_is_traced_where_it_is_drawn_at_any_tick_rate():
	var places = []
	for hertz in [240, 20]:
		set_tick_rate(hertz)
		await begin("sword")
		root_moves()
		camera.pitch = 0.7
		await run_for(1.0)
		heard.watch(body.weapon)
		check(await strikes("heavy", 0.7))
		places.append(only_hit().position)
		await start_over()
	check_near(places[1], places[0], 0.02)


func test_a_thrust_misses_what_is_above_or_below_the_middle():
	await begin("spear")
	root_moves()
	for pitch in [-0.7, 0.4]:
		check(not await strikes("light_1", pitch), str(pitch))


func test_cones_and_volumes_follow_the_pitch():
	var cone = {mode = AttackTraceNotify.MODE_CONE, cone_height = 0.3, cone_elevation = 1.0}
	var volume = {mode = AttackTraceNotify.MODE_VOLUME, shape = Build.box(Vector3.ONE * 0.4)}
	volume.shape_transform = Transform3D(Basis(), Vector3(0, 1, -1.2))
	for properties in [cone, volume]:
		await begin("sword")
		Build.with(body.weapon.get_node("Light1"), properties)
		await _check_moves(["light_1"], str(properties.mode))
		check(not await strikes("light_1", -0.2), "it looks up, and not there")
		await start_over()


func test_a_volume_round_the_fighter_stays_level():
	await begin("sword")
	root_moves()
	var slam = {mode = AttackTraceNotify.MODE_VOLUME, shape = Build.box(Vector3(4, 0.4, 4))}
	slam.shape_transform = Transform3D.IDENTITY
	Build.with(body.weapon.get_node("Light1"), slam)
	camera.pitch = 0.9
	check(await strikes("light_1", -0.9))


func test_a_playback_looks_and_hits_as_the_player_did():
	await begin("sword")
	root_moves()
	var beam = add_beam(0.7)
	var recorder = add(CombatRecorder.new())
	await ticks(3)
	recorder.record()
	camera.pitch = 0.7
	tap("light")
	await ticks(50)
	var recording = recorder.stop()
	var health = vitals_of(beam).health
	Build.with(camera, {pitch = -1.0, yaw = 2.0})
	await ticks(3)
	recorder.play(recording)
	check_eq(vitals_of(beam).health, 100.0)
	await ticks(48)
	check(health < 100.0 and vitals_of(beam).health == health)
	check_near(Vector3(camera.pitch, camera.yaw, 0), Vector3(0.7, 0, 0), 0.0001)


func _check_moves(moves, who):
	root_moves()
	for pitch in PITCHES:
		camera.pitch = pitch
		for move in moves:
			check(await strikes(move, pitch), "%s %s at %s" % [who, move, pitch])
