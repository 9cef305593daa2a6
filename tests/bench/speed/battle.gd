extends "work.gd"
## Two armies, mixed so that everyone fights, against the same rigs merely running about.

const Walker = preload("walker.gd")
const SPACING = 2.5
const DETAIL_DISTANCE = 6.0


func run(size, rounds):
	var camera = Camera3D.new()
	add_child(camera)
	camera.look_at_from_position(Vector3(0, 3, 5), Vector3.UP)
	var hits = [0]
	var count = func(_hit): hits[0] += 1
	CombatWorld.of(self).hit_resolved.connect(count)
	for turn in rounds:
		for contender in ["baseline", "full", "detail"]:
			var memory = _resident_bytes()
			var army = Node3D.new()
			add_child(army)
			for index in size:
				var body = _walker() if contender == "baseline" else fighter(1 + index % 2)
				body.position = spot(index, size, SPACING)
				if contender == "detail":
					body.detail_distance = DETAIL_DISTANCE
					body.detail_focus = body.position.is_equal_approx(_middle(size))
				army.add_child(body)
			await time_ticks(60)
			hits[0] = 0
			report.call(contender, await time_ticks(60))
			report.call(contender + " hits", hits[0] / float(size))
			# Later armies reuse the memory of this one.
			if turn == 0 and contender != "detail":
				report.call(contender + " memory", (_resident_bytes() - memory) / 1024.0 / size)
				army.process_mode = PROCESS_MODE_DISABLED
				remove_child(army)
				tree_exiting.connect(army.free)
			else:
				army.free()
	CombatWorld.of(self).hit_resolved.disconnect(count)


func _middle(size):
	var side = ceili(sqrt(size))
	return spot((side + 1) * (side >> 1), size, SPACING)


func _walker():
	var body = solid(Walker.new(), capsule(0.4, 1.8), Vector3.UP * 0.9)
	add_knight(body)
	body.find_child("AnimationPlayer", true, false).autoplay = "run"
	return body


## Godot's own count leaves out what the extension allocates. It is 0 except on Linux.
func _resident_bytes():
	var file = FileAccess.open("/proc/self/statm", FileAccess.READ)
	return 0 if file == null else int(file.get_line().split(" ")[1]) * 4096
