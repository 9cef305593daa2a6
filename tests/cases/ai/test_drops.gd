extends LevelCase
## Edges, other floors, and the navigation links between them.

const VARIANTS = ["threaded"]
const NEAR_AND_FAR = [{}, {detail_distance = 1.0}]


func _check_standing(enemies, label, height = 0.0):
	for enemy in enemies:
		check_near(enemy.position.y, height, 0.05, "%s: at %s" % [label, enemy.position])


func test_a_chase_stops_at_a_gap_of_any_width_and_at_any_pace():
	var paces = [[{}, {}], [{think_interval = 0.6}, {}], [{}, {run_speed = 10.0, braking = 15.0}]]
	for meshed in [true, false]:
		for width in [1.5, 5.0]:
			add_floor(-10, 0)
			add_floor(width, width + 10)
			if meshed:
				await bake()
			var enemies = []
			for pace in paces:
				enemies.append(add_knight(Vector3(-8, 0, enemies.size() * 3 - 3), pace[0], pace[1]))
			add_victim(Vector3(width + 1, 0, 1))
			await ticks(300)
			_check_standing(enemies, "%s m, mesh %s" % [width, meshed])
			check(enemies.all(func(it): return it.position.x > -2.0), "they come to the edge")
			await clear()


func test_far_from_every_player_it_stops_at_an_edge_wherever_its_long_steps_fall():
	for legs in [{}, {run_speed = 10.0, braking = 15.0}]:
		add_child(Build.far_player())
		add_floor(-20, 0, 0.0, 60.0)
		add_floor(3, 13, 0.0, 60.0)
		var enemies = []
		for lane in 24:
			var start = Vector3(-6 - lane * 0.13, 0, lane * 2 - 24)
			enemies.append(add_knight(start, {}, legs.merged({detail_distance = 1.0})))
			brain(enemies[-1]).target = add_victim(Vector3(4, 0, start.z), {detail_distance = 1.0})
		await ticks(300)
		_check_standing(enemies, str(legs))
		check(enemies.all(func(it): return it.position.x > -4.0), "they come to the edge")
		await clear()


func test_with_no_mesh_it_takes_a_bridge_and_walks_over_cracks():
	for plank in 10:
		add_floor(-10 + plank, -9.1 + plank)
	add_floor(4, 14)
	add_block(Vector3(-0.1, -1, 3), Vector3(4, 0, 4.5))
	add_knight(Vector3(-8, 0, 0))
	await check_hurt(add_victim(Vector3(7, 0, 0)))


func test_with_no_mesh_a_mob_circles_and_flees_on_a_small_platform():
	add_floor(-3, 3, 0.0, 6.0)
	vitals(add_victim()).invulnerable = true
	var enemies = range(5).map(func(index): return add_knight(Vector3(index - 2, 0, 2.2)))
	await ticks(600)
	_check_standing(enemies, "circling")
	for enemy in enemies:
		brain(enemy).state = &"fleeing"
	await ticks(300)
	_check_standing(enemies, "fleeing")


func test_it_does_not_back_off_over_an_edge():
	add_floor(-0.6, 6)
	add_hero(Vector3(1, 0, 0))
	var leap = move("leap", {lunge_distance = 3.0, ai_min_distance = 3.0})
	var enemy = add_enemy(Vector3.ZERO, {}, [leap])
	await ticks(240)
	_check_standing([enemy], "backing off")


func test_it_dodges_along_an_edge_and_guards_where_there_is_no_room():
	for case in [[12.0, CombatCharacterBody.ACTION_DODGE], [2.0, CombatCharacterBody.ACTION_GUARD]]:
		add_floor(-0.7, 3, 0.0, case[0])
		var hero = add_victim(Vector3(1.3, 0, 0), {attack_speed_scale = 0.5})
		var settings = {aggressive = false, skill = 1, guard_weight = 0, parry_weight = 0}
		var enemy = add_knight(Vector3.ZERO, settings)
		var actions = record(enemy.action_changed)
		hero.aim_target = enemy
		await ticks(30)
		hero.weapon.attack()
		await ticks(100)
		check_eq(actions.slice(0, 1), [case[1]])
		_check_standing([enemy], "%s m wide" % case[0])
		await clear()


func test_it_leaps_a_link_over_a_gap_up_a_ledge_and_down_again():
	for case in [[2.0, 0.0], [6.0, 0.0], [0.0, 2.5], [3.0, 1.5], [0.0, -3.0], [3.0, -7.0]]:
		add_floor(-10, 0)
		add_block(Vector3(case[0], -9, -6), Vector3(case[0] + 10, case[1], 6))
		add_link(Vector3(-0.6, 0, 3), Vector3(case[0] + 0.7, case[1], 3))
		await bake()
		var enemy = add_knight(Vector3(-6, 0, 0))
		var jumps = record(enemy.jumped)
		await check_hurt(add_victim(Vector3(case[0] + 6, case[1], 0)), str(case), 7)
		check_eq(jumps.size(), 0 if case == [0.0, -3.0] else 1, "jumps at %s" % [case])
		await clear()


func test_it_vaults_a_fence_and_walks_a_link_that_needs_no_leap():
	for height in [1.2, 0.0]:
		add_floor(-10, 10)
		var fence = add_block(Vector3(0, 0, -6), Vector3(0.2, 1.2, 6))
		add_link(Vector3(-0.9, 0, 0), Vector3(1.1, 0, 0))
		await bake()
		fence.position.y += height - 1.2
		var enemy = add_knight(Vector3(-6, 0, 0))
		var jumps = record(enemy.jumped)
		await check_hurt(add_victim(Vector3(6, 0, 0)), str(height), 6)
		check_eq(jumps.size(), int(height > 0))
		await clear()


func test_a_crowd_crosses_one_link_and_nobody_falls():
	for body in NEAR_AND_FAR:
		for start in [-5.0, -5.17, -5.34]:
			add_child(Build.far_player())
			add_floor(-10, 0)
			add_floor(3, 13)
			add_link(Vector3(-0.6, 0, 0), Vector3(3.7, 0, 0))
			await bake()
			add_victim(Vector3(10, 0, 0))
			var enemies = []
			for lane in 6:
				enemies.append(add_knight(Vector3(start, 0, lane * 1.2 - 3), {}, body))
			await ticks(600)
			_check_standing(enemies, "from %s, %s" % [start, body])
			check(enemies.all(func(it): return it.position.x > 3.0), "from %s, %s" % [start, body])
			await clear()


func test_it_lands_beside_a_target_that_stands_on_the_end_of_the_link():
	for body in NEAR_AND_FAR:
		add_child(Build.far_player())
		add_floor(-10, 0)
		add_floor(4, 14)
		add_link(Vector3(-0.6, 0, 0), Vector3(4.7, 0, 0))
		await bake()
		var enemy = add_knight(Vector3(-5, 0, 0), {}, body)
		await check_hurt(add_victim(Vector3(4.5, 0, 0)), str(body))
		_check_standing([enemy], str(body))
		await clear()


func test_a_link_is_not_taken_the_wrong_way_or_by_a_body_that_cannot_jump():
	for case in [[{bidirectional = false}, {}], [{}, {jump_height = 0.0}]]:
		add_floor(-10, 0)
		add_floor(3, 13)
		add_link(Vector3(3.7, 0, 0), Vector3(-0.6, 0, 0), case[0])
		await bake()
		add_victim(Vector3(6, 0, 0))
		var enemy = add_knight(Vector3(-5, 0, 0), {}, case[1])
		await ticks(240)
		_check_standing([enemy], str(case))
		check(enemy.position.x < 0.0)
		await clear()


func test_it_finds_the_stairs_to_a_deck_with_or_without_a_mesh():
	for meshed in [true, false]:
		add_ground()
		add_block(Vector3(-3, 2.3, -3), Vector3(3, 2.5, 3))
		for step in 9:
			add_block(Vector3(0, 0, 3), Vector3(3, 2.25 - step * 0.25, 3.5 + step * 0.5))
		if meshed:
			await bake()
		var started = record_moves(add_knight(Vector3(-1, 0, 0)))
		await check_hurt(add_victim(Vector3(-1, 2.5, 0)), "mesh %s" % meshed)
		check_eq(started.size(), 1, "swings")
		await clear()


func test_it_steps_off_a_ledge_to_a_target_below_but_not_off_a_cliff():
	for depth in [2.0, 12.0]:
		add_floor(-10, 0)
		add_floor(-10, 10, -depth)
		var enemy = add_knight(Vector3(-4, 0, 0))
		add_victim(Vector3(4, -depth, 0))
		await ticks(240)
		_check_standing([enemy], "%s m" % depth, -depth if depth < 5.0 else 0.0)
		await clear()
