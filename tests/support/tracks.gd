class_name Tracks
## Adds tracks to clips.


## Turns `path` evenly about the vertical axis. `bearings` maps seconds to degrees.
static func turn(clip, path, bearings, keys = Rig.Keys.ROTATION):
	match keys:
		Rig.Keys.ROTATION:
			var track = _add(clip, Animation.TYPE_ROTATION_3D, path)
			for time in bearings:
				var rotation = Quaternion(Vector3.UP, deg_to_rad(bearings[time]))
				clip.rotation_track_insert_key(track, time, rotation)
		Rig.Keys.VALUE:
			var track = _add(clip, Animation.TYPE_VALUE, path + ":rotation")
			for time in bearings:
				clip.track_insert_key(track, time, Vector3.UP * deg_to_rad(bearings[time]))
		Rig.Keys.BEZIER:
			var track = _add(clip, Animation.TYPE_BEZIER, path + ":rotation:y")
			for time in bearings:
				clip.bezier_track_insert_key(track, time, deg_to_rad(bearings[time]))


## Moves `path`. `positions` maps seconds to local positions.
static func move(clip, path, positions):
	var track = _add(clip, Animation.TYPE_POSITION_3D, path)
	for time in positions:
		clip.position_track_insert_key(track, time, positions[time])


static func _add(clip, type, path):
	var track = clip.add_track(type)
	clip.track_set_path(track, path)
	return track
