extends TraceCase
## Two weapons, fists and feet work at once, and windows find the right ones.

const LOW = Vector3.DOWN * 0.6


func test_two_weapons_with_a_window_each_both_hit_one_target():
	add_rig()
	var second = _add_weapon(Rig.sword(), LOW)
	rig.add_window({start_time = 0.3, end_time = 0.7}, second)
	var post = _add_post()
	await swing()
	check_hits([post, post])
	check(rig.weapon in heard.each("weapon") and second in heard.each("weapon"))


func test_window_under_one_weapon_leaves_the_other_harmless():
	add_rig()
	_add_weapon(Rig.sword(), LOW)
	add_ball(Rig.at(0.5) + LOW)
	var high = add_ball_at(0.5)
	await swing()
	check_hits([high])


func test_window_under_the_wielder_serves_all_weapons_with_one_hit_list():
	add_rig()
	var second = _add_weapon(Rig.sword(), LOW)
	rig.window.reparent(rig.root)
	var targets = [add_ball_at(0.35), add_ball(Rig.at(0.42) + LOW), _add_post()]
	await swing()
	check_hits(targets)
	check_eq(heard.each("weapon").slice(0, 2), [rig.weapon, second])
	check_events(["began", "hit", "hit", "hit", "ended"])


func test_weapon_filter_picks_one_weapon():
	add_rig()
	rig.window.reparent(rig.root)
	rig.window.weapon = _add_weapon(Rig.sword(), LOW)
	add_ball_at(0.5)
	var low = add_ball(Rig.at(0.5) + LOW)
	await swing()
	check_hits([low])


func test_fist_and_foot_strike_in_one_clip():
	add_rig()
	var fist = Build.with(MeleeWeapon.new(), {shape = Build.sphere(0.1)})
	var mode = AttackTraceNotify.MODE_WEAPON_SHAPE
	rig.add_window({mode = mode, end_time = 1.0, damage = 4}, _add_weapon(fist, Vector3.UP / 2))
	var foot = Build.with(MeleeWeapon.new(), {name = "Foot", shape = Build.box(Vector3.ONE / 5)})
	rig.root.add_child(foot)
	heard.watch(foot)
	rig.add_window({mode = mode, end_time = 1.0, damage = 7}, foot)
	Tracks.move(rig.attack_clip(), "Foot", {0.0: Vector3.ZERO, 1.0: Vector3.FORWARD * 2})
	var punched = add_ball(Rig.at(0.3, 0.5) + Vector3.UP / 2)
	var kicked = add_ball(Vector3.FORWARD * 1.5)
	await swing(30.0)
	check_hits([punched, kicked])
	check_eq(heard.each("damage"), [4.0, 7.0])


func test_weapon_handed_to_another_wielder_follows_its_clips():
	add_rig()
	await swing()
	var weapon = rig.weapon
	rig = Rig.of_bones()
	rig.weapon.free()
	add(rig.root).position.x = 5
	weapon.reparent(rig.hand, false)
	add_ball(Rig.at(0.5) + rig.root.position)
	await swing()
	check_eq(only_hit().attacker, rig.root)


func test_weapon_hears_every_mixer_of_its_wielder():
	await _check_second_player(false, ONE_HIT)


func test_animation_mixer_makes_a_weapon_deaf_to_the_others():
	await _check_second_player(true, [])


func _add_weapon(weapon, offset):
	weapon.position = offset
	rig.hand.add_child(weapon, true)
	heard.watch(weapon)
	return weapon


func _add_post():
	return add_target(Build.cylinder(0.05, 2.0), Rig.at(0.5))


func _check_second_player(pin_the_first, events):
	var made = Rig.of_nodes()
	if pin_the_first:
		made.weapon.animation_mixer = made.player
	made.add_player()
	add_rig(made)
	add_ball_at(0.5)
	await swing()
	check_events(events)
