extends "work.gd"
## Saving and restoring a fight, against one step of it by hand.

const TICKS = 240


func run(size, rounds):
	var world = CombatWorld.of(self)
	world.auto_step = false
	for index in size:
		var body = enemy(1 + index % 2)
		body.position = spot(index, size, 2.5)
		add_child(body)
	var hits = count_hits()
	await _roll_back(world)
	for turn in rounds:
		hits[0] = 0
		var totals = await _roll_back(world)
		for row in totals:
			report.call(row, totals[row] / TICKS)
		report.call("hits", hits[0] / float(size))


## Each step is made, taken back and made again. Only the first, which shows its effects, is timed.
func _roll_back(world):
	var totals = {snapshot = 0.0, step = 0.0}
	var delta = 1.0 / Engine.physics_ticks_per_second
	for tick in TICKS:
		await get_tree().physics_frame
		var start = Time.get_ticks_usec()
		var bytes = world.save_snapshot()
		totals.snapshot += milliseconds_since(start)
		start = Time.get_ticks_usec()
		world.step(delta)
		totals.step += milliseconds_since(start)
		start = Time.get_ticks_usec()
		world.restore_snapshot(bytes)
		totals.snapshot += milliseconds_since(start)
		world.step(delta)
	return totals
