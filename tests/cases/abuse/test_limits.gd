extends TraceCase
## Each limit is usable in full, and one more is refused with one error.

const Arena = preload("arena.gd")


func test_a_clip_takes_256_windows():
	add_rig()
	var opened = []
	for index in 256:
		var window = rig.add_window({start_time = 0.4, end_time = 0.5})
		window.began.connect(opened.append.bind(index))
	expect_error(['"swing" has 256 windows already', "hit_count"])
	await swing(4.0)
	check_eq(opened.size(), 255, "beside the rig's own")


func test_a_moveset_takes_512_moves():
	await _check_moveset(512, "moves", func(moves): moves.append(moves[0].duplicate()))


func test_a_move_takes_64_windows():
	var grow = func(moves): moves[0].windows.append(CombatWindow.new())
	await _check_moveset(64, "windows on one move", grow, func(moves): return moves[0].windows)


func test_a_move_takes_256_links():
	var grow = func(moves): moves[0].links += PackedStringArray(["attack_2"])
	await _check_moveset(256, "links from one move", grow, func(moves): return moves[0].links)


func test_a_brain_with_too_many_moves_says_so():
	var arena = add(Arena.new())
	var moveset = CombatMoveset.new()
	moveset.moves.resize(513)
	arena.enemy.get_node("Hand/Sword").moveset = moveset
	expect_error(["513 moves"])
	await ticks(60)


func test_a_spawner_keeps_4096_alive():
	var scene = PackedScene.new()
	scene.pack(add(Node3D.new()))
	var settings = {scene = scene, max_alive = 0, interval = 0.0}
	var spawner = add(Build.with(CombatSpawner.new(), settings))
	for index in 4096:
		spawner.spawn().name = str(index)
	expect_error(["4096 of its enemies are alive", "max_alive"])
	check_eq(spawner.spawn(), null)
	await ticks(3)
	check_eq(spawner.get_spawned_count(), 4096)
	spawner.get_enemies()[0].free()
	await ticks(3)
	check_eq(spawner.get_spawned_count(), 4097)


func test_hits_that_each_cause_two_more_stop_32_deep():
	var target = add(Build.alive(Node3D.new()))
	var taken = []
	var strike = func(): return Build.with(CombatHit.new(), {damage = 0.01}).deliver(target)
	var fork = func(hit):
		taken.append(hit)
		strike.call()
		strike.call()
	vitals_of(target).hit_taken.connect(fork)
	expect_error(["hits keep causing hits"])
	strike.call()
	check_eq(taken.size(), 32)
	vitals_of(target).hit_taken.disconnect(fork)
	check_eq(strike.call(), CombatHit.OUTCOME_HIT)


func test_a_moveset_file_takes_4_mib():
	var player = add(Arena.new()).player
	var text = CombatAuthoring.export_moves(player).rpad(4 << 20)
	check_eq(CombatAuthoring.import_moves(player, text), "")
	check("larger than 4 MiB" in CombatAuthoring.import_moves(player, text + " "))


func _check_moveset(most, what, grow, list_of = func(moves): return moves):
	var arena = add(Arena.new())
	var sword = arena.player.get_node("Hand/Sword")
	while list_of.call(sword.moveset.moves).size() < most:
		grow.call(sword.moveset.moves)
	await ticks(2)
	await get_tree().physics_frame
	check(arena.start_attack(), "at the limit")
	check_eq(CombatAuthoring.get_frame_data(arena.player).size(), sword.moveset.moves.size())
	check_eq(
		CombatAuthoring.import_moves(arena.player, CombatAuthoring.export_moves(arena.player)), ""
	)
	grow.call(sword.moveset.moves)
	var problem = "it has %d %s. Keep to %d." % [most + 1, what, most]
	expect_error([problem])
	for attempt in 2:
		check(not arena.start_attack(), "over it")
	check(problem in "".join(CombatAuthoring.get_warnings(sword)))
