extends FighterCase

const FREE = CombatCharacterBody.ACTION_FREE
const STAGGER = CombatCharacterBody.ACTION_STAGGER


func test_a_windows_reaction_takes_the_place_of_what_its_damage_decides():
	var rows = [
		[CombatReaction.KIND_NONE, 50, &"idle"],
		[CombatReaction.KIND_FLINCH, 50, &"hit"],
		[CombatReaction.KIND_PUSH, 0, &"knockback"],
		[CombatReaction.KIND_KNOCKDOWN, 1, &"knockdown"],
	]
	for row in rows:
		await begin()
		var foe = add_foe()
		Build.with(rig.window, {reaction = reaction(row[0]), damage = row[1]})
		tap()
		await until(func(): return heard.hits)
		await ticks(3)
		check_eq(StringName(foe.player.assigned_animation), row[2])
		await start_over()


func test_a_push_goes_in_its_direction():
	await begin()
	for row in [[0, Vector3.BACK], [90, Vector3.RIGHT], [180, Vector3.FORWARD]]:
		var start = body.position
		strike(
			{
				knockback = 4,
				reaction = reaction(CombatReaction.KIND_PUSH, {direction_degrees = row[0]})
			}
		)
		await run_for(1.0)
		check_near(body.position - start, row[1] * 0.5, 0.02)


func test_poise_holds_unless_the_reaction_breaks_it():
	await begin()
	vitals.max_poise = 100.0
	for breaks in [false, true]:
		strike({reaction = reaction(CombatReaction.KIND_KNOCKDOWN, {breaks_poise = breaks})})
		check_eq(body.action, STAGGER if breaks else FREE)


func test_a_knockdown_lies_and_gets_up_and_cannot_be_kept_down():
	await begin()
	var down = reaction(CombatReaction.KIND_KNOCKDOWN, {down_time = 1.0})
	strike({reaction = down})
	var clips = []
	for time in 10:
		await run_for(0.2)
		clips.append(shown())
		strike({damage = 1, reaction = down})
		tap()
	check_eq([clips.count(&"knockdown"), clips[-1], vitals.health], [8, &"get_up", 80.0])
	await run_for(0.2)
	check_eq(started(), [&"swing"])


func test_a_launch_rises_to_its_height_hangs_lands_and_gets_up_at_any_tick_rate():
	await begin()
	for rate in [20, 60, 144]:
		set_tick_rate(rate)
		await ticks(2)
		vitals.revive()
		strike({reaction = reaction(CombatReaction.KIND_LAUNCH, {height = 2.0, hang_time = 0.5})})
		var heights = []
		var clips = {}
		while body.action != FREE:
			await ticks(1)
			heights.append(body.position.y)
			clips[shown()] = true
		check_near(heights.max(), 2.0, 0.02)
		var aloft = heights.filter(func(it): return it > 0.01).size() / float(rate)
		check_near(aloft, 0.5 + 2.0 * sqrt(4.0 / 9.8), 0.1)
		check_eq(clips.keys(), [&"knockdown", &"get_up", &"idle"])


func test_no_juggle_is_endless():
	for kind in [CombatReaction.KIND_LAUNCH, CombatReaction.KIND_FLINCH]:
		await begin({juggle_decay = 5.0})
		strike({damage = 0, reaction = reaction(CombatReaction.KIND_LAUNCH)})
		await run_for(0.7)
		var blows = 0
		while not body.is_on_floor() and blows < 200:
			strike({damage = 0, reaction = reaction(kind, {height = 0.5})})
			blows += 1
			await run_for(0.15)
		check(blows in range(20, 50), str(blows))
		check(await until(func(): return body.action == FREE))
		await start_over()


func test_an_attacker_rises_after_its_victim_hangs_with_it_and_throws_it_down():
	await begin()
	var foe = add_foe().root
	var windows = CombatAuthoring.find_windows(rig.weapon, null)
	windows[0].reaction = reaction(CombatReaction.KIND_LAUNCH, {hang_time = 1.0})
	windows[1].reaction = reaction(CombatReaction.KIND_FLINCH, {hang_time = 1.2})
	windows[2].reaction = reaction(CombatReaction.KIND_KNOCKDOWN)
	Build.with(first_move(), {leap_height = 2.0, leap_time = 0.55})
	var heights = []
	rig.weapon.hit_landed.connect(func(_hit): heights.append(minf(body.position.y, foe.position.y)))
	for count in 3:
		tap()
		await until(func(): return heights.size() > count, 120)
	check_eq(heights.map(func(it): return it > 1.5), [false, true, true])
	await run_for(0.25)
	check(foe.is_on_floor() and not body.is_on_floor())


func test_a_wall_hurts_one_that_is_thrown_against_it_once_and_open_ground_does_not():
	await begin()
	var thrower = add_foe().root
	var taken = []
	vitals.hit_taken.connect(func(hit): taken.append([hit.damage_dealt, hit.attacker]))
	var slam = reaction(CombatReaction.KIND_WALL_IMPACT, {wall_damage = 7.0, down_time = 1.0})
	strike({reaction = slam, knockback = 8, attacker = thrower})
	await run_for(1.0)
	check_eq([taken.size(), body.action], [1, FREE])
	add_scenery(Vector3(4, 4, 1), body.position + Vector3(0, 2, 1.3))
	await ticks(2)
	strike({reaction = slam, knockback = 8, attacker = thrower})
	await run_for(1.5)
	check_eq([taken.slice(2), shown()], [[[7.0, thrower]], &"guard_break"])
	await run_for(1.0)
	check_eq(body.action, FREE)


func test_blocks_fill_posture_until_it_breaks_and_rest_empties_it():
	await begin()
	guard.parry_time = 0.0
	vitals.max_posture = 25.0
	var told = []
	vitals.posture_changed.connect(func(posture, _most): told.append(posture))
	vitals.posture_broken.connect(told.append.bind("broken"))
	body.request(&"guard")
	var outcomes = []
	for blow in 3:
		await run_for(0.3)
		outcomes.append(strike())
	check_eq(
		outcomes,
		[CombatHit.OUTCOME_BLOCKED, CombatHit.OUTCOME_BLOCKED, CombatHit.OUTCOME_GUARD_BROKEN]
	)
	await ticks(2)
	check_eq([told, shown()], [[0.0, 10.0, 20.0, "broken", 0.0], &"guard_break"])
	strike()
	await run_for(2.4)
	check_near(vitals.posture, 4.0, 0.3)


func test_being_parried_fills_the_attackers_posture_and_never_breaks_the_defenders():
	await begin()
	var foe = add_foe()
	vitals.max_posture = 1.0
	vitals_of(foe.root).max_posture = 90.0
	for clip in [&"knockback", &"guard_break"]:
		body.request(&"guard")
		await ticks(2)
		check_eq(strike({attacker = foe.root, direct = true}), CombatHit.OUTCOME_PARRIED)
		body.release(&"guard")
		await ticks(2)
		check_eq([StringName(foe.player.assigned_animation), shown()], [clip, &"parry"])
		await run_for(1.0)


func test_a_fighter_that_dies_in_the_air_falls():
	await begin()
	strike({reaction = reaction(CombatReaction.KIND_LAUNCH, {hang_time = 5.0})})
	await run_for(1.0)
	strike({damage = 500})
	await run_for(1.0)
	check(body.is_on_floor())
