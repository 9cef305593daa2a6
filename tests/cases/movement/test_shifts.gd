extends MovementCase
## The level is moved under the fighters, to keep its origin near. Nobody can tell.

const VARIANTS = ["fps144"]
const SHIFTS = [Vector3(0.3, 0, 0), Vector3(-2, 1, 0.5), Vector3(-256, -30, 512)]


func test_fighters_who_stand_run_jump_and_rest_go_on_as_they_would_have():
	var wanted = await _story_on_ground(Vector3.ZERO, false, false)
	for by in SHIFTS:
		for in_frame in [false, true]:
			for by_root in [false, true]:
				var story = await _story_on_ground(by, in_frame, by_root)
				var label = "by %s, in a frame %s, by the root %s" % [by, in_frame, by_root]
				for index in story.size():
					check_near(
						story[index][0], wanted[index][0], 0.31 if index > 2 else 0.02, label
					)
					check_eq(story[index][1], wanted[index][1], label)


func test_riders_keep_their_places():
	for kind in ["synced", "unsynced", "static"]:
		for by in SHIFTS:
			for in_frame in [false, true]:
				var deck = add_deck(kind)
				var riders = [add_fighter(), add_fighter(Vector3.BACK * 3)]
				await ticks(3)
				var path = {at = deck.position}
				every_tick(_drive.bind(deck, path))
				await ticks(10)
				var starts = riders.map(func(it): return it.position - deck.position)
				var states = riders.map(record_states)
				riders[1].request(&"jump")
				await ticks(10)
				await _moment(in_frame)
				path.at += by
				deck.position = path.at
				for rider in riders:
					rider.position += by
				await ticks(80)
				var label = "%s by %s, in a frame %s" % [kind, by, in_frame]
				for index in 2:
					check_near(riders[index].position - deck.position, starts[index], 0.03, label)
				check_eq(states, [[], [JUMP, FALL, IDLE]], label)
				clear()


func test_the_child_of_a_platform_is_carried_once():
	for kind in ["synced", "unsynced", "static"]:
		for properties in [{}, {detail_distance = 1.0}]:
			var deck = add_deck(kind)
			var spots = [Vector3(0, 0.5, 0), Vector3(4, 0.5, 0)]
			var riders = spots.map(func(at): return add_fighter(at + deck.position, properties))
			for rider in riders:
				rider.reparent(deck)
			await ticks(12)
			var step = Transform3D(Basis(Vector3.UP, 0.02), Vector3(0.2, 0.05, 0))
			every_tick(func(): deck.transform *= step)
			var states = riders.map(record_states)
			await ticks(30)
			riders[1].request(&"jump")
			await ticks(90)
			for index in 2:
				check_near(riders[index].position, spots[index], 0.03, kind + str(properties))
				check_near(riders[index].rotation.y, 0.0, 0.03, kind + str(properties))
			check_eq(states, [[], [JUMP, FALL, IDLE]], kind)
			clear()


func test_a_teleport_off_a_deck_is_exact():
	add_block(Vector3(90, -1, -9), Vector3(110, 0, 9))
	var deck = add_deck()
	var rider = add_fighter()
	await ticks(3)
	every_tick(func(): deck.position.z += 0.3)
	await ticks(5)
	var states = record_states(rider)
	rider.position = Vector3.RIGHT * 100
	for tick in 5:
		await ticks(1)
		check_near(rider.position, Vector3.RIGHT * 100, 0.005)
	check_eq(states, [])


func test_a_teleport_in_the_tick_of_a_shift_is_exact():
	var ground = add_ground()
	var fighter = add_fighter()
	await ticks(3)
	await _moment(false)
	ground.position.x += 10
	fighter.position.x = 25
	await ticks(5)
	check_near(fighter.position, Vector3.RIGHT * 25, 0.005)


func _drive(deck, path):
	path.at += Vector3.RIGHT * 0.2
	deck.position = path.at


func _moment(in_frame):
	await (get_tree().process_frame if in_frame else get_tree().physics_frame)


func _story_on_ground(by, in_frame, by_root):
	add_ground()
	add_block(Vector3(3, 0, 2), Vector3(4, 3, 4))
	var settings = [
		{},
		{move_intent = Vector3.RIGHT},
		{move_intent = Vector3.LEFT},
		{move_intent = Vector3.RIGHT, detail_distance = 1.0},
		{detail_distance = 1.0},
	]
	var all = []
	for properties in settings:
		all.append(add_fighter(Vector3.BACK * 3 * all.size(), properties))
	var states = all.map(record_states)
	await ticks(15)
	all[2].request(&"jump")
	await ticks(10)
	var end = Engine.get_physics_frames() + 70
	await _moment(in_frame)
	for node in [self] if by_root else get_children():
		node.position += by
	await until(func(): return Engine.get_physics_frames() >= end)
	var story = range(all.size()).map(func(i): return [all[i].global_position - by, states[i]])
	clear()
	position = Vector3.ZERO
	return story
