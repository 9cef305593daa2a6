extends TraceCase
## A script's own hit goes through the same rules as a blade's.


func test_new_hit_is_pending():
	check_eq(CombatHit.new().outcome, CombatHit.OUTCOME_PENDING)


func test_hit_without_an_attacker_hurts():
	var victim = _add_victim()
	var hit = _check_delivery({}, victim, CombatHit.OUTCOME_HIT, 75.0)
	check_eq([hit.target, hit.attacker], [victim, null])
	check_eq(heard.taken, [hit])


func test_hit_from_a_freed_attacker_hurts():
	var archer = add(Node3D.new())
	var hit = Build.with(CombatHit.new(), {attacker = archer, damage = 25})
	archer.free()
	check_eq(hit.deliver(_add_victim()), CombatHit.OUTCOME_HIT)


func test_deadly_hit_kills_and_the_next_finds_the_target_dead():
	var victim = _add_victim({max_health = 25})
	_check_delivery({}, victim, CombatHit.OUTCOME_KILLED, 0.0)
	_check_delivery({}, victim, CombatHit.OUTCOME_ALREADY_DEAD, 0.0)


func test_hit_of_the_targets_team_is_refused():
	_check_delivery({team = 2}, _add_victim({team = 2}), CombatHit.OUTCOME_SAME_TEAM, 100.0)


func test_hit_from_a_teammate_is_refused():
	var friend = add(Build.alive(Node3D.new(), {team = 2}))
	var victim = _add_victim({team = 2})
	_check_delivery({attacker = friend}, victim, CombatHit.OUTCOME_SAME_TEAM, 100.0)


func test_friendly_fire_hurts_a_teammate():
	var victim = _add_victim({team = 2})
	_check_delivery({team = 2, friendly_fire = true}, victim, CombatHit.OUTCOME_HIT, 75.0)


func test_invulnerable_target_refuses():
	_check_delivery({}, _add_victim({invulnerable = true}), CombatHit.OUTCOME_INVULNERABLE, 100.0)
	check_events([])


func test_hit_delivered_to_a_collider_finds_the_target_above_it():
	var victim = _add_victim()
	var area = Area3D.new()
	victim.add_child(area)
	var hit = Build.with(CombatHit.new(), {damage = 25})
	hit.deliver(area)
	check_eq([hit.target, vitals_of(victim).health], [victim, 75.0])


func test_hit_reaches_a_targets_own_method():
	var enemy = add(OwnEnemy.new())
	var hit = CombatHit.new()
	check_eq(hit.deliver(enemy), CombatHit.OUTCOME_HIT)
	check_eq(enemy.taken, [hit])


func test_hit_on_nothing_has_no_target():
	check_eq(CombatHit.new().deliver(null), CombatHit.OUTCOME_NO_TARGET)


func test_one_hit_can_be_delivered_to_several_targets():
	var blast = Build.with(CombatHit.new(), {damage = 25})
	var victims = [_add_victim(), _add_victim({invulnerable = true}), _add_victim()]
	victims.map(blast.deliver)
	check_eq(victims.map(func(victim): return vitals_of(victim).health), [75.0, 100.0, 75.0])


func _add_victim(properties = {}):
	var victim = add(Build.alive(Node3D.new(), properties))
	heard.watch(vitals_of(victim))
	return victim


func _check_delivery(properties, victim, outcome, health):
	var hit = Build.with(CombatHit.new(), properties.merged({damage = 25}))
	check_eq(hit.deliver(victim), outcome)
	check_eq([hit.outcome, vitals_of(victim).health], [outcome, health])
	return hit
