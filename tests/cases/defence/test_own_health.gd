extends FighterCase

var events = []


class Stats:
	extends Node
	var hp = 30
	var most = 40
	var armour = 2

	func hurt(amount):
		hp -= int(amount) - armour


func test_the_vitals_show_the_sources_health_and_hand_it_their_damage():
	var stats = await _begin_with({damage_method = &"hurt"})
	check_eq([vitals.health, vitals.max_health], [30.0, 40.0])
	check_eq(strike(), CombatHit.OUTCOME_HIT)
	check_eq([stats.hp, vitals.health, body.action], [22, 22.0, CombatCharacterBody.ACTION_STAGGER])
	check_eq(strike({damage = 23}), CombatHit.OUTCOME_HIT, "its armour saves it")
	check_eq(strike(), CombatHit.OUTCOME_KILLED)
	await ticks(3)
	check_eq(events, [8.0, 21.0, 1.0, "died"])
	check_eq([stats.hp, body.action], [-7, CombatCharacterBody.ACTION_DEAD])


func test_the_source_kills_and_revives_by_itself():
	var stats = await _begin_with({})
	for hp in [0, 5]:
		stats.hp = hp
		await ticks(2)
		check_eq(body.action == CombatCharacterBody.ACTION_DEAD, hp == 0)
	check_eq(events, ["died", "revived"])


func test_hits_chips_healing_and_restores_are_written_to_a_source_with_no_method():
	var stats = await _begin_with({})
	var saved = CombatWorld.of(self).save_snapshot()
	strike()
	check_eq(stats.hp, 20.0)
	vitals.heal(5.0)
	Build.with(guard, {chip_scale = 0.5, parry_time = 0.0}).raise()
	await run_for(1.0)
	check_eq([strike(), stats.hp], [CombatHit.OUTCOME_BLOCKED, 20.0])
	CombatWorld.of(self).restore_snapshot(saved)
	await ticks(2)
	check_eq([stats.hp, vitals.health], [30.0, 30.0])


func test_with_its_source_freed_it_keeps_the_health_itself():
	(await _begin_with({})).free()
	await ticks(1)
	strike()
	check_eq(vitals.health, 20.0)


func test_a_wrong_name_is_one_clear_error():
	expect_error(["health_source", "hit_points", "health_property"])
	await _begin_with({health_property = &"hit_points"})
	await ticks(5)


func _begin_with(properties):
	await begin()
	var stats = add(Stats.new())
	var names = {health_source = stats, health_property = &"hp", max_health_property = &"most"}
	Build.with(vitals, properties.merged(names))
	vitals.hit_taken.connect(func(hit): events.append(hit.damage_dealt))
	vitals.died.connect(events.append.bind("died"))
	vitals.revived.connect(events.append.bind("revived"))
	await ticks(1)
	return stats
