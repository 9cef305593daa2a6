extends FighterCase
## Timed events, and the projectiles that they launch.


func add_shot(properties = {}):
	rig.window.free()
	var projectile = Build.with(CombatProjectile.new(), properties)
	add_cue({projectile = projectile})
	return projectile


func models():
	return get_viewport().get_children(true).filter(
		func(it): return "CombatProjectile" in it.name and not it.is_queued_for_deletion()
	)


func test_a_cue_comes_once_a_play_and_once_a_lap_at_any_tick_rate():
	for rate in [5, 60]:
		set_tick_rate(rate)
		await begin()
		var counts = [{time = 0.0}, {time = 0.5}, {time = 9.0}, {move = &"other"}].map(
			func(it): return record(add_cue(it).reached)
		)
		tap()
		await run_for(1.5)
		check_eq(counts.map(func(it): return it.size()), [1, 1, 1, 0])
		var steps = record(add_cue({animation = &"guard", time = 0.5}).reached)
		guard.raise()
		await run_for(3.0)
		check_eq(steps.size(), 3)
		await start_over()


func test_a_draught_heals_at_its_time_unless_it_is_cut_short():
	await begin()
	var cue = add_cue({time = 0.5, healing = 30.0, status = status({name = &"warm"})})
	var flask = add_cue({time = 0.2, shows_children = true})
	vitals.health = 50.0
	tap()
	await run_for(0.1)
	check(not flask.visible)
	await run_for(0.2)
	check(flask.visible and cue.visible)
	strike()
	await run_for(1.0)
	check_eq([vitals.health, flask.visible], [40.0, false])
	tap()
	await run_for(0.6)
	check_eq([vitals.health, vitals.get_status_stacks(&"warm")], [70.0, 1])


func test_a_projectile_meets_a_far_target_once_at_any_tick_rate():
	for rate in [5, 60]:
		set_tick_rate(rate)
		await begin()
		var projectile = add_shot({damage = 7.0, speed = 25.0})
		var foe = add_foe(20.0).root
		body.aim_target = foe
		tap()
		await run_for(1.6)
		var hit = only_hit()
		check_eq(
			[hit.target, hit.attacker, hit.projectile, vitals_of(foe).health],
			[foe, body, projectile, 93.0]
		)
		await start_over()


func test_a_thin_wall_stops_it_and_its_model_sticks_for_a_while():
	await begin()
	var model = PackedScene.new()
	model.pack(add(Node3D.new()))
	add_shot({speed = 300.0, model = model})
	var foe = add_foe(9.0).root
	add_wall(5.0)
	tap()
	await run_for(1.0)
	check_eq([vitals_of(foe).health, models().size()], [100.0, 1])
	check_near(models()[0].position.z, -4.93, 0.02)
	await run_for(3.0)
	check_eq(models(), [])


func test_a_guard_blocks_it_and_a_parry_sends_it_back():
	for row in [[0.0, 100.0], [0.5, 90.0]]:
		await begin()
		add_shot()
		var foe = add_foe(10.0).root
		body.aim_target = foe
		var taken = record(vitals.hit_taken)
		tap()
		await run_for(row[0])
		foe.request(&"guard")
		await run_for(1.5)
		check_eq([vitals_of(foe).health, vitals.health], [100.0, row[1]])
		check(taken.all(func(hit): return hit.attacker == foe))
		await start_over()


func test_it_flies_on_when_its_owner_is_freed_and_comes_back_with_a_snapshot():
	await begin()
	add_shot()
	var foe = add_foe(10.0).root
	body.aim_target = foe
	tap()
	await run_for(0.3)
	var saved = CombatWorld.of(self).save_snapshot()
	await run_for(0.5)
	CombatWorld.of(self).restore_snapshot(saved)
	check_eq(vitals_of(foe).health, 100.0)
	body.free()
	await run_for(0.5)
	check_eq(vitals_of(foe).health, 90.0)


func test_it_waits_out_a_pause_and_goes_with_its_level():
	await begin()
	add_shot()
	var level = add(Node3D.new())
	body.reparent(level)
	var foe = add_foe(10.0).root
	body.aim_target = foe
	for row in [[false, 90.0], [true, 90.0]]:
		tap()
		await run_for(0.3)
		var health = vitals_of(foe).health
		get_tree().paused = true
		await run_for(1.0)
		check_eq(vitals_of(foe).health, health)
		get_tree().paused = false
		if row[0]:
			level.free()
		await run_for(1.0)
		check_eq(vitals_of(foe).health, row[1])


func test_it_hits_at_point_blank_as_last_edited_and_counts_as_the_moves_hit():
	await begin()
	add_shot().damage = 50.0
	body.get_child(-1).position.z = -1.5
	var follow_up = move(&"run", {input = &"heavy"})
	follow_up.conditions.append(
		condition(CombatCondition.KIND_LAST_ATTACK, {result = CombatCondition.RESULT_HIT})
	)
	rig.weapon.moveset.moves.append(follow_up)
	first_move().attack_duration = 0.3
	var foe = add_foe(0.8).root
	tap()
	await run_for(0.4)
	tap(&"heavy")
	await ticks(2)
	check_eq([vitals_of(foe).health, started()], [50.0, [&"swing", &"run"]])


func test_a_cue_under_a_weapon_launches_only_while_that_is_in_hand():
	await begin()
	var settings = {animation = &"swing", projectile = CombatProjectile.new()}
	var bow = Build.with(
		Rig.sword(), {moveset = moveset([move(&"swing")])}, [Build.with(CombatCue.new(), settings)]
	)
	add(bow)
	body.pick_up(bow, false)
	var foe = add_foe(4.0).root
	for row in [[rig.weapon, 100.0], [bow, 90.0]]:
		body.weapon = row[0]
		await ticks(2)
		tap()
		await run_for(1.2)
		check_eq(vitals_of(foe).health, row[1])


func test_footsteps_go_on_under_a_walking_move():
	await begin()
	Build.with(first_move(), {walk_speed = 1.0, speed = 0.25})
	var steps = record(add_cue({animation = &"run", time = 0.5}).reached)
	tap()
	await ticks(2)
	walk(Vector3.FORWARD)
	await run_for(2.2)
	check_eq([steps.size(), shown()], [2, &"swing"])
