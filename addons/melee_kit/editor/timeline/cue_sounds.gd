@tool
extends Node
## Plays the sounds of the cues that the playhead passes.

const Take := preload("take.gd")


## [param to] may lie past the clip's end, when the playhead wraps round.
func play_between(take: Take, from: float, to: float) -> void:
	for cue: CombatCue in take.cues:
		var time := cue.time if cue.time >= from else cue.time + take.length
		if cue.sound != null and cue.time <= take.length and time < to:
			_voice_of(cue).play()


func stop() -> void:
	for voice: Node in get_children():
		voice.free()


## A cue has one voice, or a looping sound would pile up with each lap.
func _voice_of(cue: CombatCue) -> AudioStreamPlayer:
	var voice_name := str(cue.get_instance_id())
	var voice: AudioStreamPlayer = get_node_or_null(voice_name)
	if voice == null:
		voice = AudioStreamPlayer.new()
		voice.name = voice_name
		add_child(voice)
	voice.stream = cue.sound
	return voice
