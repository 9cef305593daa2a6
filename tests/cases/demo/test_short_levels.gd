extends DemoCase
## The duel, the air combo and the shield line, as far as the bot's games do not show them.

const LEVELS = ["duel/duel.tscn", "air_combo/air_combo.tscn", "shield_line/shield_line.tscn"]


func test_nothing_warns_and_no_fighter_has_a_script():
	for path in LEVELS:
		var level = await _enter(path)
		for node in level.find_children("*"):
			check_eq(Array(CombatAuthoring.get_warnings(node)), [], "%s: %s" % [path, node.name])
		for fighter in level.find_children("*", "CombatCharacterBody"):
			for node in [fighter] + fighter.find_children("*"):
				check(node.get_script() == null or node.name == &"Bars", node.name)
		level.free()


func test_the_duel_starts_sheathed_and_an_attack_draws():
	await _enter(LEVELS[0])
	check_eq(body.weapon, null)
	tap(click(MOUSE_BUTTON_LEFT))
	await ticks(45)
	check_eq(body.weapon, body.get_node("RightHand/Sword"))


func test_bars_show_posture_only_for_vitals_that_have_it():
	await _enter(LEVELS[0])
	var vitals = body.get_node("Vitals")
	var material = body.get_node("Bars").bars_material
	check(material.get_shader_parameter(&"show_posture"))
	vitals.take_hit(Build.with(CombatHit.new(), {damage = 1.0, poise_damage = 25.0}))
	await ticks(2)
	check_near(material.get_shader_parameter(&"posture"), 0.25, 0.01)
	vitals.max_posture = 0.0
	await ticks(2)
	check(not material.get_shader_parameter(&"show_posture"))


func test_the_champions_health_is_kept_by_its_progress_bar():
	var level = await _enter(LEVELS[1])
	level.get_node("Crowd/Champion/Health").value = 40.0
	await ticks(2)
	check_eq(level.get_node("Crowd/Champion/Vitals").health, 40.0)


func test_the_sentry_hears_a_run_but_not_a_walk():
	for is_locked in [true, false]:
		var level = await _enter(LEVELS[2])
		var sentry = level.get_node("Line/Sentry")
		if is_locked:
			tap(key(KEY_TAB))
		press(key(KEY_W))
		check(await until(func(): return body.position.distance_to(sentry.position) < 2.3, 300))
		let_go(key(KEY_W))
		check_eq(sentry.get_node("Brain").target, null if is_locked else body)
		level.free()


func test_an_archer_backs_away_and_then_shoots():
	var level = await _enter(LEVELS[2])
	var archer = level.get_node("Line/Archer1")
	for other in level.get_node("Line").get_children():
		other.get_node("Brain").enabled = other == archer
	body.position = archer.position + Vector3(-1, 0, 2)
	check(await until(func(): return archer.action == archer.ACTION_ATTACK, 300))
	check(archer.position.distance_to(body.position) >= 5.0)
	check(await until(func(): return body.get_node("Vitals").health < 150.0, 120))


func _enter(path):
	var level = load_level(path)
	add(level)
	await ticks(5)
	return level
