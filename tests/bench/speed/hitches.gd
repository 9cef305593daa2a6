extends "work.gd"
## What a tick takes longer when a fighter spawns, or first swings a clip that nobody has swung.

const TRIES = 15


func run(_size, _rounds):
	for attempt in TRIES:
		await time_ticks(3)
		var idle = await time_ticks(5)
		var start = Time.get_ticks_usec()
		var body = fighter(1)
		body.get_child(-1).free()
		add_child(body)
		await time_ticks(1)
		report.call("spawn", (Time.get_ticks_usec() - start) / 1000.0 - idle)
		await time_ticks(5)
		idle = await time_ticks(5)
		body.request("light")
		var worst = 0.0
		for tick in 40:
			worst = maxf(worst, await time_ticks(1))
		report.call("first swing", worst - idle)
		# Its paths go with it, so the next fighter's swing is a first again.
		body.free()
		start = Time.get_ticks_usec()
		body = Node3D.new()
		add_knight(body)
		body.find_child("AnimationPlayer", true, false).autoplay = "idle"
		add_child(body)
		await time_ticks(2)
		report.call("spawn of the model alone", (Time.get_ticks_usec() - start) / 1000.0)
		body.free()
