extends Node3D
## The ready-made enemy has to walk up to the ready-made player, and hurt it.

const SECONDS = 20.0


func _ready() -> void:
	get_tree().create_timer(SECONDS).timeout.connect(get_tree().quit.bind(1))
	var vitals: CombatVitals = $Player/Vitals
	var hit: CombatHit = await vitals.hit_taken
	if hit.attacker == $Enemy and vitals.health < vitals.max_health:
		print("The package works")
	# Godot reports a sound that the exit cuts off as leaked.
	for voice in get_tree().root.find_children("*", "AudioStreamPlayer3D", true, false):
		voice.stop()
	get_tree().paused = true
	await get_tree().process_frame
	OS.delay_msec(400)
	get_tree().quit()
