extends TestCase
## A handler frees a fighter while one of the kit's setters or methods is still running.

const Arena = preload("arena.gd")


func test_died_frees_the_fighter_whose_health_was_set():
	await _free_on("died", func(vitals): vitals.health = 0.0)


func test_health_changed_frees_the_fighter_whose_maximum_was_set():
	await _free_on("health_changed", func(vitals): vitals.max_health = 5.0)


func test_died_frees_the_fighter_in_take_hit():
	var hit = Build.with(CombatHit.new(), {damage = 1000.0})
	await _free_on("died", func(vitals): vitals.take_hit(hit))


func test_ended_may_queue_a_fighter_that_is_already_being_freed():
	var arena = await _arena_in_mid_swing()
	var window = arena.player.get_node("Hand/Sword/Forehand")
	var heard = []
	window.ended.connect(arena.player.queue_free)
	window.ended.connect(func(): heard.append(window.is_open()))
	window.ended.connect(window.open)
	arena.player.free()
	check_eq(heard, [false])
	await ticks(2)


func test_a_deferred_ended_may_free_a_fighter_that_left_in_mid_swing():
	var arena = await _arena_in_mid_swing()
	var window = arena.player.get_node("Hand/Sword/Forehand")
	window.ended.connect(func(): arena.player.free(), CONNECT_DEFERRED)
	arena.remove_child(arena.player)
	await ticks(2)
	check(not is_instance_valid(arena.player))


func test_an_indicator_that_hides_may_free_the_fighter_that_left():
	var arena = await _arena_in_mid_swing()
	var mark = Node3D.new()
	arena.enemy.get_node("LockPoint").add_child(mark)
	arena.player.get_node("LockOn").lock_next()
	await ticks(2)
	mark.visibility_changed.connect(func(): arena.player.free(), CONNECT_ONE_SHOT)
	arena.remove_child(arena.player)
	await ticks(2)
	check(not is_instance_valid(arena.player) and not mark.visible)


func test_a_new_indicator_that_hides_may_free_its_fighter():
	var arena = await _arena_in_mid_swing()
	var mark = Node3D.new()
	arena.enemy.get_node("LockPoint").child_order_changed.connect(
		func(): mark.visibility_changed.connect(func(): arena.enemy.free()), CONNECT_ONE_SHOT
	)
	# The engine itself complains when the emitter of a signal is freed.
	allow_errors()
	arena.enemy.get_node("LockPoint").add_child(mark)
	await ticks(2)
	check(not is_instance_valid(arena.enemy))


func _arena_in_mid_swing():
	var arena = Arena.new()
	add_child(arena)
	await ticks(2)
	await get_tree().physics_frame
	arena.start_attack()
	while not arena.player.get_node("Hand/Sword/Forehand").is_open():
		await ticks(1)
	return arena


func _free_on(signal_name, act):
	# The engine itself complains when the emitter of a signal is freed.
	allow_errors()
	var arena = Arena.new()
	add_child(arena)
	await ticks(2)
	var vitals = arena.enemy.get_node("Vitals")
	vitals.connect(signal_name, func(..._arguments): arena.enemy.free())
	act.call(vitals)
	check(not is_instance_valid(arena.enemy), "the handler ran at once")
	await ticks(2)
	check_eq(arena.broken_transforms(), [])
