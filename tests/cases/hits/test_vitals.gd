extends TraceCase
## Health, death and invulnerability.


func test_vitals_start_alive_at_full_health():
	var vitals = _add_vitals()
	check_eq([vitals.health, vitals.max_health, vitals.is_dead()], [100.0, 100.0, false])


func test_vitals_with_a_larger_maximum_start_full():
	check_eq(_add_vitals({max_health = 250}).health, 250.0)


func test_health_never_exceeds_a_lowered_maximum():
	var vitals = _add_vitals()
	vitals.max_health = 40
	check_eq(vitals.health, 40.0)


func test_hit_lowers_health_and_is_announced_once():
	var vitals = _add_vitals()
	var hit = _hit(30)
	vitals.take_hit(hit)
	await ticks(1)
	check_eq(vitals.health, 70.0)
	check_eq([heard.taken, heard.healths], [[hit], [[70.0, 100.0]]])
	check_eq(heard.events.count("died"), 0)


func test_deadly_hit_stops_at_0_and_kills_once():
	var vitals = _add_vitals()
	var hits = [_hit(130), _hit(10)]
	hits.map(vitals.take_hit)
	await ticks(1)
	check_eq([vitals.health, vitals.is_dead()], [0.0, true])
	check_eq([heard.events.count("died"), heard.events.back()], [1, "died"])
	check_eq(heard.taken, [hits[0]])
	check_eq(hits[0].outcome, CombatHit.OUTCOME_KILLED)
	check_eq(hits[1].outcome, CombatHit.OUTCOME_ALREADY_DEAD)


func test_heal_stops_at_the_maximum():
	var vitals = _add_vitals()
	vitals.take_hit(_hit(30))
	vitals.heal(10)
	vitals.heal(500)
	await ticks(1)
	check_eq(heard.healths, [[70.0, 100.0], [80.0, 100.0], [100.0, 100.0]])


func test_only_revive_brings_the_dead_back():
	var vitals = _add_vitals()
	vitals.take_hit(_hit(100))
	vitals.heal(50)
	check_eq([vitals.health, vitals.is_dead()], [0.0, true])
	vitals.revive()
	check_eq([vitals.health, vitals.is_dead()], [100.0, false])
	vitals.take_hit(_hit(100))
	await ticks(1)
	check_eq(heard.events.count("died"), 2)


func test_blade_and_vitals_announce_the_same_hit():
	add_rig()
	var vitals = _add_vitals()
	await swing()
	check_eq(heard.taken, [only_hit()])
	check_eq(vitals.health, 90.0)


func test_killing_blow_lands_and_a_blow_on_the_dead_does_not():
	add_rig()
	_add_vitals({max_health = 10})
	await swing()
	await swing()
	check_eq(heard.each("outcome"), [CombatHit.OUTCOME_KILLED])


func test_invulnerable_target_is_not_hurt():
	add_rig()
	var vitals = _add_vitals({invulnerable = true})
	await swing()
	check_events(NO_HIT)
	check_eq(vitals.health, 100.0)


func test_target_whose_invulnerability_ends_on_the_blade_is_hit_by_that_strike():
	add_rig()
	var vitals = _add_vitals({invulnerable = true})
	await open_window()
	check_hits([])
	vitals.invulnerable = false
	await ticks(5)
	check_hits([vitals.get_parent()])


func test_stamina_is_announced_in_the_order_that_the_vitals_were_made():
	var heard_from = []
	for index in 20:
		var vitals = vitals_of(add(Build.alive(Node3D.new())))
		vitals.stamina_changed.connect(func(_stamina, _most): heard_from.append(index))
		vitals.stamina = 1
	await ticks(1)
	check_eq(heard_from, range(20))


func _hit(damage):
	return Build.with(CombatHit.new(), {damage = damage})


func _add_vitals(properties = {}):
	var body = Build.solid(StaticBody3D.new(), Build.sphere(0.1), Rig.at(0.5))
	var vitals = vitals_of(add(Build.alive(body, properties)))
	heard.watch(vitals)
	return vitals
