extends RefCounted
## Readies the engine for a run that has no frame rate to wait for.

## Jolt has 2,048 jobs, which is enough for this many steps of several worlds.
const TICKS_AHEAD := 8


static func prepare(tree: SceneTree) -> void:
	if OS.has_feature("jolt"):
		tree.physics_frame.connect(_wait_for_workers)
	await _verify(tree)


## Godot reports a sound that was cut off as leaked, unless it mixes again before it exits. A small
## buffer may be served several times from one mix, so this waits for two.
static func let_sounds_end() -> void:
	var since := AudioServer.get_time_since_last_mix()
	var mixes := 0
	for poll in 1000:
		OS.delay_msec(2)
		var now := AudioServer.get_time_since_last_mix()
		mixes += int(now < since)
		since = now
		if mixes == 2:
			break
	AudioServer.lock()
	AudioServer.unlock()


## On a busy machine the main thread does Jolt's jobs itself, but only a worker gives them back.
static func _wait_for_workers() -> void:
	if Engine.get_physics_frames() % TICKS_AHEAD == 0:
		var last_in_line := WorkerThreadPool.add_task(OS.get_process_id, true)
		WorkerThreadPool.wait_for_task_completion(last_in_line)


## Confirms that the engine really runs in the set-up that the feature tags ask for.
static func _verify(tree: SceneTree) -> void:
	var interpolated := OS.has_feature("interpolated")
	if tree.physics_interpolation != interpolated:
		push_error("Physics interpolation should be %s." % interpolated)
	var threaded := OS.has_feature("threaded")
	if ProjectSettings.get_setting_with_override("physics/3d/run_on_separate_thread") != threaded:
		push_error("Threaded physics should be %s." % threaded)
	await tree.physics_frame
	var space := tree.root.world_3d.direct_space_state.get_class()
	if space.begins_with("Jolt") != OS.has_feature("jolt"):
		push_error("The wrong physics engine is running: %s." % space)
