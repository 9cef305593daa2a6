extends CrowdCase
## A thing that has left its owner is on its own.

var archer


func test_an_arrow_keeps_its_damage_whatever_becomes_of_its_archer():
	var fates = {
		charges = func(): archer.request("heavy"),
		dies = func(): vitals_of(archer).health = 0,
		leaves = func(): archer.free(),
		turns_coat = func(): vitals_of(archer).team = 7,
	}
	for fate in fates:
		await _begin()
		var target = add_ball(Vector3(10, 1, -12), 0.3)
		vitals_of(target).team = 7
		var arrow = _add_arrow(Vector3(10, 1, 0))
		await ticks(2)
		fates[fate].call()
		await ticks(70)
		await _fly(arrow)
		check_eq([heard.each("damage"), heard.each("move")], [[10.0], [null]], fate)
		await start_over()


func test_an_arrow_neither_stops_nor_bounces_its_archer():
	await _begin({hit_stop_time = 0.5})
	add_ball(Vector3(10, 1, -3), 0.3)
	add_scenery(Vector3(3, 3, 0.2), Vector3(10, 1, -6))
	var arrow = _add_arrow(Vector3(10, 1, 0))
	arrow.bounce_off_walls = true
	archer.request("light")
	await ticks(2)
	var before = archer.get_action_time()
	await _fly(arrow, 10)
	check_events(["began", "hit", "obstacle", "ended"])
	check_eq(archer.action, CombatCharacterBody.ACTION_ATTACK)
	check(archer.get_action_time() > before + 11.0 / 60.0)


func test_an_archers_windows_do_not_sweep_his_arrows():
	for under_him in [false, true]:
		await _begin()
		var properties = {mode = AttackTraceNotify.MODE_CONE, start_time = 0.1, end_time = 0.5}
		properties.animation = &"attack_1"
		archer.add_child(Build.with(AttackTraceNotify.new(), properties))
		var arrow = Build.with(Rig.sword(), {wielder = archer, top_level = true})
		(archer if under_him else self).add_child(Build.with(arrow, {position = Vector3(20, 1, 0)}))
		var bystander = add_ball(Vector3(20, 1, -0.6), 0.3)
		await ticks(2)
		archer.request("light")
		await run_for(0.8)
		check_eq(vitals_of(bystander).health, 100.0)
		check(arrow not in archer.get_weapons())
		await start_over()


func test_a_thrown_sword_stays_out_of_the_hand_until_it_is_picked_up():
	await _begin()
	var target = add_ball(Vector3(0, 1.5, -8), 0.4)
	var sword = archer.drop_weapon()
	Build.with(sword, {wielder = archer, global_transform = Transform3D(Basis(), Vector3.UP)})
	var flight = Build.with(AttackTraceNotify.new(), {auto_open = true})
	heard.watch(Build.with(sword, {}, [flight]))
	await _fly(sword)
	check_hits([target])
	check_eq([only_hit().attacker, archer.weapon, sword.visible], [archer, null, true])
	flight.free()
	check(archer.pick_up(sword))
	check_eq(archer.weapon, sword)


func test_a_pooled_arrow_flies_anew_and_its_way_back_hurts_nobody():
	var pools = {
		put_back = func(_arrow, _on): pass,
		hidden = func(arrow, on): arrow.visible = on,
		disabled = func(arrow, on): arrow.process_mode = 0 if on else PROCESS_MODE_DISABLED,
		removed = func(arrow, on): (add_child if on else remove_child).call(arrow),
	}
	for pool in pools:
		await _begin()
		var target = add_ball(Vector3(1, 1, -6), 0.3)
		var arrow = _add_arrow(Vector3(1, 1, 0))
		await _fly(arrow)
		arrow.position.x = 1.0
		pools[pool].call(arrow, false)
		await ticks(3)
		var bystander = add_ball(Vector3(0.5, 1, -10), 0.45)
		arrow.position = Vector3(0, 1, -1)
		pools[pool].call(arrow, true)
		await ticks(1)
		bystander.free()
		target.position.x = 0.0
		await ticks(2)
		await _fly(arrow)
		check_hits([target, target], pool)
		await start_over()


func _begin(properties = {}):
	await start_battle(0, true)
	archer = add_fighter(Vector3.ZERO, properties)
	await ticks(5)


func _add_arrow(place):
	var arrow = Build.with(Rig.sword(Vector3.FORWARD * 0.3), {wielder = archer, position = place})
	var flight = Build.with(AttackTraceNotify.new(), {auto_open = true})
	heard.watch(arrow).watch(flight)
	return add(Build.with(arrow, {}, [flight]))


func _fly(arrow, count = 20):
	await ticks(1)
	Mover.shift(arrow, Vector3.FORWARD * count, count)
	await ticks(count + 2)
