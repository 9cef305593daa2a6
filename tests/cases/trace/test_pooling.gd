extends TraceCase
## A node that is removed, added again, reparented or duplicated works as new.


func test_wielder_pooled_in_mid_swing_works_as_new():
	await _check_pooled(func(): return rig.root)


func test_weapon_pooled_in_mid_swing_works_as_new():
	await _check_pooled(func(): return rig.weapon)


func test_window_pooled_in_mid_swing_works_as_new():
	await _check_pooled(func(): return rig.window)


func test_wielder_reparented_many_times_hits_once():
	add_rig()
	add_ball_at(0.5)
	for count in 3:
		await ticks(1)
		rig.root.reparent(add(Node3D.new()))
	await swing()
	check_events(ONE_HIT)


func test_pooled_projectile_opens_again_and_hits_nothing_on_its_way_back():
	var made = Rig.of_nodes()
	Build.with(made.window, {animation = &"", auto_open = true})
	add_rig(made)
	var ball = add_ball(Rig.at(0.5), 0.1)
	add_ball(Rig.at(0.5) + Vector3.RIGHT * 0.2)
	for x in [0.4, 0.0]:
		await ticks(3)
		remove_child(rig.root)
		rig.root.position.x = x
		add(rig.root)
	await ticks(3)
	check_hits([ball, ball])
	check_events(ONE_HIT + NO_HIT + ["began", "hit"])


func test_wielder_duplicated_in_mid_swing_has_its_own_blade_and_window():
	await _check_copy(func(): return rig.root.duplicate())


func test_wielder_packed_in_mid_swing_has_its_own_blade_and_window():
	await _check_copy(_pack_and_instantiate)


func test_pooled_victim_is_hit_again_and_not_on_its_way_back():
	add_rig()
	var victim = add_ball(Vector3(-1, 1, -1), 0.1, CharacterBody3D.new())
	victim.add_child(Build.solid(CombatHurtbox.new(), Build.sphere(0.1)))
	await open_window()
	remove_child(victim)
	victim.position.x = 1
	add(victim)
	await ticks(3)
	check_hits([])
	Mover.shift(victim, Vector3(-2, 0, 0))
	await ticks(3)
	check_hits([victim])


func test_duplicated_victim_has_its_own_health():
	add_rig()
	var original = add_ball_at(0.9)
	var copy = add(Build.with(original.duplicate(), {position = Rig.at(0.5)}))
	await swing()
	check_eq([vitals_of(original).health, vitals_of(copy).health], [100.0, 90.0])


func test_reparented_vitals_serve_their_new_parent():
	add_rig()
	var vitals = vitals_of(add_ball_at(0.9))
	var heir = add_scenery(Vector3.ONE * 0.1, Rig.at(0.5))
	await swing()
	vitals.reparent(heir)
	await swing()
	check_events(["began", "obstacle", "ended"] + ONE_HIT)
	check_eq(vitals.health, 90.0)


func _pack_and_instantiate():
	for node in rig.root.find_children("*", "", true, false):
		node.owner = rig.root
	var scene = PackedScene.new()
	scene.pack(rig.root)
	return scene.instantiate()


func _check_pooled(pick):
	add_rig()
	add_ball_at(0.4)
	await swing_until(0.5)
	var node = pick.call()
	var parent = node.get_parent()
	parent.remove_child(node)
	check_events(ONE_HIT, "on leaving the tree")
	rig.player.stop()
	await ticks(5)
	parent.add_child(node)
	await swing()
	check_events(ONE_HIT + ONE_HIT)


func _check_copy(make_copy):
	add_rig()
	await swing_until(0.5)
	var copy = Rig.around(Build.with(make_copy.call(), {position = Vector3(5, 0, 0)}))
	check(not copy.window.is_open())
	copy.player.stop()
	await finish_swing()
	add_rig(copy)
	add_ball_at(0.5)
	var beside_the_copy = add_ball(Rig.at(0.5) + copy.root.position)
	await swing()
	check_hits([beside_the_copy])
	check_eq(heard.each("attacker"), [copy.root])
