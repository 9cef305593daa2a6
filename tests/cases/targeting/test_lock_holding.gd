extends LockCase
## What ends a lock or moves it, and what marks the target.


func test_dead_target_gives_way_to_the_nearest_other():
	await _check_loss(kill)


func test_target_out_of_range_gives_way():
	await _check_loss(func(enemy): enemy.position.x = 21)


func test_target_that_changes_sides_gives_way():
	await _check_loss(func(enemy): enemy.get_node("Vitals").team = 1)


func test_target_freed_with_its_parent_gives_way():
	await _check_loss(func(enemy): enemy.get_parent().free())


func test_target_that_leaves_the_tree_gives_way():
	await _check_loss(_take_out)


func test_target_that_dies_in_a_hit_handler_gives_way():
	await _check_loss(_in_handler.bind(kill))


func test_target_freed_in_a_hit_handler_gives_way():
	expect_error(["was freed or unreferenced while a signal is being emitted"])
	await _check_loss(_in_handler.bind(func(enemy): enemy.get_parent().free()))


func test_target_removed_in_a_hit_handler_gives_way():
	await _check_loss(_in_handler.bind(_take_out))


func test_lock_ends_once_when_the_last_enemy_is_freed():
	add_player({target = add_enemy(Vector3(2, 0, 0))})
	await ticks(1)
	lock.target.free()
	check_eq(lock.target, null)
	await ticks(3)
	check_eq(changes.slice(1), [[null, null]])
	check(not _reticle().visible)


func test_without_retarget_the_lock_ends():
	add_player({retarget = false, target = add_enemy(Vector3(2, 0, 0))})
	add_enemy(Vector3(3, 0, 0))
	kill(lock.target)
	await ticks(1)
	check_eq(lock.target, null)


func test_lock_ends_when_its_fighter_dies():
	add_player({target = add_enemy(Vector3(2, 0, 0))})
	kill(player)
	await ticks(1)
	lock.lock_next()
	check_eq(lock.target, null)


func test_hidden_target_is_kept_for_the_grace_time():
	add_player({require_line_of_sight = true, sight_grace_time = 0.5})
	add_wall(Vector3(2, 1, 0), Vector3(0.2, 4, 1))
	var enemy = add_enemy(Vector3(4, 0, 0))
	lock.target = enemy
	await ticks(25)
	enemy.position.z = 4
	await ticks(1)
	enemy.position.z = 0
	await ticks(28)
	check_eq(lock.target, enemy)
	await ticks(4)
	check_eq(changes, [[null, enemy], [enemy, null]])


func test_paused_lock_waits():
	add_player({target = add_enemy(Vector3(2, 0, 0)), process_mode = PROCESS_MODE_DISABLED})
	kill(lock.target)
	await ticks(2)
	check(lock.is_locked())
	lock.process_mode = PROCESS_MODE_INHERIT
	await ticks(1)
	check(not lock.is_locked())


func test_switched_off_point_gives_way_to_another_of_the_boss():
	var points = [point(), point()]
	var boss = add_enemy(Vector3(5, 0, 0), points)
	var minion = add_enemy(Vector3(1, 0, 0))
	add_player({target = boss})
	points[0].enabled = false
	await ticks(1)
	check_eq(lock.lock_point, points[1])
	points[1].enabled = false
	await ticks(1)
	check_eq(changes, [[null, boss], [boss, minion]])


func test_indicators_follow_the_lock_however_it_changes():
	add_player()
	var marks = [Sprite3D.new(), Label.new(), Node3D.new()]
	var enemies = [0, 1, 2].map(
		func(i): return add_enemy(Vector3(i + 2, 0, 0), [point({}, [marks[i]])])
	)
	var shown = func(): return marks.filter(func(mark): return mark.visible).map(marks.find)
	await _end_of_frame()
	check_eq(shown.call(), [], "before the frame is drawn")
	strike(enemies[2], player)
	await ticks(1)
	check_eq(shown.call(), [2], "by a hit")
	lock.lock_next()
	check_eq(shown.call(), [0], "by lock_next")
	kill(enemies[0])
	await ticks(1)
	check_eq(shown.call(), [1], "by a death")
	lock.target = enemies[2]
	await ticks(1)
	check_eq(shown.call(), [2], "by a script")
	check_eq(_reticle(), null, "the built-in one is not needed")
	player.free()
	await _end_of_frame()
	check_eq(shown.call(), [], "by the lock being freed")


func test_built_in_indicator_follows_the_target():
	add_player()
	var plain = add_enemy(Vector3(2, 0, 0))
	add_enemy(Vector3(4, 0, 0), [point({position = Vector3(0, 2, 0)})])
	lock.target = plain
	plain.position.z = 1
	await frames(2)
	check(_reticle().visible)
	check_near(_reticle().global_position, Vector3(2, 0.9, 1), 0.001)
	lock.lock_next()
	check_near(_reticle().global_position, Vector3(4, 2, 0), 0.001)
	lock.indicator_visible = false
	await ticks(1)
	check(not _reticle().visible)


func test_point_shows_until_both_players_leave_it():
	var mark = Node3D.new()
	var enemy = add_enemy(Vector3(2, 0, 0), [point({}, [mark])])
	add_player({target = enemy})
	var first = lock
	add_player({target = enemy})
	await ticks(1)
	first.unlock()
	check(mark.visible)
	lock.unlock()
	check(not mark.visible)


func _reticle():
	return lock.get_node_or_null("Reticle")


func _take_out(enemy):
	tree_exited.connect(enemy.free)
	enemy.get_parent().remove_child(enemy)


func _in_handler(enemy, lose):
	enemy.get_node("Vitals").hit_taken.connect(func(_hit): lose.call(enemy))
	strike(player, enemy)


func _check_loss(lose):
	add_player()
	var enemy = fighter(Vector3(2, 0, 0), 2)
	add(Build.with(Node3D.new(), {}, [enemy]))
	add_enemy(Vector3(9, 0, 0))
	var next = add_enemy(Vector3(0, 0, 5))
	await ticks(1)
	lock.lock_next()
	lose.call(enemy)
	await ticks(3)
	check_eq(changes.size(), 2, "one change for the lock, and one for the loss")
	check_eq([changes[-1][1], lock.target], [next, next])


func _end_of_frame():
	await get_tree().create_timer(0.0).timeout
