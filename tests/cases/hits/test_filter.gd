extends TraceCase
## Scripts change or veto hits in CombatWorld.hit_proposed.

var _proposed = []
var _rule


func test_hit_is_proposed_before_it_is_applied():
	var ball = _add_duel()
	var seen = []
	_filter(func(hit): seen.append([hit.target, hit.outcome, vitals_of(ball).health]))
	await swing()
	check_eq(seen, [[ball, CombatHit.OUTCOME_PENDING, 100.0]])
	check_eq(_proposed, heard.hits)


func test_changed_damage_is_what_the_target_takes():
	var ball = _add_duel()
	_filter(func(hit): hit.damage *= 3)
	await swing()
	check_eq([only_hit().damage, vitals_of(ball).health], [30.0, 70.0])
	check_eq(rig.window.damage, 10.0)


func test_changed_tags_stay_with_that_hit():
	_add_duel()
	_filter(func(hit): hit.tags = hit.tags + PackedStringArray(["critical"]))
	await swing()
	check_eq([Array(only_hit().tags), Array(rig.window.tags)], [["critical"], []])


func test_vetoed_hit_does_not_land_and_is_proposed_once():
	var spared = _add_duel()
	var other = add_ball_at(0.6)
	_filter(_spare.bind(spared))
	await swing()
	check_hits([other])
	check_eq(vitals_of(spared).health, 100.0)
	check_eq(_outcomes(), [CombatHit.OUTCOME_VETOED, CombatHit.OUTCOME_HIT])


func test_delivered_hit_can_be_vetoed_before_it_reaches_an_own_method():
	var enemy = add(OwnEnemy.new())
	_filter(func(hit): hit.veto())
	check_eq(CombatHit.new().deliver(enemy), CombatHit.OUTCOME_VETOED)
	check_eq(enemy.taken, [])


func test_delivered_hit_can_be_changed():
	var ball = add_ball_at(0.5)
	_filter(func(hit): hit.damage = 1)
	Build.with(CombatHit.new(), {damage = 50}).deliver(ball)
	check_eq(vitals_of(ball).health, 99.0)


func test_target_made_invulnerable_by_the_filter_is_not_hurt():
	var ball = _add_duel()
	_filter(func(hit): vitals_of(hit.target).invulnerable = true)
	await swing()
	check_hits([])
	check_eq(vitals_of(ball).health, 100.0)
	check_eq(_outcomes(), [CombatHit.OUTCOME_INVULNERABLE])


func test_target_freed_by_the_filter_is_not_hit():
	_add_duel()
	_filter(func(hit): hit.target.free())
	await swing()
	check_events(NO_HIT)
	check_eq(_outcomes(), [CombatHit.OUTCOME_NO_TARGET])


func _add_duel():
	add_rig()
	return add_ball_at(0.4)


func _spare(hit, target):
	if hit.target == target:
		hit.veto()


func _outcomes():
	return _proposed.map(func(hit): return hit.outcome)


func _filter(rule):
	_rule = rule
	CombatWorld.of(self).hit_proposed.connect(_on_hit_proposed)


func _on_hit_proposed(hit):
	_proposed.append(hit)
	_rule.call(hit)
