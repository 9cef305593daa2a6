extends AiCase
## Senses, and the moves that need more of a brain than reach.


func _ready():
	add_ground()


func test_a_sentry_is_crept_up_on_from_behind_but_hears_a_runner_and_sees_ahead():
	for row in [[1, 0.25, false], [1, 1.0, true], [-1, 0.25, true]]:
		var sentry = add_enemy(Vector3.ZERO, {view_angle_degrees = 120.0, hearing_distance = 6.0})
		var hero = add_hero(Vector3.BACK * 7 * row[0])
		hero.move_intent = Vector3.FORWARD * row[0] * row[1]
		await until(func(): return gap(hero, sentry) < 1.6)
		check_eq(brain(sentry).target == hero, row[2], str(row))
		sentry.free()
		hero.free()


func test_an_archer_keeps_its_range_and_hits_from_there():
	var hero = add_hero()
	var archer = add_enemy(
		Vector3.BACK * 3, {}, [move("shoot", {animation = &"again", ai_min_distance = 6.0})]
	)
	archer.add_child(
		Build.with(
			CombatCue.new(),
			{
				animation = &"again",
				time = 0.3,
				position = Vector3.UP,
				projectile = CombatProjectile.new()
			}
		)
	)
	check(await until(func(): return vitals(hero).health < 985))
	check(gap(hero, archer) > 5.9, str(gap(hero, archer)))


func test_it_charges_a_move_by_its_chance():
	for row in [[0.0, 10.0], [1.0, 20.0]]:
		var hero = add_hero()
		var enemy = add_enemy(
			Vector3.BACK * 2, {}, [move("smash", {charge_time = 0.5, ai_charge_chance = row[0]})]
		)
		var hits = record(vitals(hero).hit_taken)
		check(await until(func(): return hits))
		check_eq(hits[0].damage, row[1])
		hero.free()
		enemy.free()


func test_it_punishes_a_whiff_without_its_pause():
	for punishes in [false, true]:
		var hero = add_hero()
		var enemy = add_enemy(
			Vector3.BACK * 1.3, {attack_pause = 30.0, max_chain = 1, punishes_whiffs = punishes}
		)
		var moves = record_moves(enemy)
		await until(func(): return moves)
		await ticks(150)
		enemy.position = hero.position + Vector3.BACK * 1.3
		hero.face(Vector3.FORWARD)
		hero.weapon.target_mask = 0
		hero.request(&"light")
		await ticks(70)
		check_eq(moves.size(), 2 if punishes else 1)
		hero.free()
		enemy.free()


func test_it_finishes_a_target_whose_state_allows_that():
	var hero = add_hero()
	var finisher = Build.with(CombatFinisher.new(), {victim_animation = &"again", lethal = true})
	var finish = move("finish", {animation = &"idle", finisher = finisher})
	finish.conditions.append(
		Build.with(
			CombatCondition.new(), {kind = CombatCondition.KIND_TARGET_HEALTH, health_ratio = 0.985}
		)
	)
	var enemy = add_enemy(Vector3.BACK * 2, {max_chain = 1}, [move("cut"), finish])
	var moves = record_moves(enemy)
	check(await until(vitals(hero).is_dead, 900))
	check_eq(moves, [&"cut", &"cut", &"finish"])


func test_it_follows_its_target_through_the_wind_up_of_a_walking_attack():
	var hero = add_hero()
	var enemy = add_enemy(Vector3.BACK * 1.5, {}, [move("cut", {walk_speed = 0.6, speed = 0.3})])
	await until(func(): return enemy.action == CombatCharacterBody.ACTION_ATTACK)
	hero.move_intent = Vector3.FORWARD * 0.2
	await ticks(50)
	check(
		enemy.position.z < 0.8 and enemy.action == CombatCharacterBody.ACTION_ATTACK,
		str(enemy.position)
	)


func test_a_phase_changes_the_moves_opens_with_its_clip_and_is_in_snapshots():
	var later = CombatMoveset.new()
	later.moves.append(move("rage"))
	var phases: Array[CombatPhase] = [
		Build.with(CombatPhase.new(), {moveset = later, animation = &"again"})
	]
	add_hero()
	var boss = add_enemy(Vector3.BACK * 6, {phases = phases})
	var changes = record(brain(boss).phase_changed)
	var moves = record_moves(boss)
	await ticks(10)
	var first = boss.weapon.moveset
	var saved = CombatWorld.of(self).save_snapshot()
	vitals(boss).health = 400.0
	await ticks(20)
	Build.with(CombatHit.new(), {damage = 10}).deliver(boss)
	check_eq(
		[changes, boss.action, vitals(boss).health],
		[[1], CombatCharacterBody.ACTION_SCRIPTED, 400.0]
	)
	check(await until(func(): return moves))
	check_eq(moves, [&"rage"])
	CombatWorld.of(self).restore_snapshot(saved)
	await ticks(2)
	check_eq([boss.weapon.moveset, changes], [first, [1]])


func test_a_boss_that_is_knocked_down_gets_up_before_its_phase_opens():
	var phases: Array[CombatPhase] = [Build.with(CombatPhase.new(), {animation = &"again"})]
	var boss = add_enemy(Vector3.ZERO, {phases = phases})
	await ticks(5)
	var down = Build.with(CombatReaction.new(), {kind = CombatReaction.KIND_KNOCKDOWN})
	Build.with(CombatHit.new(), {damage = 600, reaction = down}).deliver(boss)
	await ticks(40)
	check_eq(boss.action, CombatCharacterBody.ACTION_STAGGER)
	check(await until(func(): return boss.action == CombatCharacterBody.ACTION_SCRIPTED))


func test_a_recording_that_crosses_a_phase_plays_back():
	var later = CombatMoveset.new()
	later.moves.append(move("rage", {speed = 2.0}))
	var phases: Array[CombatPhase] = [
		Build.with(CombatPhase.new(), {moveset = later, health_ratio = 0.995})
	]
	var hero = add_hero()
	var boss = add_enemy(
		Vector3.FORWARD * 1.3, {phases = phases, aggressive = false, state = &"frozen"}
	)
	var recorder = CombatRecorder.new()
	add_child(recorder)
	await ticks(10)
	recorder.record()
	hero.request(&"light")
	await ticks(70)
	check_eq(boss.weapon.moveset, later)
	check(recorder.play(recorder.stop()))
	await ticks(70)
	check_eq([boss.weapon.moveset, vitals(boss).health], [later, 990.0])
