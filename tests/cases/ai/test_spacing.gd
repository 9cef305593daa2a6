extends AiCase
## The distances that a brain keeps, and what becomes of an encounter's survivors.


func test_one_that_waits_for_a_turn_circles_at_its_distance_and_its_share_of_the_strafe_speed():
	for row in [[2.5, 0.25], [5.0, 0.9]]:
		add_ground()
		var hero = add_hero()
		var encounter = add_encounter({max_attackers = 1, max_turn_time = 60.0})
		var rival = place(make_fighter(2), Vector3.RIGHT * 30)
		await ticks(2)
		check(encounter.request_turn(rival, hero))
		var settings = {circle_distance = row[0], circle_speed_scale = row[1]}
		var enemy = add_enemy(Vector3.BACK * (row[0] + 1.0), settings)
		await ticks(55)
		check_eq(brain(enemy).state, &"circling")
		check_near(gap(enemy, hero), row[0], 0.4)
		var outward = hero.position.direction_to(enemy.position)
		check_near(enemy.velocity.slide(outward).length(), enemy.strafe_speed * row[1], 0.2)
		clear()


func test_a_target_that_backs_off_is_sought_again_only_beyond_the_margin():
	for row in [[0.1, &"seeking"], [2.0, &"attacking"]]:
		add_ground()
		var hero = add_hero()
		var enemy = add_enemy(Vector3.BACK * 1.5, {leave_margin = row[0], attack_pause = 30.0})
		enemy.auto_move = false
		await enemy.attack_finished
		check_eq(brain(enemy).state, &"attacking")
		hero.position = enemy.position + Vector3.FORWARD * (REACH + 0.4 + 1.0)
		await ticks(15)
		check_eq(brain(enemy).state, row[1])
		clear()


func test_friends_that_run_side_by_side_spread_out_to_their_personal_space():
	var gaps = []
	for space in [0.0, 2.0]:
		add_ground()
		add_hero(Vector3.FORWARD * 18)
		var pair = [-0.5, 0.5].map(
			func(x): return add_enemy(Vector3.RIGHT * x, {personal_space = space})
		)
		await ticks(90)
		gaps.append(gap(pair[0], pair[1]) - 0.8)
		clear()
	check(gaps[0] < 0.25 and gaps[1] > 1.2 and gaps[1] < 2.2, str(gaps))


func test_a_move_with_a_reach_of_its_own_is_begun_from_that_far():
	for row in [[0.0, []], [6.0, [&"cut"]]]:
		add_ground()
		add_hero()
		var enemy = add_enemy(Vector3.BACK * 5, {}, [move("cut", {ai_reach = row[0]})])
		enemy.auto_move = false
		var moves = record_moves(enemy)
		await ticks(50)
		check_eq(moves, row[1])
		clear()


func test_an_encounter_runs_from_its_start_to_its_quota_and_then_routs_its_survivors():
	add_ground()
	var hero = add_hero()
	var settings = {auto_start = false, enemies_left = 1}
	var encounter = add_encounter(settings.merged({survivors = CombatEncounter.SURVIVORS_FLEE}))
	var pair = [-4, 4].map(func(x): return place(make_enemy(), Vector3.RIGHT * x, encounter))
	var running = []
	for step in [func(): pass, encounter.start, kill.bind(pair[0])]:
		step.call()
		await ticks(3)
		running.append(encounter.is_running())
	check_eq(running, [false, true, false])
	await ticks(40)
	check_eq(brain(pair[1]).state, &"fleeing")
	check(gap(pair[1], hero) > 5.0)
