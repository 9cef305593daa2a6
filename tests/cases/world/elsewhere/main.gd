extends SceneTree
## Runs one part of a test in a process of its own, and prints its story.
## The arguments are a level, one of the methods below, a file, and a number of nodes to make first.

const Setup = preload("res://harness/setup.gd")
const Skirmish = preload("skirmish.gd")
const ARENA = "res://demo/arena/arena.tscn"
const TICK = 1.0 / 60.0
const TICKS = 480

var _level
var _world
var _story = []
var _recorder = CombatRecorder.new()


func _initialize():
	var arguments = OS.get_cmdline_user_args()
	await Setup.prepare(self)
	# No instance id is the same as in the other process.
	for index in int(arguments[3]):
		root.add_child(Build.with(Node3D.new(), {name = "Spare%d" % index}))
	_level = load(ARENA).instantiate() if arguments[0] == "arena" else Skirmish.new()
	root.add_child(Build.with(_level, {}, [_recorder]))
	_world = CombatWorld.of(_level)
	await _wait(5)
	while arguments[0] == "arena" and not _has_navigation():
		await physics_frame
	_world.hit_resolved.connect(_note)
	await call(arguments[1], arguments[2])
	print("\n".join(_story.map(func(line): return "@" + line)))
	_level.free()
	quit()


func _finalize():
	Setup.let_sounds_end()


## Its snapshot holds a spawned enemy, which the other process has yet to make.
func save(path):
	_world.auto_step = false
	await _step(120)
	FileAccess.open(path, FileAccess.WRITE).store_buffer(_world.save_snapshot())
	_story = ["%d spawned" % _level.spawner.get_enemies().size()]
	await _step(TICKS)
	_note_state()


func restore(path):
	_world.auto_step = false
	if _world.restore_snapshot(FileAccess.get_file_as_bytes(path)):
		_story = ["%d spawned" % _level.spawner.get_enemies().size()]
		await _step(TICKS)
		_note_state()


func record(path):
	var player = _level.get_node("Player")
	_recorder.record()
	for tick in TICKS:
		var bodies = _level.find_children("", "CombatCharacterBody", true, false)
		bodies = bodies.filter(func(it): return it != player and it.action != it.ACTION_DEAD)
		if bodies and tick % 20 == 0:
			player.aim_target = bodies[0]
			var way = bodies[0].global_position - player.global_position
			player.move_intent = way.limit_length()
			if way.length() < 3.0:
				player.request(&"light")
				player.release(&"light")
		await physics_frame
	FileAccess.open(path, FileAccess.WRITE).store_buffer(_recorder.stop())


func play(path):
	if _recorder.play(FileAccess.get_file_as_bytes(path)):
		await _recorder.finished
		await process_frame


## The engine builds its map on another thread.
func _has_navigation():
	var map = root.world_3d.navigation_map
	return (
		NavigationServer3D.map_get_iteration_id(map) > 0
		and NavigationServer3D.map_get_closest_point_owner(map, Vector3.ZERO).is_valid()
	)


func _wait(ticks):
	for tick in ticks:
		await physics_frame


func _step(ticks):
	for tick in ticks:
		await physics_frame
		_world.step(TICK)


func _note(hit):
	var exact = var_to_bytes([hit.time, hit.position, hit.damage]).hex_encode()
	var names = [hit.attacker, hit.target].map(func(it): return it.scene_file_path.get_file())
	_story.append(
		"%.2f %s %s %d %.1f|%s" % [hit.time, names[0], names[1], hit.outcome, hit.damage, exact]
	)


func _note_state():
	_story.append(_world.save_snapshot().hex_encode().md5_text())
