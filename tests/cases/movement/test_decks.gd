extends MovementCase
## Jumps and steps on floors that move. What counts is the motion relative to the floor.

const VARIANTS = ["fps144"]
const KINDS = ["synced", "unsynced", "static"]


func test_a_jump_comes_down_on_its_spot_and_stays_there():
	for kind in KINDS:
		for velocity in [Vector3(20, 0, 0), Vector3(0, 8, 0), Vector3(-6, -8, 3)]:
			var deck = add_deck(kind)
			var rider = add_fighter()
			await _set_off([deck], velocity)
			var start = deck.to_local(rider.position)
			var states = record_states(rider)
			rider.request(&"jump")
			await ticks(100)
			var label = "%s at %s" % [kind, velocity]
			check_near(deck.to_local(rider.position), start, 0.02, label)
			check_eq(states, [JUMP, FALL, IDLE], label)
			check_near(rider.get_landing_speed(), 4.85, 0.2, label)
			clear()


func test_a_deck_that_is_moved_in_drawn_frames_is_as_good():
	for kind in KINDS:
		for wait in [30, 31, 32]:
			var deck = add_deck(kind)
			var rider = add_fighter()
			await ticks(3)
			deck.create_tween().tween_property(deck, "position:x", 200.0, 10.0)
			await ticks(wait)
			var start = deck.to_local(rider.position)
			rider.request(&"jump")
			await ticks(100)
			check_near(deck.to_local(rider.position), start, 0.2, kind)
			clear()


func test_running_jumps_go_as_far_as_on_still_ground():
	for direction in [Vector3.RIGHT, Vector3.LEFT, Vector3.BACK]:
		var ends = []
		for speed in [0.0, 20.0]:
			var deck = add_deck()
			var rider = add_fighter()
			await _set_off([deck], Vector3.RIGHT * speed)
			var start = deck.to_local(rider.position)
			rider.move_intent = direction
			for press in 110:
				rider.request(&"jump")
				await ticks(1)
			rider.move_intent = Vector3.ZERO
			await ticks(90)
			ends.append(deck.to_local(rider.position) - start)
			clear()
		check(ends[0].length() > 6.0)
		check_near(ends[1], ends[0], 0.1, str(direction))


func test_a_jump_against_the_wall_of_a_carriage_does_not_fling_it():
	for side in [-1.0, 1.0]:
		var deck = add_deck()
		deck.add_child(Build.collision(Build.box(Vector3(0.2, 8, 8)), Vector3(side, 4, 0)))
		var rider = add_fighter()
		await _set_off([deck], Vector3.RIGHT * 20)
		rider.move_intent = Vector3.RIGHT * side
		await ticks(10)
		rider.request(&"jump")
		await ticks(40)
		rider.move_intent = Vector3.ZERO
		await ticks(50)
		check_near(deck.to_local(rider.position).x, side * 0.5, 0.02)
		clear()


func test_it_walks_and_jumps_from_one_carriage_to_the_next():
	for kind in KINDS:
		for gap in [0.0, 1.5]:
			var decks = [
				add_deck(kind, Vector3(-20, 0, 0)), add_deck(kind, Vector3(20 + gap, 0, 0))
			]
			var rider = add_fighter(Vector3.LEFT * 2)
			await _set_off(decks, Vector3.BACK * 20)
			var start = decks[0].to_local(rider.position)
			rider.move_intent = Vector3.RIGHT
			await ticks(20)
			if gap > 0.0:
				rider.request(&"jump")
			await ticks(80)
			var end = decks[0].to_local(rider.position)
			check_near(end, start + Vector3.RIGHT * 7.3, 0.1, "%s over %s m" % [kind, gap])
			clear()


func test_a_jump_on_a_belt_or_a_turntable_ends_in_no_skid():
	for turns in [false, true]:
		var deck = add_deck("synced" if turns else "static")
		var rider = add_fighter(Vector3.BACK * 4)
		deck.constant_linear_velocity = Vector3.ZERO if turns else Vector3.RIGHT * 8
		await ticks(3)
		if turns:
			every_tick(func(): deck.rotate_y(2.0 / 60))
		await ticks(10)
		rider.request(&"jump")
		await rider.landed
		await ticks(2)
		check_near(rider.velocity, Vector3.ZERO, 0.05, "turntable" if turns else "belt")
		clear()


func test_a_jump_from_a_train_to_the_ground_keeps_its_momentum():
	add_block(Vector3(-90, -2, 20), Vector3(190, -1, 60))
	var deck = add_deck()
	var rider = add_fighter(Vector3.BACK * 19, {move_intent = Vector3.ZERO})
	await _set_off([deck], Vector3.RIGHT * 20)
	rider.velocity = Vector3(0, 4, 4)
	await rider.landed
	var landing = rider.position.x
	await ticks(60)
	check_near(rider.position.x - landing, 3.4, 0.4)


func test_a_far_rider_keeps_its_place_in_every_tick():
	var deck = add_deck()
	var rider = add_fighter(Vector3.ZERO, {detail_distance = 1.0})
	await _set_off([deck], Vector3(20, 5, 0))
	check_eq(rider.detail_level, 2)
	for tick in 8:
		await ticks(1)
		check_near(deck.to_local(rider.position), Vector3.UP * 0.5, 0.01)
		check_near(rider.get_position_delta(), Vector3(20, 5, 0) / 60, 0.001)


func test_a_belt_carries_a_body_that_does_not_move_itself():
	add_ground().constant_linear_velocity = Vector3.RIGHT * 2
	var rider = add_fighter(Vector3.ZERO, {auto_move = false})
	await ticks(60)
	check_near(rider.position.x, 2.0, 0.07)
	check_eq(rider.locomotion, IDLE)


func _set_off(decks, velocity):
	await ticks(3)
	for deck in decks:
		every_tick(func(): deck.position += velocity / 60)
	await ticks(12)
