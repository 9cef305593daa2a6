extends AuthoringCase


func test_the_table_agrees_with_a_real_exchange():
	add_scenery(Vector3(40, 1, 40), Vector3.DOWN * 0.5)
	var knight = Build.with(add_knight(), {attack_speed_scale = 2.0, hit_stop_time = 0.0})
	var victim = Build.with(add_knight(), {position = Vector3.FORWARD * 1.2})
	victim.face(Vector3.BACK)
	vitals_of(victim).team = 7
	var row = CombatAuthoring.get_frame_data(knight)[0]
	var window = CombatAuthoring.find_windows(row.weapon, row.move)[0]
	var world = CombatWorld.of(self)
	var at = {}
	for event in [window.began, window.ended, knight.attack_finished]:
		event.connect(func(): at[event.get_name()] = world.time)
	knight.recovery_started.connect(func(_move): at.open = world.time)
	victim.action_changed.connect(func(_was, now): at["victim%d" % now] = world.time)
	await ticks(5)
	var start = world.time
	knight.request("light")
	await run_for(2.0)
	check_near(at.began - start, row.startup, 0.02)
	check_near(at.ended - at.began, row.active, 0.02)
	check_near(at.attack_finished - at.ended, row.recovery, 0.04)
	check_near(at.victim0 - at.open - (at.victim5 - at.began), row.on_hit, 0.04)
	check_eq(100.0 - vitals_of(victim).health, row.damage)
	check(row.reach > 1.2 and row.reach < 4.0, "reach %s" % row.reach)


func test_flaws_are_flagged():
	var knight = add_knight()
	var moves = weapon_of(knight).moveset.moves
	check_eq(_problems(knight, 0), "")
	moves[3].link_only = true
	check("No input reaches it" in _problems(knight, 3))
	CombatAuthoring.find_windows(weapon_of(knight), moves[1])[0].end_time = 9.0
	check("past the clip's end" in _problems(knight, 1))
	knight.attack_speed_scale = 4.0
	for move in moves:
		move.stamina_cost = 0.0
	check("stun loop" in _problems(knight, 0))


func _problems(fighter, row):
	return " ".join(CombatAuthoring.get_frame_data(fighter)[row].problems)
