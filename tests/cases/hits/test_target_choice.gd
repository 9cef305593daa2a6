extends TraceCase
## Which node a touched collider stands for, and how it is told.


class Picky:
	extends CharacterBody3D

	var calls = 0

	func take_hit(_amount, _source):
		calls += 1


class Counting:
	extends CharacterBody3D

	var calls = 0

	func take_hit(_amount: int):
		calls += 1


func test_own_enemy_with_three_plain_areas_is_hit_once_and_the_floor_never():
	for kind in [CharacterBody3D, OwnEnemy]:
		add_rig()
		rig.drag_tip()
		add(Build.mesh_floor())
		var enemy = add(kind.new())
		for clip_time in [0.4, 0.5, 0.6]:
			enemy.add_child(Build.solid(Area3D.new(), Build.capsule(0.1, 2.0), Rig.at(clip_time)))
		await swing()
		check_hits([enemy], enemy.get_class())
		check_eq(heard.each("collider"), [enemy.get_child(0)])
		await start_over()


func test_target_is_the_nearest_node_with_vitals():
	var rider = Build.alive(_holding_an_area(Node3D.new()))
	var horse = Build.alive(Build.with(Node3D.new(), {}, [rider]))
	await _check_target(horse, rider)
	check_eq([vitals_of(rider).health, vitals_of(horse).health], [90.0, 100.0])


func test_vitals_farther_up_win_over_a_nearer_hit_method():
	var part = _holding_an_area(OwnEnemy.new())
	var whole = Build.alive(Build.with(Node3D.new(), {}, [part]))
	await _check_target(whole, whole)
	check_eq(part.taken, [])


func test_hit_method_farther_up_wins_over_a_nearer_body():
	var enemy = Build.with(OwnEnemy.new(), {}, [_holding_an_area(CharacterBody3D.new())])
	await _check_target(enemy, enemy)
	check_eq(enemy.taken, heard.hits)


func test_lone_area_is_its_own_target():
	var holder = _holding_an_area(Node3D.new())
	await _check_target(holder, holder.get_child(0))


func test_static_body_under_a_hit_method_is_a_target_and_not_an_obstacle():
	var body = Build.solid(StaticBody3D.new(), Build.sphere(0.1), Rig.at(0.5))
	var door = Build.with(OwnEnemy.new(), {}, [body])
	await _check_target(door, door)
	check_events(ONE_HIT)


func test_hit_method_can_have_another_name():
	add_rig()
	rig.weapon.hit_method = &"hurt"
	var enemy = add(_holding_an_area(OwnEnemy.new()))
	await swing()
	check_eq([enemy.hurt_by, enemy.taken], [[only_hit()], []])


func test_hit_method_with_two_parameters_is_left_alone():
	var enemy = _holding_an_area(Picky.new())
	await _check_target(enemy, enemy)
	check_eq(enemy.calls, 0)


func test_hit_method_that_takes_a_number_is_left_alone():
	var enemy = _holding_an_area(Counting.new())
	await _check_target(enemy, enemy)
	check_eq(enemy.calls, 0)


func test_hurtbox_and_weapon_scale_the_damage():
	add_rig()
	rig.weapon.damage_scale = 1.5
	var victim = add(Build.alive(Node3D.new()))
	var head = _add_hurtbox(victim, 0.5, 2.0)
	await swing()
	check_eq([only_hit().collider, only_hit().damage], [head, 30.0])
	check_eq(vitals_of(victim).health, 70.0)


func test_first_hurtbox_that_the_blade_meets_takes_the_hit():
	add_rig()
	var victim = add(Build.alive(Node3D.new()))
	_add_hurtbox(victim, 0.6, 3.0)
	_add_hurtbox(victim, 0.4, 0.5)
	await swing(60.0)
	check_eq(heard.each("damage"), [5.0])


func test_hurtboxes_only_lets_the_blade_through_the_body():
	add_rig()
	var victims = [add_ball(Vector3.ZERO, 2.0), add_ball(Vector3.ZERO, 2.0)]
	for victim in victims:
		vitals_of(victim).hurtboxes_only = true
	var head = _add_hurtbox(victims[0], 0.6, 1.0)
	await swing()
	check_eq(heard.each("collider"), [head])
	check_events(ONE_HIT)


func _holding_an_area(node):
	return Build.with(node, {}, [Build.solid(Area3D.new(), Build.sphere(0.1), Rig.at(0.5))])


func _add_hurtbox(victim, clip_time, damage_scale):
	var hurtbox = Build.with(CombatHurtbox.new(), {damage_scale = damage_scale})
	victim.add_child(Build.solid(hurtbox, Build.sphere(0.1), Rig.at(clip_time)))
	return hurtbox


func _check_target(scene, target):
	add_rig()
	add(scene)
	await swing()
	check_hits([target])
