extends "work.gd"
## What a tick takes longer when a fighter spawns, or does something for the first time.

const TRIES = 40


func run(_size, rounds):
	for attempt in TRIES * rounds:
		await _fighter()
		await _enemies()
		await _model()


func _fighter():
	var idle = await _idle()
	var start = Time.get_ticks_usec()
	var body = _without_brain()
	add_child(body)
	await time_ticks(1)
	report.call("spawn", (Time.get_ticks_usec() - start) / 1000.0 - idle)
	idle = await _idle()
	body.request("light")
	report.call("first swing", await _worst(40) - idle)
	# Its paths go with it, so the next fighter's swing is a first again.
	body.free()


## A brain that sees a target measures its moves. The second one finds their paths sampled.
func _enemies():
	var army = Node3D.new()
	add_child(army)
	var target = _without_brain()
	army.add_child(target)
	for row in ["first enemy", "next enemy"]:
		var body = fighter(2)
		var brain = body.get_child(-1)
		brain.enabled = false
		body.position = Vector3(army.get_child_count() * 2.0, 0, 10)
		army.add_child(body)
		var idle = await _idle()
		brain.enabled = true
		report.call(row, await _worst(30) - idle)
		assert(brain.target == target)
	army.free()


func _model():
	var start = Time.get_ticks_usec()
	var body = Node3D.new()
	add_knight(body)
	body.find_child("AnimationPlayer", true, false).autoplay = "idle"
	add_child(body)
	await time_ticks(2)
	report.call("spawn of the model alone", (Time.get_ticks_usec() - start) / 1000.0)
	body.free()


func _without_brain():
	var body = fighter(1)
	body.get_child(-1).free()
	return body


func _idle():
	await time_ticks(5)
	return await time_ticks(5)


func _worst(ticks):
	var worst = 0.0
	for tick in ticks:
		worst = maxf(worst, await time_ticks(1))
	return worst
