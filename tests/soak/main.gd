extends SceneTree
## Plays the soak. Its arguments are a seed, the rounds, their seconds, and a fault to commit.
## It only reports what happens: cargo xtask judges the log.

const Clock = preload("res://harness/clock.gd")
const Setup = preload("res://harness/setup.gd")
const Drill = preload("drill.gd")
const Faults = preload("faults.gd")
const Field = preload("field.gd")
const Mischief = preload("mischief.gd")
const Watch = preload("watch.gd")

## The chance, in each tick, of an event in each world, and of one that concerns the whole game.
const EVENT_CHANCE = 0.2
const UPSET_CHANCE = 0.01
## The chance that a hit's handler causes an event.
const HANDLER_CHANCE = 0.2
## Ticks for sparks, trails and freed nodes to go.
const SETTLE_TICKS = 45
const MIXER_MSEC = 250
const TICK_RATE = 30

## Lasts the whole run, in a world of its own. The other field is the current scene.
var _lasting = Field.new()
var _level = PackedScene.new()
var _watch = Watch.new()
var _hits = [0, 0]
## Ticks until a pause or an odd time scale is over.
var _upset = 0


func _initialize():
	var arguments = OS.get_cmdline_user_args()
	seed(int(arguments[0]))
	await Setup.prepare(self)
	await _calm()
	_build()
	await _fill_pools()
	var faults = Faults.new(arguments[3] if arguments.size() > 3 else "", _lasting)
	for index in int(arguments[1]):
		await _change_scene()
		await _abuse(float(arguments[2]))
		faults.commit()
		await _drill()
		await _measure()
	_watch = null
	quit()


func _finalize():
	Setup.let_sounds_end()


func _build():
	var template = Node3D.new()
	template.set_script(Field)
	_level.pack(template)
	template.free()
	_lasting.has_veterans = true
	root.add_child(Build.with(SubViewport.new(), {own_world_3d = true}, [_lasting]))
	CombatWorld.of(root).hit_resolved.connect(_on_hit.bind(0))
	CombatWorld.of(_lasting).hit_resolved.connect(_on_hit.bind(1))


## Sparks and voices are kept for reuse. Pools that filled by chance would look like a slow leak.
func _fill_pools():
	for parent in [root, _lasting]:
		await _fill_pools_of(parent)


func _fill_pools_of(parent):
	var feedback = CombatFeedback.new()
	parent.add_child(feedback)
	# Each of the six cues, twice in a frame, for more sparks than a pool holds.
	for cue in 96:
		feedback.play(cue % 6, Vector3.ZERO)
		if cue % 12 == 11:
			await process_frame
	feedback.free()


func _fields():
	return [current_scene, _lasting] if current_scene else [_lasting]


func _drill():
	await Drill.run(_fields(), _watch)


func _change_scene():
	change_scene_to_packed(_level)
	await scene_changed
	_lasting.snapshot = PackedByteArray()


func _abuse(seconds):
	var world = CombatWorld.of(_lasting)
	var end = world.time + seconds
	_lasting.populate()
	while world.time < end:
		# Scripts act from both of a game's callbacks.
		await (physics_frame if randf() < 0.5 else process_frame)
		for field in _fields():
			Mischief.mash(field)
			if randf() < EVENT_CHANCE:
				Mischief.cause(field, _fields().pick_random(), false)
			_watch.look(field)
		_upset -= 1
		if _upset == 0:
			await _calm()
		if randf() < UPSET_CHANCE:
			await _upset_game()
	await _calm()


func _upset_game():
	_upset = randi_range(1, 30)
	match randi() % 8:
		0, 1:
			paused = true
		2, 3, 4:
			Engine.time_scale = [0.0, 0.05, 0.5, 2.0, 8.0].pick_random()
		5:
			Engine.physics_ticks_per_second = [15, 60, 120].pick_random()
		6:
			await _change_scene()
		7:
			_lasting.visit_another_world()


func _calm():
	# Godot Physics logs an error of its own if a pause that began between ticks ends within one.
	await process_frame
	paused = false
	Engine.time_scale = 1.0
	Engine.physics_ticks_per_second = TICK_RATE


func _on_hit(hit, index):
	_hits[index] += int(hit.damage_dealt > 0.0)
	var field = [current_scene, _lasting][index]
	if field and field.is_in_uproar and randf() < HANDLER_CHANCE:
		Mischief.cause(field, field, true, [hit.attacker, hit.target].pick_random())


func _clear():
	unload_current_scene()
	_lasting.clear()


func _measure():
	_clear()
	_watch.forget()
	await Clock.ticks(SETTLE_TICKS)
	await _silence()
	var sample = {
		seconds = snappedf(CombatWorld.of(_lasting).time, 0.1),
		hits = _hits,
		objects = Performance.get_monitor(Performance.OBJECT_COUNT),
		engine = OS.get_static_memory_usage(),
		resident = _resident_bytes(),
	}
	print("sample ", JSON.stringify(sample))


## Sounds play in real time, and each is an object until the mixer has let go of it.
func _silence():
	for player in root.find_children("", "AudioStreamPlayer3D", true, false):
		player.stop()
	OS.delay_msec(MIXER_MSEC)
	await Clock.ticks(2)


func _resident_bytes():
	var status = FileAccess.open("/proc/self/status", FileAccess.READ)
	while status and not status.eof_reached():
		var line = status.get_line()
		if line.begins_with("VmRSS:"):
			return line.to_int() * 1024
	return null
