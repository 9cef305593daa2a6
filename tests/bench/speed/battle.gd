extends "work.gd"
## Two armies of the ready enemy, mixed so that everyone fights, against the same rigs merely
## running about. A camera stands among them.

const Walker = preload("walker.gd")
const SPACING = 2.5
const SETTLING_TICKS = 60
const TICKS = 120

var contenders = ["baseline", "kit"]


func run(size, rounds):
	var camera = Camera3D.new()
	add_child(camera)
	camera.look_at_from_position(Vector3(0, 3, 5), Vector3.UP)
	var hits = count_hits()
	for turn in _rounds(size, rounds):
		for contender in contenders:
			var memory = _resident_bytes()
			var army = Node3D.new()
			add_child(army)
			for index in size:
				var body = _member(contender, index, size)
				body.position = spot(index, size, SPACING)
				army.add_child(body)
			await time_ticks(SETTLING_TICKS)
			hits[0] = 0
			report.call(contender + " round", await time_round(contender, TICKS))
			report.call(contender + " hits", hits[0] / float(size))
			# Later armies reuse the memory of the first two.
			if turn == 0:
				report.call(contender + " memory", (_resident_bytes() - memory) / 1024.0 / size)
			if turn == 0 and contender == "baseline":
				remove_child(army)
				tree_exiting.connect(army.free)
			else:
				army.free()
	for contender in contenders:
		report.call(contender, best_round(contender))


func _rounds(size, rounds):
	return rounds_for(size, rounds)


func _member(contender, index, _size):
	return _walker(Walker) if contender == "baseline" else enemy(1 + index % 2)


func _walker(kind):
	var body = solid(kind.new(), capsule(0.4, 1.8), Vector3.UP * 0.9)
	add_knight(body)
	body.find_child("AnimationPlayer", true, false).autoplay = "run"
	return body


## Godot's own count leaves out what the extension allocates. It is 0 except on Linux.
func _resident_bytes():
	var file = FileAccess.open("/proc/self/statm", FileAccess.READ)
	return 0 if file == null else int(file.get_line().split(" ")[1]) * 4096
