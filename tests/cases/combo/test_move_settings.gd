extends FighterCase
## What starts a move, what cancels it, where it aims, and what it throws.

const ATTACK = CombatCharacterBody.ACTION_ATTACK
const DODGE = CombatCharacterBody.ACTION_DODGE
const GUARD = CombatCharacterBody.ACTION_GUARD


func test_a_moves_kind_says_which_button_starts_it_and_as_what():
	await begin()
	var rows = [
		[CombatMove.KIND_ATTACK, &"light", ATTACK, &"again"],
		[CombatMove.KIND_DODGE, &"dodge", DODGE, &"fall"],
		[CombatMove.KIND_GUARD, &"guard", GUARD, &"sprint"],
	]
	rig.weapon.moveset = moveset(rows.map(func(row): return move(row[3], {kind = row[0]})))
	for row in rows:
		tap(row[1])
		await ticks(3)
		check_eq([body.action, shown()], [row[2], row[3]])
		body.cancel()
		await ticks(2)


func test_an_ordinary_move_is_on_offer_in_the_air_too_unless_one_is_made_for_it():
	await begin()
	var aerial = move(&"again", {situation = CombatMove.SITUATION_AIR})
	var ordinary = move(&"last", {situation = CombatMove.SITUATION_ALWAYS})
	for row in [[[aerial, ordinary], 0], [[ordinary, aerial], 9], [[ordinary], 9]]:
		rig.weapon.moveset = moveset(row[0])
		body.position.y = row[1]
		await _try_attack()
	check_eq(started(), [&"last", &"again", &"last"])


func test_each_direction_of_the_stick_has_its_move():
	await begin()
	var sticks = {
		CombatCondition.DIRECTION_FORWARD: Vector3.FORWARD,
		CombatCondition.DIRECTION_BACK: Vector3.BACK,
		CombatCondition.DIRECTION_LEFT: Vector3.LEFT,
		CombatCondition.DIRECTION_RIGHT: Vector3.RIGHT,
		CombatCondition.DIRECTION_NONE: Vector3.ZERO,
	}
	var moves = []
	for direction in sticks:
		var test = condition(CombatCondition.KIND_STICK, {direction = direction})
		moves.append(give(move(&"swing", {name = str(sticks[direction])}), "conditions", [test]))
	rig.weapon.moveset = moveset(moves)
	body.aim_target = add_ball(Vector3(0, 1, -35))
	for stick in sticks.values():
		story.clear()
		walk(stick)
		await _try_attack()
		check_eq(started(), [StringName(str(stick))])


func test_a_follow_up_for_a_miss_comes_only_after_one():
	for misses in [true, false]:
		await begin()
		var missed = {result = CombatCondition.RESULT_MISSED}
		var test = condition(CombatCondition.KIND_LAST_ATTACK, missed)
		give(rig.weapon.moveset.moves[2], "conditions", [test]).link_only = true
		first_move().links = ["last"]
		if not misses:
			add_ball_at(0.5)
		tap()
		await run_for(0.65)
		tap()
		await run_for(0.15)
		check_eq(started(), [&"swing", &"last" if misses else &"again"])
		await start_over()


func test_a_cancel_window_lets_through_only_what_it_lists_or_else_guard_and_dodge():
	for row in [
		[[], &"guard", GUARD],
		[[], &"dodge", DODGE],
		[["guard"], &"guard", GUARD],
		[["guard"], &"dodge", ATTACK],
		[["dodge"], &"guard", ATTACK],
		[["dodge"], &"dodge", DODGE],
	]:
		await begin()
		var window = Build.with(span(CombatWindow.KIND_CANCEL, 0.0, 0.3), {cancel_into = row[0]})
		first_move().windows.append(window)
		tap()
		await ticks(3)
		tap(row[1])
		await ticks(2)
		check_eq(body.action, row[2], str(row))
		await start_over()


func test_an_aim_offset_turns_the_fighter_to_the_left_of_its_target():
	await begin()
	first_move().aim_offset_degrees = 30.0
	body.aim_target = add_ball(Vector3(0, 1, -5))
	tap()
	await ticks(12)
	check_near(body.get_facing(), Vector3.FORWARD.rotated(Vector3.UP, deg_to_rad(30)), 0.01)


func test_a_parried_projectile_comes_back_only_if_it_is_made_to():
	for returns in [true, false]:
		await _begin_shooting({returns_on_parry = returns})
		var foe = add_foe(3.0).root
		body.aim_target = foe
		var parries = record(foe.get_node("Guard").parried)
		tap()
		await ticks(6)
		foe.request(&"guard")
		await run_for(0.6)
		check_eq([parries.size(), vitals.health], [1, 90.0 if returns else 100.0])
		await start_over()


func test_a_projectiles_model_tumbles_forward_at_its_spin():
	var model = PackedScene.new()
	model.pack(add(Node3D.new()))
	await _begin_shooting({model = model, spin_degrees = 300.0, gravity_scale = 0.0})
	tap()
	await ticks(10)
	var holder = get_viewport().get_node("CombatProjectile")
	var before = holder.basis
	await ticks(6)
	var nose = before.inverse() * -holder.basis.z
	check_near(nose, Vector3.FORWARD.rotated(Vector3.LEFT, deg_to_rad(30)), 0.01)


func test_a_throw_goes_as_far_as_its_speed_takes_it():
	var thrown = {throw_reaction = reaction(CombatReaction.KIND_KNOCKDOWN), throw_speed = 28.0}
	var foe = await _finish(thrown)
	await run_for(1.2)
	check_near(body.position.z - foe.position.z, 1.0 + 28.0 / 8.0, 0.1)


func test_a_finishers_shot_is_taken_from_its_place_with_its_field_of_view():
	var place = Vector3(-3, 2, 0.5)
	var shot = {camera_enabled = true, camera_position = place, camera_fov = 33.0}
	var foe = await _finish(shot, [CombatPlayerInput.new(), CombatCamera.new()])
	await run_for(0.5)
	var camera = get_viewport().get_camera_3d()
	check_near(camera.global_position, (body.position + foe.position) / 2 + place, 0.02)
	check_eq(camera.fov, 33.0)


func _try_attack():
	await ticks(3)
	tap()
	await ticks(2)
	body.cancel()


func _begin_shooting(properties):
	await begin()
	rig.window.free()
	add_cue({projectile = Build.with(CombatProjectile.new(), properties)})


## Begins a finisher on a foe straight ahead, and returns the foe.
func _finish(properties, children = []):
	await begin()
	var usual = {victim_animation = &"fall", blows = PackedVector2Array([Vector2(0.3, 10)])}
	var finisher = Build.with(CombatFinisher.new(), properties.merged(usual))
	rig.weapon.moveset = moveset([move(&"run", {finisher = finisher})])
	Build.with(body, {aim_target = add_foe().root}, children)
	await ticks(5)
	tap()
	return body.aim_target
