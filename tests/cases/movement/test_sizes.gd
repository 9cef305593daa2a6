extends MovementCase
## One step, met by every shape in several widths, at several speeds and tick rates.


## Walkers 2 m tall, with their origins in their middles.
func add_all_sizes():
	var walkers = []
	for radius in [0.25, 0.3, 0.5]:
		for speed in [0.1, 1.0, 6.0]:
			var cube = Build.box(Vector3(radius, 1, radius) * 2)
			for shape in [Build.capsule(radius, 2), Build.cylinder(radius, 2), cube]:
				var at = Vector3(-radius - 0.05 - speed * 0.2, 1, walkers.size() * 2 - 30)
				var walker = Build.solid(CombatCharacterBody.new(), shape, at)
				var label = "%s %s wide" % [shape.get_class(), radius * 2]
				add_child(Build.with(walker, {name = label, run_speed = speed}), true)
				walkers.append(walker)
	return walkers


func check_step(height, hertz):
	set_tick_rate(hertz)
	add_block(Vector3(-99, -1, -99), Vector3(99, 0, 99))
	add_block(Vector3(0, 0, -99), Vector3(99, height, 99))
	var walkers = add_all_sizes()
	for walker in walkers:
		walker.move_intent = Vector3.RIGHT
		walker.face(Vector3.RIGHT)
	var states = walkers.map(record_states)
	await check_walk(walkers, hertz * 8, 1.0 + (height if height <= 0.3 else 0.0))
	for walker in walkers:
		walker.move_intent = Vector3.LEFT
		walker.face(Vector3.LEFT)
	await ticks(hertz * 9)
	for index in walkers.size():
		var label = "%s at %s m/s" % [walkers[index].name, walkers[index].run_speed]
		check_near(walkers[index].position.y, 1.0, 0.01, label)
		check_eq(states[index], [RUN], label)


func test_a_low_step_is_walked_up_and_down_at_20_hz():
	await check_step(0.25, 20)


func test_a_low_step_is_walked_up_and_down_at_60_hz():
	await check_step(0.25, 60)


func test_a_low_step_is_walked_up_and_down_at_120_hz():
	await check_step(0.25, 120)


func test_a_high_step_is_refused_at_20_hz():
	await check_step(0.35, 20)


func test_a_high_step_is_refused_at_120_hz():
	await check_step(0.35, 120)
