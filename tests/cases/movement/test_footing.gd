extends FighterCase
## Attacks stop at a drop, grabs stop at walls, and nothing leaves a fighter hanging.

const TOP = 3.0


func test_an_attack_stops_at_a_drop():
	await _begin_on_a_table()
	for shape in [Build.capsule(0.3, 1.8), Build.box(Vector3(0.6, 1.8, 0.6))]:
		body.find_children("", "CollisionShape3D", false, false)[0].shape = shape
		for distance in [2.0, 12.0]:
			body.position = Vector3.UP * TOP
			first_move().travel_distance = distance
			tap()
			await ticks(100)
			check_near(body.position.y, TOP, 0.005)
			check(body.position.z < -0.3 and body.position.z >= -1.0, str(body.position))


func test_a_lunge_across_a_gap_and_a_running_attack_stop_too():
	await _begin_on_a_table()
	first_move().lunge_distance = 5.0
	body.aim_target = add(Build.with(Node3D.new(), {position = Vector3(0, TOP, -6)}))
	tap()
	await ticks(80)
	check_near(body.position, Vector3(0, TOP, -0.9), 0.15)
	body.aim_target = null
	body.position.z = -0.9
	body.velocity.z = -6.0
	tap()
	await ticks(80)
	check_near(body.position.y, TOP, 0.005)


func test_root_motion_stops_at_a_drop_even_in_a_leap():
	for height in [0.0, 1.5]:
		var made = make_fighter()
		made.root.add_child(Build.with(Node3D.new(), {name = "Hips"}))
		var keys = {0.0: Vector3.ZERO, 0.3: Vector3(0, height, -1.5), 0.6: Vector3.FORWARD * 3}
		Tracks.move(made.attack_clip(), "Hips", keys)
		made.player.root_motion_track = "Hips"
		add_scenery(Vector3(2, 1, 2), Vector3.UP * (TOP - 0.5))
		await begin({position = Vector3.UP * TOP, use_root_motion = true}, made)
		tap()
		await ticks(100)
		check_near(body.position, Vector3(0, TOP, -0.95), 0.06, str(height))
		await start_over()


func test_an_attack_travels_down_steps_and_slopes_and_over_cracks():
	await _begin_on_a_table()
	first_move().travel_distance = 3.0
	for kind in ["steps", "slope", "crack"]:
		var parts = []
		if kind == "steps":
			for step in range(1, 9):
				var at = Vector3(0, TOP - 0.5 - 0.2 * step, -0.85 - 0.3 * step)
				parts.append(add_scenery(Vector3(2, 1, 0.3), at))
		elif kind == "slope":
			var tilt = Basis(Vector3.RIGHT, -0.6)
			var at = Vector3(0, TOP, -1) + tilt * Vector3(0, -0.5, -2)
			parts.append(Build.with(add_scenery(Vector3(2, 1, 4), at), {basis = tilt}))
		else:
			parts.append(add_scenery(Vector3(2, 1, 4), Vector3(0, TOP - 0.5, -3.2)))
		body.position = Vector3.UP * TOP
		await ticks(2)
		tap()
		await ticks(80)
		check_near(body.position.z, -3.0, 0.1, kind)
		check(body.position.y > 1.0, kind)
		parts.map(func(part): part.free())


func test_hit_stop_in_the_air_keeps_pace_with_a_deck():
	await begin()
	var deck = Build.solid(AnimatableBody3D.new(), Build.box(Vector3(9, 1, 9)), Vector3.UP * TOP)
	add(deck)
	body.position.y = TOP + 0.5
	await ticks(3)
	var drive = func(): deck.position.x += 0.3
	get_tree().physics_frame.connect(drive)
	await ticks(5)
	tap(&"jump")
	await ticks(10)
	var height = body.position.y
	strike({hit_stop_time = 0.2, knockback = 0})
	await ticks(6)
	check_near(body.position.y, height, 0.001, "it is stopped")
	await ticks(100)
	get_tree().physics_frame.disconnect(drive)
	check_near(deck.to_local(body.position), Vector3.UP * 0.5, 0.02)


func test_a_knock_in_an_attack_and_a_dodge_still_go_over():
	await _begin_on_a_table()
	first_move().travel_distance = 1.0
	for act in [func(): body.knock(Vector3.FORWARD * 14), tap.bind(&"dodge")]:
		body.position = Vector3.UP * TOP
		if act.get_bound_arguments().is_empty():
			tap()
		await ticks(2)
		act.call()
		await ticks(120)
		check_near(body.position.y, 0.0, 0.005)


func test_a_capsule_slips_off_its_rim_but_not_off_a_stair():
	await _begin_on_a_table()
	for detail in [0.0, 1.0]:
		body.detail_distance = detail
		for stair in [false, true]:
			var step = add_scenery(Vector3(2, 1, 1), Vector3(0, TOP - 0.75, -1.5 if stair else -9))
			body.position = Vector3.UP * TOP
			await ticks(10)
			for nudge in 25:
				body.move(Vector3.FORWARD * 0.05)
			var start = body.position
			check(body.is_on_floor() and start.y < TOP - 0.1, str(start))
			await ticks(90)
			check_near(body.position.y, start.y if stair else 0.0, 0.005)
			step.free()


func test_whatever_it_is_doing_it_falls_when_its_floor_goes():
	await begin()
	var anchor = add(Build.with(Node3D.new(), {position = Vector3.UP * TOP}))
	var acts = {
		idle = func(): pass,
		attack = tap,
		guard = body.request.bind(&"guard"),
		stagger = strike,
		performance = body.perform.bind(&"fall", false, false, 0.1),
		own_anchor = body.perform_at.bind(rig.weapon, &"fall", false, false, 0.1),
		death = strike.bind({damage = 999}),
	}
	for detail in [0.0, 1.0]:
		body.detail_distance = detail
		for act in acts:
			var table = add_scenery(Vector3(2, 1, 2), Vector3.UP * (TOP - 0.5))
			body.position = Vector3.UP * TOP
			await ticks(10)
			acts[act].call()
			await ticks(3)
			if detail > 0.0:
				table.get_child(0).disabled = true
			else:
				table.collision_layer = 0
			await ticks(70)
			check_near(body.position.y, 0.0, 0.005, "%s at detail %s" % [act, detail])
			table.free()
			body.release(&"guard")
			body.cancel()
			vitals.revive()
	await ticks(3)
	body.perform_at(anchor, &"fall", false, false, 0.1)
	await ticks(5)
	check_near(body.position.y, TOP, 0.005)
	anchor.free()
	await ticks(60)
	check_near(body.position.y, 0.0, 0.005, "a freed anchor")


func test_an_anchor_takes_it_only_as_far_as_the_scenery_allows():
	await begin()
	add_scenery(Vector3(9, 9, 0.1), Vector3(0, 0, -1.05))
	add_scenery(Vector3(2, 0.1, 2), Vector3(0, 2.55, 0))
	add_scenery(Vector3(2, 0.25, 2), Vector3(3, 0.125, 0))
	var anchor = add(Node3D.new())
	var cases = {
		Vector3(0.5, 0, -3): Vector3(0.5, 0, -0.7),
		Vector3(0, -2, 0.5): Vector3(0, 0, 0.5),
		Vector3(0, 4, 0): Vector3(0, 0.7, 0),
		Vector3(3, 0.25, 0): Vector3(3, 0.25, 0),
	}
	for place in cases:
		body.position = Vector3.ZERO
		anchor.position = place
		body.perform_at(anchor, &"fall")
		await ticks(5)
		check_near(body.position, cases[place], 0.01, str(place))
		body.cancel()
		await ticks(40)


func test_a_victim_keeps_up_with_a_grabber_who_walks():
	await begin()
	var foe = add_foe().root
	var grip = Build.with(Node3D.new(), {position = Vector3(0, 0.5, -1)})
	foe.add_child(grip)
	foe.move_intent = Vector3.RIGHT
	body.perform_at(grip, &"fall")
	await ticks(30)
	check_near(body.position, grip.global_position, 0.001)
	check_near(body.get_facing(), foe.get_facing(), 0.001)


func _begin_on_a_table():
	add_scenery(Vector3(2, 1, 2), Vector3.UP * (TOP - 0.5))
	await begin({position = Vector3.UP * TOP})
