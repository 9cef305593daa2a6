class_name Sounds
## Finds the kit's sounds.


## The players near `node` that have the stream with this instance id.
static func voices(node, stream_id):
	var stage = node.get_viewport().get_node_or_null("CombatEffects")
	var plays = func(it):
		return it is AudioStreamPlayer3D and it.stream and it.stream.get_instance_id() == stream_id
	return stage.get_children().filter(plays) if stage else []


static func silence(seconds, looping = false):
	var samples = PackedByteArray()
	samples.resize(int(44100 * seconds))
	var mode = AudioStreamWAV.LOOP_FORWARD if looping else AudioStreamWAV.LOOP_DISABLED
	return Build.with(
		AudioStreamWAV.new(), {data = samples, loop_mode = mode, loop_end = samples.size()}
	)
