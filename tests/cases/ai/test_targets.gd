extends LevelCase
## Whom enemies go after, whether their blows land, and how many strike at once.


func _shoot(archer, victim):
	var direction = archer.position.direction_to(victim.position)
	var arrow = {attacker = archer, damage = 1, direction = direction, direct = false}
	return Build.with(CombatHit.new(), arrow).deliver(victim)


func test_blows_land_whatever_the_sizes():
	var sizes = [[0.3, 1], [0.5, 1], [1.5, 1], [2, 1], [3, 1], [4, 1], [0.3, 0.3], [4, 4], [1, 0.3]]
	for pair in sizes + [[1, 0.5], [1, 2], [1, 5], [0.5, 2], [2, 0.5]]:
		add_ground()
		var victim = add_victim(Vector3.ZERO, {scale = Vector3.ONE * pair[1]})
		var enemy = add_knight(Vector3(9, 0, 0), {}, {scale = Vector3.ONE * pair[0]})
		var swings = record(enemy.attack_finished)
		var hits = record(vitals(victim).hit_taken)
		await until(func(): return swings.size() == 6, 1500)
		check(
			hits.size() >= 5, "sizes %s: %d hits in %d swings" % [pair, hits.size(), swings.size()]
		)
		await clear()


func test_an_enemy_that_shrinks_in_a_fight_goes_on_hitting():
	add_ground()
	var victim = add_victim()
	var enemy = add_knight(Vector3(6, 0, 0))
	await enemy.attack_finished
	enemy.scale = Vector3.ONE * 0.4
	vitals(victim).revive()
	await check_hurt(victim, "", 5)


func test_a_body_of_ones_own_with_its_origin_in_the_middle_is_hit():
	add_ground()
	var own = Build.solid(CharacterBody3D.new(), Build.capsule(1.0, 4.0))
	place(Build.alive(own, {team = 1}), Vector3(0, 2, 0))
	add_knight(Vector3(8, 0, 0))
	await check_hurt(own, "", 4)


func test_the_nearest_target_that_can_be_reached_is_chosen():
	for meshed in [true, false]:
		add_floor(-14, 6)
		add_block(Vector3(1, 0, -1), Vector3(3, 3, 1))
		if meshed:
			await bake()
		add_victim(Vector3(2, 3, 0))
		var reachable = add_victim(Vector3(-12, 0, 0))
		var targets = record(brain(add_knight(Vector3.ZERO)).target_changed)
		await check_hurt(reachable, "mesh %s" % meshed, 6)
		await ticks(300)
		check_eq(targets.size(), 2, "it does not waver")
		await clear()


func test_a_hit_from_any_distance_provokes_even_if_it_does_no_harm():
	add_floor(-5, 90)
	for outcome in [
		CombatHit.OUTCOME_HIT, CombatHit.OUTCOME_BLOCKED, CombatHit.OUTCOME_INVULNERABLE
	]:
		var archer = add_victim(Vector3(80, 0, 0))
		var enemy = add_knight(Vector3.ZERO)
		enemy.face(Vector3.RIGHT)
		vitals(enemy).invulnerable = outcome == CombatHit.OUTCOME_INVULNERABLE
		if outcome == CombatHit.OUTCOME_BLOCKED:
			enemy.request(&"guard")
		await ticks(40)
		check_eq(_shoot(archer, enemy), outcome)
		enemy.release(&"guard")
		await check_hurt(archer, "outcome %d" % outcome, 22)
		archer.free()
		enemy.free()


func test_a_friend_does_not_provoke_and_a_near_foe_comes_first():
	add_ground()
	var enemy = add_knight(Vector3.ZERO, {chase_distance = 5})
	var friend = add_knight(Vector3(30, 0, 0), {state = &"frozen"})
	var stray = {attacker = friend, damage = 1, friendly_fire = true}
	Build.with(CombatHit.new(), stray).deliver(enemy)
	await ticks(20)
	check_eq(brain(enemy).target, null)
	var near = add_victim(Vector3(-3, 0, 0))
	var archer = add_victim(Vector3(30, 0, 5))
	_shoot(archer, enemy)
	await ticks(20)
	check_eq(brain(enemy).target, near)
	kill(near)
	await ticks(20)
	check_eq(brain(enemy).target, archer)


func test_a_mob_takes_turns_with_no_encounter_or_with_several():
	for encounters in [0, 3]:
		add_ground()
		var victim = add_victim()
		var fights = range(encounters).map(func(_index): return add_encounter())
		var enemies = []
		for index in 9:
			var settings = {encounter = fights[index % 3]} if fights else {}
			var at = Vector3.RIGHT.rotated(Vector3.UP, TAU * index / 9) * 4
			enemies.append(add_knight(at, settings, {attack_speed_scale = 1.0}))
		var run = {now = 0, longest = 0, attackers = 0}
		var hits = record(vitals(victim).hit_taken)
		vitals(victim).hit_taken.connect(func(_hit): run.now += 1)
		for tick in 900:
			await ticks(1)
			var attacking = enemies.filter(func(it): return it.weapon.is_attacking())
			run.attackers = maxi(run.attackers, attacking.size())
			run.longest = maxi(run.longest, run.now)
			if victim.action != CombatCharacterBody.ACTION_STAGGER:
				run.now = 0
		check(hits.size() > 10 and run.longest <= 2, "%d hits, %s" % [hits.size(), run])
		check_eq(run.attackers, 2)
		await clear()


func test_those_that_cannot_get_at_the_target_leave_it_to_one_that_can():
	add_ground()
	add_block(Vector3(-6, 2.3, -2), Vector3(6, 2.5, 2))
	var victim = add_victim(Vector3(0, 2.5, 0))
	for index in 4:
		add_knight(Vector3(index - 1.5, 0, 0))
	await ticks(60)
	add_knight(Vector3(5, 2.5, 0))
	await check_hurt(victim, "", 2)


func test_made_and_ready_fighters_hurt_block_stop_and_lock_on_to_each_other():
	var model = load(AuthoringCase.OWN_KNIGHT)
	for enemy_is_made in [true, false]:
		add_ground()
		var role = CombatAuthoring.ROLE_ENEMY if enemy_is_made else CombatAuthoring.ROLE_PLAYER
		var made = CombatAuthoring.make_fighter(model, role).fighter
		var other = load(SCENES % ("player" if enemy_is_made else "enemy")).instantiate()
		var player = place(other if enemy_is_made else made, Vector3.ZERO)
		var enemy = place(made if enemy_is_made else other, Vector3(0, 0, -3))
		player.find_children("*", "CombatPlayerInput", false, false)[0].enabled = false
		brain(enemy).enabled = false
		for walker in [player, enemy]:
			walker.move_intent = Vector3.FORWARD if walker == player else Vector3.BACK
			await ticks(60)
			walker.move_intent = Vector3.ZERO
			check(player.position.z - enemy.position.z > 0.6, "%s is stopped" % walker.name)
		player.get_node("LockOn").lock_next()
		player.request(&"light")
		await check_hurt(enemy, "the enemy", 2)
		check_eq(player.get_node("LockOn").target, enemy)
		Build.with(brain(enemy), {enabled = true})
		await check_hurt(player, "the player", 5)
		var blocks = record(player.get_node("Guard").blocked)
		player.request(&"guard")
		check(await until(func(): return blocks), "the player blocks")
		await clear()
