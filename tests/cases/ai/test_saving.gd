extends LevelCase
## A save keeps the living, and can be loaded at any moment of any fight.

var _encounter
var _spawner


## Two waves: two of kind "a", and then two each of "b" and "c".
func _build():
	await clear()
	add_ground()
	var squads = ["a", "b", "c"].map(func(kind): return {scene = _kind(kind), count = 2})
	_encounter = add_encounter({}, [wave(squads.slice(0, 1)), wave(squads.slice(1))])
	_spawner = add_spawner({name = "Gate"}, _encounter)


func _kind(kind):
	var enemy = make_enemy()
	enemy.set_meta("kind", kind)
	return pack(enemy)


func _saved(node):
	return JSON.parse_string(JSON.stringify(node.save_state()))


func _describe():
	var rows = []
	for it in _encounter.get_enemies():
		var place = [it.position, it.get_facing()].map(func(way): return way.snappedf(0.05))
		rows.append(str([it.get_meta("kind"), vitals(it).health, brain(it).state] + place))
	rows.sort()
	return [rows, _encounter.enemies_left, _encounter.get_wave_index()]


func _fight_into_the_second_wave():
	await _build()
	await ticks(30)
	_encounter.get_enemies().map(kill)
	await ticks(60)
	var enemies = _encounter.get_enemies()
	kill(enemies[0])
	vitals(enemies[1]).health = 250
	enemies[1].position = Vector3(12, 0, 7)
	enemies[1].face(Vector3.RIGHT)
	brain(enemies[2]).state = &"frozen"
	await ticks(5)


func _check_ending(label):
	var enemies = _encounter.get_enemies()
	enemies.slice(1).map(kill)
	await ticks(20)
	check_eq([_encounter.is_completed(), _encounter.get_enemies().size()], [false, 1], label)
	kill(enemies[0])
	await ticks(2)
	check(_encounter.is_completed(), label)


func test_the_living_come_back_whenever_and_in_whatever_order_it_is_loaded():
	await _fight_into_the_second_wave()
	var states = [_saved(_encounter), _saved(_spawner)]
	var wanted = _describe()
	check_eq([wanted[0].size(), wanted[1], wanted[2]], [3, 3, 1])
	for order in [[0, 1], [1, 0], [0]]:
		for late in [0, 30]:
			await _build()
			if late:
				await ticks(late)
				kill(_encounter.get_enemies()[0])
			for index in order:
				check([_encounter, _spawner][index].load_state(states[index]))
			check_eq(_saved(_encounter), states[0], "saved again at once")
			await ticks(30)
			check_eq(_describe(), wanted, "%s after %d ticks" % [order, late])
			await _check_ending(str(order))


func test_a_checkpoint_is_loaded_in_the_same_scene_after_the_fight_is_over():
	await _fight_into_the_second_wave()
	var state = _saved(_encounter)
	var wanted = _describe()
	await _check_ending("at first")
	var fallen = record(_encounter.enemy_defeated)
	check(_encounter.load_state(state))
	await ticks(30)
	check_eq([_describe(), fallen], [wanted, []])
	await _check_ending("again")


func test_a_save_made_as_an_enemy_dies_counts_it():
	await _fight_into_the_second_wave()
	var states = []
	var dying = _encounter.get_enemies()[0]
	vitals(dying).died.connect(func(): states.assign([_encounter, _spawner].map(_saved)))
	kill(dying)
	await _build()
	check(_encounter.load_state(states[0]) and _spawner.load_state(states[1]))
	await ticks(30)
	check_eq([_encounter.enemies_left, _spawner.get_spawned_count()], [2, 6])
	await _check_ending("")


func test_an_older_save_has_its_living_made_anew_in_any_wave():
	await _fight_into_the_second_wave()
	var state = _saved(_encounter)
	for key in ["living", "placed", "gone"]:
		state.erase(key)
	await _build()
	await ticks(30)
	check(_encounter.load_state(state))
	await ticks(40)
	check_eq(
		_encounter.get_enemies().map(func(it): return vitals(it).health), [1000.0, 1000.0, 1000.0]
	)
	await _check_ending("")


func test_placed_enemies_are_as_they_were_alive_dead_or_gone():
	var state
	for loads in [false, true]:
		await clear()
		add_ground()
		var encounter = add_encounter({enemies_left = 3})
		var placed = range(3).map(func(x): return place(make_enemy(), Vector3(x, 0, 0), encounter))
		await ticks(2)
		if loads:
			check(encounter.load_state(state))
		else:
			Build.with(placed[0], {position = Vector3(0, 0, 9)})
			vitals(placed[0]).health = 40
			kill(placed[1])
			placed[2].free()
		await ticks(5)
		state = _saved(encounter)
		check_eq([encounter.enemies_left, encounter.get_enemies()], [1, [placed[0]]])
		check_eq([vitals(placed[0]).health, vitals(placed[1]).health], [40.0, 0.0])
		check_near(placed[0].position, Vector3(0, 0, 9), 0.01)
		check(not is_instance_valid(placed[2]))


func test_an_unsound_enemy_is_named_and_changes_nothing():
	await _fight_into_the_second_wave()
	var state = _saved(_encounter)
	var wanted = _describe()
	state.living[1].x = "far"
	expect_error(["load_state()", '"living"[1]', '"x"'])
	check(not _encounter.load_state(state))
	await ticks(2)
	check_eq(_describe(), wanted)
