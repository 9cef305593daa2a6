extends TraceCase
## Who holds a weapon. The wielder and its teammates are spared.


func test_wielder_is_the_ancestor_with_a_mixer_when_nothing_better_is_above():
	add_rig()
	check_eq(rig.weapon.find_wielder(), rig.root)


func test_vitals_a_hit_method_or_a_body_above_the_model_make_the_wielder():
	for character in [Build.alive(Node3D.new()), OwnEnemy.new(), CharacterBody3D.new()]:
		add_rig(Rig.of_nodes(), add(character))
		check_eq(rig.weapon.find_wielder(), character)
		add_ball_at(0.5)
		await swing()
		check_eq(only_hit().attacker, character)
		await start_over()


func test_lone_weapon_has_no_wielder():
	check_eq(add(Rig.sword()).find_wielder(), null)


func test_wielder_that_is_set_wins():
	add_rig(Rig.of_nodes(), add(CharacterBody3D.new()))
	rig.weapon.wielder = rig.root
	check_eq(rig.weapon.find_wielder(), rig.root)


func test_wielder_is_never_hit_in_any_mode_even_with_friendly_fire():
	var modes = [AttackTraceNotify.MODE_BLADE, AttackTraceNotify.MODE_WEAPON_SHAPE]
	for mode in modes + [AttackTraceNotify.MODE_VOLUME, AttackTraceNotify.MODE_CONE]:
		var character = add_ball(Vector3.ZERO, 2.0, CharacterBody3D.new())
		for area in [CombatHurtbox.new(), Area3D.new()]:
			character.add_child(Build.solid(area, Build.sphere(2.0)))
		add_rig(Rig.of_nodes(), character)
		Build.with(rig.weapon, {friendly_fire = true, shape = Build.sphere(0.6)})
		Build.with(rig.window, {mode = mode, shape = Build.sphere(2.0)})
		var other = add_ball_at(0.5)
		await swing()
		check_hits([other], "mode %d" % mode)
		await start_over()


func test_colliders_that_a_wielder_without_vitals_carries_neither_shield_nor_are_hit():
	add_rig()
	add_wall(0.8).reparent(rig.root)
	rig.weapon.add_child(Build.solid(Area3D.new(), Build.sphere(0.3)))
	var other = add_ball(Rig.at(0.5, 1.2))
	await swing()
	check_hits([other])
	check_events(ONE_HIT)


func test_teammate_is_spared_and_other_teams_are_not():
	var balls = _add_teams(1, [1, 2, 0])
	await swing()
	check_hits(balls.slice(1))
	check_eq(vitals_of(balls[0]).health, 100.0)


func test_friendly_fire_hits_a_teammate():
	var balls = _add_teams(1, [1])
	rig.weapon.friendly_fire = true
	await swing()
	check_hits(balls)
	check_eq(heard.each("friendly_fire"), [true])


func test_team_0_has_no_teammates():
	var balls = _add_teams(0, [0, 1])
	await swing()
	check_hits(balls)


func test_teammate_does_not_shield_an_enemy():
	var teammate = _add_teams(1, [1])[0]
	var behind = add_ball(Rig.at(0.4, 1.3))
	await swing()
	check_hits([behind])
	check_eq(vitals_of(teammate).health, 100.0)


func test_earlier_of_two_deadly_blows_in_one_tick_wins_in_either_tree_order():
	for head_starts in [[0.1, 0.0], [0.0, 0.1]]:
		var fighters = await _duel(head_starts)
		check_eq(fighters.map(_is_dead), head_starts.map(func(lead): return lead == 0.0))
		await start_over()


func test_two_deadly_blows_at_the_same_moment_trade():
	var fighters = await _duel([0.0, 0.0])
	check_eq(fighters.map(_is_dead), [true, true])


func _is_dead(fighter):
	return vitals_of(fighter).is_dead()


func _add_teams(own_team, teams):
	add_rig()
	Build.alive(rig.root, {team = own_team})
	var balls = []
	for team in teams:
		balls.append(add_ball_at(0.4 + 0.1 * balls.size()))
		vitals_of(balls[-1]).team = team
	return balls


## Two fighters face each other, inside each other's cone. Both windows pass in the same tick.
func _duel(head_starts):
	var fighters = []
	for head_start in head_starts:
		add_rig()
		rig.root.position.z = -1.5 * fighters.size()
		rig.root.rotation.y = PI * fighters.size()
		rig.root.add_child(Build.solid(CombatHurtbox.new(), Build.sphere(0.2), Vector3.UP))
		Build.with(rig.window, {mode = AttackTraceNotify.MODE_CONE, damage = 100})
		rig.set_window(0.3 - head_start, 0.7)
		rig.player.play("swing", -1, 60.0)
		fighters.append(Build.alive(rig.root))
	await ticks(6)
	return fighters
