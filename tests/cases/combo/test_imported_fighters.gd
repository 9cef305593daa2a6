extends FighterCase
## Third-party models as fighters, set up with properties alone.

const KNIGHT_CLIPS = {
	idle_animation = &"Idle",
	run_animation = &"Running_A",
	walk_back_animation = &"Walking_Backwards",
	jump_animation = &"Jump_Start",
	fall_animation = &"Jump_Idle",
	landing_animation = &"Jump_Land",
	dodge_animation = &"Dodge_Forward",
	guard_animation = &"Blocking",
	guard_hit_animation = &"Block_Hit",
	hit_animation = &"Hit_A",
	death_animation = &"Death_A",
}


func test_knight_runs_fights_guards_dodges_and_dies():
	var model = load_rig(ImportedRigs.KNIGHT)
	if not model:
		return
	await _embody(ImportedRigs.knight(model), KNIGHT_CLIPS)
	walk(Vector3.BACK)
	await run_for(2.5)
	var pose = rig.hand.transform
	await ticks(5)
	check(shown() == &"Running_A" and rig.hand.transform != pose, "the run goes round")
	check_eq(rig.player.get_animation(&"Running_A").loop_mode, Animation.LOOP_NONE)
	walk(Vector3.ZERO)
	await run_for(0.5)
	var post = add_target(Build.capsule(0.3, 2), body.position + Vector3(0, 1, 1.1))
	for i in 2:
		tap()
		await run_for(0.6)
	await run_for(1.5)
	check_hits([post, post])
	body.request(&"guard")
	await run_for(0.4)
	check_eq(shown(), &"Blocking")
	check_eq(strike({direction = Vector3.FORWARD}), CombatHit.OUTCOME_BLOCKED)
	body.release(&"guard")
	await run_for(1.5)
	var seen = []
	for deed in [tap.bind(&"dodge"), tap.bind(&"jump"), strike, strike.bind({damage = 500})]:
		deed.call()
		await ticks(4)
		seen.append(shown())
		await run_for(2)
	check_eq(seen, [&"Dodge_Forward", &"Jump_Start", &"Hit_A", &"Death_A"])


func test_mannequin_lunges_by_its_root_motion():
	for heading in [Vector3.BACK, Vector3.LEFT]:
		var model = load_rig(ImportedRigs.MANNEQUIN)
		if not model:
			return
		var made = ImportedRigs.mannequin(model)
		made.attack = &"Sword_Attack_RM"
		made.window.animation = made.attack
		await _embody(made, {idle_animation = &"Sword_Idle", use_root_motion = true})
		body.face(heading)
		var post = add_target(Build.capsule(0.3, 2), heading * 2.2 + Vector3.UP)
		var skeleton = rig.hand.get_parent()
		tap()
		await run_for(1.2)
		check_near(skeleton.get_bone_global_pose(0).origin, Vector3.ZERO, 0.001)
		await run_for(1)
		check_near(body.position, heading * 1.5, 0.03)
		check_hits([post])
		await start_over()


func _embody(made, properties):
	var shape = Build.collision(Build.capsule(0.3, 1.8), Vector3.UP * 0.9)
	var parts = [shape, made.root, Build.with(CombatGuard.new(), {name = "Guard"})]
	made.root = Build.alive(
		Build.with(CombatCharacterBody.new(), {front = CombatCharacterBody.FRONT_PLUS_Z}, parts)
	)
	made.weapon.moveset = moveset([move(made.attack)])
	await begin(properties, made)
