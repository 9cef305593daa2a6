extends FighterCase
## Carrying, switching, dropping and picking up weapons.


func test_first_weapon_is_the_default_and_only_the_held_one_hurts():
	var made = make_fighter()
	var axe = _axe(made)
	made.hand.add_child(axe)
	await begin({}, made)
	var ball = add_ball_at(0.5)
	var changes = []
	body.weapon_changed.connect(func(previous, current): changes.append([previous, current]))
	check_eq([body.weapon, axe.visible, body.get_weapons()], [rig.weapon, false, [rig.weapon, axe]])
	for health in [90.0, 65.0]:
		tap()
		await run_for(1.1)
		check_eq(vitals_of(ball).health, health)
		tap(&"next_weapon")
		await ticks(1)
	check_eq(changes, [[rig.weapon, axe], [axe, rig.weapon]])


func test_weapon_named_in_the_scene_is_the_default():
	var made = make_fighter()
	var axe = _axe(made)
	made.hand.add_child(axe)
	await begin({weapon = axe}, made)
	check_eq([body.weapon, rig.weapon.visible], [axe, false])


func test_dropped_weapon_hurts_nobody_until_it_is_picked_up():
	await begin()
	var ball = add_ball_at(0.5)
	tap()
	await run_for(0.35)
	var place = rig.weapon.global_position
	check_eq(body.drop_weapon(), rig.weapon)
	check_near(rig.weapon.global_position, place, 0.001)
	rig.weapon.global_position = ball.position
	await ticks(2)
	tap()
	await run_for(1.1)
	check_eq([body.weapon, heard.hits, story], [null, [], [&"swing", &"finished"]])
	check(body.pick_up(rig.weapon))
	tap()
	await run_for(1.1)
	check_hits([ball])


func test_loot_is_rolled_within_its_ranges_and_used_when_picked_up():
	await begin()
	var ranges = {
		roll_on_spawn = true,
		damage_scale_range = Vector2(2, 3),
		speed_scale_range = Vector2(1.5, 2)
	}
	var axe = add(Build.with(_axe(rig), ranges))
	await ticks(3)
	var rolled = axe.damage_scale
	check(rolled >= 2 and rolled <= 3 and axe.speed_scale >= 1.5 and axe.speed_scale <= 2)
	var ball = add_ball_at(0.5)
	body.pick_up(axe)
	tap()
	await run_for(0.7)
	check_near(vitals_of(ball).health, 100 - 25 * rolled, 0.001)
	check_eq(body.action, CombatCharacterBody.ACTION_FREE)


func test_freed_weapon_gives_way_to_the_next():
	var made = make_fighter()
	var axe = _axe(made)
	made.hand.add_child(axe)
	await begin({}, made)
	tap()
	await run_for(0.4)
	rig.weapon.free()
	await ticks(2)
	check_eq([body.weapon, axe.visible, body.action], [axe, true, CombatCharacterBody.ACTION_FREE])


func test_spare_weapon_that_a_script_moves_away_is_no_longer_stowed():
	var made = make_fighter()
	var axe = _axe(made)
	made.hand.add_child(axe)
	await begin({}, made)
	var foe = add_foe(5.0)
	axe.reparent(foe.hand)
	await ticks(2)
	check(not axe.visible, "it is the other fighter's spare")
	axe.reparent(self)
	await ticks(2)
	check(axe.visible)


func _axe(made):
	var axe = Build.with(Rig.sword(), {moveset = moveset([move(&"swing")])})
	made.add_window({start_time = 0.3, end_time = 0.7, damage = 25}, axe)
	return axe
