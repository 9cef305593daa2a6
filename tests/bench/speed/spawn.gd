extends "work.gd"
## What spawning the ready enemy adds to the ticks that follow, against its model alone.

const TRIES = 40
## Enough to take in what either puts off until its first tick is over.
const TICKS = 2


func run(_size, rounds):
	var makers = {enemy = enemy.bind(2), model = _model}
	# Neither is the first of its kind, nor the first thing in its world.
	for make in makers.values():
		var resident = make.call()
		resident.position.x = 5.0
		add_child(resident)
	for attempt in TRIES * rounds:
		for contender in makers:
			var idle = await time_idle_tick(5)
			var start = Time.get_ticks_usec()
			var made = makers[contender].call()
			add_child(made)
			await time_ticks(TICKS)
			report.call(contender, milliseconds_since(start) - idle * TICKS)
			made.free()


func _model():
	var knight = KNIGHT.instantiate()
	knight.get_node("AnimationPlayer").autoplay = "idle"
	return knight
