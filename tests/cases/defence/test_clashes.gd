extends FighterCase

const STAGGER = CombatCharacterBody.ACTION_STAGGER
## Both blades point straight at each other at 0.5 s, and would cross nothing else.
const APART = 2.4

var foe
var clashes


func face_off(own = {}, other = {}):
	await begin()
	foe = add_foe(APART)
	Build.with(rig.weapon, own.merged({can_clash = true}))
	Build.with(foe.weapon, other.merged({can_clash = true}))
	clashes = [record(rig.weapon.clashed), record(foe.weapon.clashed)]
	await ticks(5)


func swing_both():
	tap()
	foe.root.request(&"light")
	await run_for(0.75)


func test_two_blades_clash_once_at_the_same_moment_at_any_tick_rate():
	# They turn in parallel, so they meet where the gap between their lines is their thickness.
	var moment = 0.5 - asin(2.0 * Rig.BLADE_RADIUS / APART) / PI
	for rate in [10, 30, 60, 240]:
		set_tick_rate(rate)
		await face_off()
		await swing_both()
		check_eq(clashes.map(func(it): return it.size()), [1, 1], str(rate))
		for side in 2:
			var hit = clashes[side][0]
			check_near(hit.clip_time, moment, 0.002, str(rate))
			check_eq([hit.outcome, hit.target], [CombatHit.OUTCOME_CLASHED, [foe.root, body][side]])
		check_eq([body.action, foe.root.action], [STAGGER, STAGGER])
		await start_over()


func test_a_margin_makes_a_near_miss_clash():
	for row in [[0.0, 0], [0.15, 1]]:
		await face_off({clash_margin = row[0]})
		foe.weapon.position.y = 0.2
		await swing_both()
		check_eq(clashes[0].size(), row[1])
		await start_over()


func test_the_heavier_swings_on_and_hurts():
	await face_off({clash_weight = 2.0})
	var ball = add_ball_at(0.65)
	await swing_both()
	check_eq([clashes[0].size(), clashes[1].size(), foe.root.action], [1, 1, STAGGER])
	check(body.action != STAGGER)
	check_hits([ball])


func test_a_recoil_spares_what_the_blade_would_have_met_later_in_the_same_tick():
	set_tick_rate(5)
	await face_off()
	var before = add_ball(Rig.at(0.44, 0.6))
	add_ball(Rig.at(0.56, 0.6))
	await swing_both()
	check_hits([before])


func test_blades_pass_unless_both_can_clash_and_swing_and_are_opposed():
	await face_off({}, {can_clash = false})
	await swing_both()
	await run_for(0.5)
	foe.weapon.can_clash = true
	tap()
	await run_for(1.2)
	for each in [body, foe.root]:
		vitals_of(each).team = 1
	await swing_both()
	check_eq([clashes, started().size()], [[[], []], 3])


func test_a_shield_stops_what_meets_it_and_nothing_else():
	for row in [[1.0, CombatHit.OUTCOME_BLOCKED], [1.7, CombatHit.OUTCOME_HIT]]:
		await begin()
		foe = add_foe(1.3)
		var shield = Build.solid(
			CombatHurtbox.new(), Build.box(Vector3(1.4, 0.4, 0.1)), Vector3(0, row[0], -0.45)
		)
		foe.root.add_child(shield)
		foe.root.get_node("Guard").shield = shield
		foe.root.request(&"guard")
		await run_for(0.6)
		tap()
		await run_for(0.8)
		check_eq(only_hit().outcome, row[1])
		await start_over()


func test_blades_do_not_clash_through_a_wall():
	await face_off()
	add_wall(APART / 2.0)
	await swing_both()
	check_eq(clashes, [[], []])
