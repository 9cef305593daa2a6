extends RefCounted
## Waits for combat steps.


## Returns after [param count] whole steps, still inside the last one's physics tick.
static func ticks(count: int) -> void:
	var tree: SceneTree = Engine.get_main_loop()
	for i in count:
		await tree.physics_frame
	if count > 0:
		# Physics timers fire just after the tick's deferred calls, of which the step is one.
		await tree.create_timer(0.0, true, true, true).timeout
		# A step that traces ends after the tweens, which come next.
		if not tree.get_processed_tweens().is_empty():
			var last := tree.create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
			await last.set_pause_mode(Tween.TWEEN_PAUSE_PROCESS).tween_interval(0.0).finished
