extends LockCase
## Who is locked on to.

const VARIANTS = ["threaded"]


func test_nearest_living_enemy_in_range_is_taken():
	add_player()
	add(fighter(Vector3(1, 0, 0), 1))
	kill(add_enemy(Vector3(2, 0, 0)))
	add_enemy(Vector3(0, 0, -9))
	var near = add_enemy(Vector3(0, 0, 5))
	await ticks(1)
	lock.lock_next()
	check_eq(lock.target, near)
	check_eq(changes, [[null, near]])
	check_near(lock.get_aim_position(), Vector3(0, 0.9, 5), 0.001, "the middle of its shape")


func test_nothing_beyond_twenty_metres_is_taken():
	add_player()
	var enemy = add_enemy(Vector3(20.1, 0, 0))
	await ticks(1)
	lock.lock_next()
	check_eq(changes, [])
	enemy.position.x = 19.9
	lock.lock_next()
	check_eq(lock.target, enemy)


func test_cycle_visits_each_once_while_they_move_and_wraps():
	add_player()
	var enemies = [2, 4, 6].map(func(x): return add_enemy(Vector3(x, 0, 0)))
	await ticks(1)
	lock.lock_next()
	enemies[0].position.x = 5
	lock.lock_next()
	enemies[1].position.x = 9
	lock.lock_next()
	lock.lock_next()
	check_eq(changes.map(func(change): return change[1]), enemies + [enemies[0]])


func test_only_enemy_stays_locked_until_unlock():
	add_player()
	var enemy = add_enemy(Vector3(2, 0, 0))
	await ticks(1)
	lock.lock_next()
	lock.lock_next()
	lock.unlock()
	lock.unlock()
	await ticks(2)
	check_eq(changes, [[null, enemy], [enemy, null]])


func test_lock_next_works_between_ticks():
	add_player({require_line_of_sight = true})
	var enemy = add_enemy(Vector3(2, 0, 0))
	await frames(2)
	lock.lock_next()
	await ticks(1)
	check_eq(lock.target, enemy)


func test_hitting_locks_on():
	add_player()
	add_enemy(Vector3(1, 0, 0))
	var victim = add_enemy(Vector3(3, 0, 0))
	strike(player, victim)
	await ticks(1)
	check_eq(changes, [[null, victim]])


func test_being_hit_locks_on_but_never_steals_a_lock():
	add_player()
	var other = add_enemy(Vector3(1, 0, 0))
	var attacker = add_enemy(Vector3(3, 0, 0))
	strike(attacker, player)
	await ticks(1)
	strike(other, player)
	strike(player, other)
	await ticks(1)
	check_eq(changes, [[null, attacker]])


func test_lock_on_hit_can_be_switched_off():
	add_player({lock_on_hit = false})
	var enemy = add_enemy(Vector3(1, 0, 0))
	strike(enemy, player)
	strike(player, enemy)
	await ticks(1)
	check_eq(changes, [])


func test_kills_crates_traps_and_refused_hits_lock_nothing():
	add_player()
	strike(player, add_enemy(Vector3(1, 0, 0)), 1000)
	strike(player, add(upright(RigidBody3D.new(), Vector3(2, 0, 0))))
	strike(null, player)
	var ghost = add_enemy(Vector3(3, 0, 0))
	ghost.get_node("Vitals").invulnerable = true
	strike(player, ghost)
	await ticks(1)
	check_eq(changes, [])


func test_enemies_with_their_own_health_are_found_on_the_mask():
	add_player()
	add(upright(StaticBody3D.new(), Vector3(1, 0, 0)))
	var off_mask = Build.with(CharacterBody3D.new(), {collision_layer = 2}, [point()])
	add(upright(off_mask, Vector3(2, 0, 0)))
	var marked = add(upright(Build.with(CharacterBody3D.new(), {}, [point()]), Vector3(3, 0, 0)))
	var own = Build.with(OwnEnemy.new(), {position = Vector3(4, 0, 0)})
	add(Build.with(own, {}, [Build.solid(Area3D.new(), Build.sphere(0.5))]))
	add(Build.mesh_floor())
	await ticks(2)
	for i in 3:
		lock.lock_next()
	check_eq(changes, [[null, marked], [marked, own], [own, marked]])
	marked.collision_layer = 0
	await ticks(1)
	check_eq(lock.target, own, "leaving the mask is how such an enemy dies")


func test_own_body_without_vitals_locks_on_when_hit():
	lock = LockOnComponent.new()
	player = add(upright(Build.with(CharacterBody3D.new(), {}, [lock]), Vector3.ZERO))
	var enemy = add_enemy(Vector3(2, 0, 0))
	strike(enemy, player)
	await ticks(1)
	check_eq(lock.target, enemy)


func test_script_can_choose_a_teammate_before_add_child():
	var friend = add(fighter(Vector3(2, 0, 0), 1))
	add_player({target = friend})
	await ticks(2)
	check_eq(changes, [[null, friend]])


func test_boss_points_come_by_priority_without_changing_target():
	add_player()
	var points = [point(), point({priority = 1, position = Vector3(0, 3, 0)})]
	var boss = add_enemy(Vector3(0, 0, -4), points)
	var minion = add_enemy(Vector3(0, 0, -8))
	var seen = []
	lock.lock_point_changed.connect(func(previous, current): seen.append([previous, current]))
	await ticks(1)
	lock.lock_next()
	check_near(lock.get_aim_position(), Vector3(0, 3, -4), 0.001)
	lock.lock_next()
	lock.lock_next()
	check_eq(seen, [[null, points[1]], [points[1], points[0]], [points[0], null]])
	check_eq(changes, [[null, boss], [boss, minion]])
	lock.target = points[0]
	check_eq([lock.target, lock.lock_point], [boss, points[0]])


func test_switching_goes_by_the_screen_and_stops_at_its_edge():
	add_player()
	add(Build.with(Camera3D.new(), {position = Vector3(0, 2, -12), rotation = Vector3(0, PI, 0)}))
	var row = [6, 3, 0, -3].map(func(x): return add_enemy(Vector3(x, 0, -4)))
	add_enemy(Vector3(-1, 0, -15))
	await ticks(1)
	lock.lock_left()
	check_eq(lock.target, null, "there is no lock to move")
	lock.lock_next()
	lock.lock_right()
	lock.lock_right()
	check_eq(lock.target, row[3])
	for i in 4:
		lock.lock_left()
	check_eq(changes.map(func(change): return row.find(change[1])), [2, 3, 2, 1, 0])


func test_center_bias_prefers_the_middle_of_the_screen():
	add_player({center_bias = 0.7})
	add(Build.with(Camera3D.new(), {position = Vector3(0, 1, 4)}))
	add_enemy(Vector3(3, 0, 0))
	var ahead = add_enemy(Vector3(0, 0, -9))
	await ticks(1)
	lock.lock_next()
	check_eq(lock.target, ahead)


func test_walls_hide_enemies_but_fighters_do_not():
	add_player({require_line_of_sight = true})
	add_wall(Vector3(1, 1, 0), Vector3(0.2, 4, 1))
	add_enemy(Vector3(2, 0, 0))
	add(Build.alive(upright(StaticBody3D.new(), Vector3(0, 0, -2)), {team = 1}))
	add(fighter(Vector3(0, 0, -3), 1))
	var seen = add_enemy(Vector3(0, 0, -6))
	await ticks(2)
	lock.lock_next()
	lock.lock_next()
	check_eq(changes, [[null, seen]])


func test_soft_aim_takes_an_enemy_near_the_attack_without_locking():
	add_player()
	add_enemy(Vector3(0, 0, 1))
	add_enemy(Vector3(0, 0, -4.5))
	var aside = add_enemy(Vector3(1.5, 0, -2))
	await ticks(1)
	check_eq(lock.find_soft_target(Vector3.FORWARD), aside)
	for direction in [Vector3.LEFT, Vector3.ZERO, Vector3(NAN, 0, INF)]:
		check_eq(lock.find_soft_target(direction), null)
	lock.soft_aim_distance = 0
	check_eq(lock.find_soft_target(Vector3.FORWARD), null)
	check_eq(changes, [])
