class_name Models
## Models with the habits and the gaps that real ones have.

const FIGURE = "res://addons/melee_kit/library/figure.glb"
const MANNEQUIN = "res://addons/melee_kit/library/mannequin.glb"
const MIXAMO_WORDS = {UpperArm = "Arm", LowerArm = "ForeArm", UpperLeg = "UpLeg", LowerLeg = "Leg"}
## Each bone's parent, where it starts, where its skin ends, and how thick that is.
const HANDLESS = {
	"Hips": ["", Vector3(0, 0.95, 0), Vector3(0, 1.15, 0), 0.3],
	"Chest": ["Hips", Vector3(0, 1.15, 0), Vector3(0, 1.5, 0), 0.32],
	"Head": ["Chest", Vector3(0, 1.55, 0), Vector3(0, 1.8, 0), 0.2],
	"UpperArm.#": ["Chest", Vector3(0.2, 1.45, 0), Vector3(0.47, 1.45, 0), 0.09],
	"LowerArm.#": ["UpperArm.#", Vector3(0.47, 1.45, 0), Vector3(0.88, 1.45, 0), 0.08],
	"UpperLeg.#": ["Hips", Vector3(0.1, 0.93, 0), Vector3(0.1, 0.5, 0.01), 0.14],
	"LowerLeg.#": ["UpperLeg.#", Vector3(0.1, 0.5, 0.01), Vector3(0.1, 0.08, 0), 0.11],
	"Foot.#": ["LowerLeg.#", Vector3(0.1, 0.05, 0), Vector3(0.1, 0.05, 0.2), 0.1],
}
const LIZARD = {
	"Body": ["", Vector3(0, 0.6, -0.5), Vector3(0, 0.6, 0.5), 0.6],
	"Neck": ["Body", Vector3(0, 0.7, 0.5), Vector3(0, 0.8, 0.8), 0.25],
	"Head": ["Neck", Vector3(0, 0.8, 0.8), Vector3(0, 0.8, 1.2), 0.3],
	"Tail": ["Body", Vector3(0, 0.6, -0.5), Vector3(0, 0.6, -1.9), 0.15],
	"FrontLeg.#": ["Body", Vector3(0.35, 0.5, 0.4), Vector3(0.35, 0, 0.41), 0.15],
	"BackLeg.#": ["Body", Vector3(0.35, 0.5, -0.4), Vector3(0.35, 0, -0.39), 0.15],
}


## Frees the node.
static func packed(node):
	for child in node.get_children():
		child.owner = node
	var scene = PackedScene.new()
	scene.pack(node)
	node.free()
	return scene


## The figure, some times as large.
static func figure(size):
	var inner = Build.with(load(FIGURE).instantiate(), {scale = Vector3.ONE * size})
	return packed(Build.with(Node3D.new(), {}, [inner]))


## The figure with some of the library's clips. `clips` has each, or its name there.
static func figure_with(clips):
	var model = _bare_mannequin()
	var own = {}
	for clip in clips:
		own[clip] = library_clip(clips[clip]) if clips[clip] is String else clips[clip]
	_add_player(model, own)
	return packed(model)


## A copy. With a `velocity`, its hips travel, as in Mixamo's files.
static func library_clip(clip_name, velocity = Vector3.ZERO):
	var mannequin = load(MANNEQUIN).instantiate()
	var clip = mannequin.get_node("AnimationPlayer").get_animation(clip_name).duplicate()
	var unit = mannequin.get_node("%GeneralSkeleton").motion_scale
	var hips = clip.find_track(^"%GeneralSkeleton:Hips", Animation.TYPE_POSITION_3D)
	clip.loop_mode = Animation.LOOP_NONE
	clip.position_track_insert_key(
		hips, clip.length, clip.position_track_interpolate(hips, clip.length)
	)
	for key in clip.track_get_key_count(hips):
		var way = velocity * clip.track_get_key_time(hips, key) / unit
		clip.track_set_key_value(hips, key, clip.track_get_key_value(hips, key) + way)
	mannequin.free()
	return clip


## Saves one clip on a skeleton with no mesh, with Mixamo's names and in centimetres.
static func save_like_mixamo(path, clip):
	var model = _bare_mannequin()
	var skeleton = model.get_node("%GeneralSkeleton")
	skeleton.get_children().map(func(mesh): mesh.free())
	for bone in skeleton.get_bone_count():
		skeleton.set_bone_name(bone, _mixamo_name(skeleton.get_bone_name(bone)))
		var rest = skeleton.get_bone_rest(bone)
		skeleton.set_bone_rest(bone, Transform3D(rest.basis, rest.origin * 100))
	skeleton.reset_bone_poses()
	for track in clip.get_track_count():
		var bone = _mixamo_name(clip.track_get_path(track).get_subname(0))
		clip.track_set_path(track, "%s:%s" % [model.get_path_to(skeleton), bone])
		if clip.track_get_type(track) == Animation.TYPE_POSITION_3D:
			for key in clip.track_get_key_count(track):
				var place = clip.track_get_key_value(track, key) * skeleton.motion_scale * 100
				clip.track_set_key_value(track, key, place)
	skeleton.motion_scale = 1.0
	_add_player(model, {mixamo_com = clip})
	var document = GLTFDocument.new()
	var state = GLTFState.new()
	document.append_from_scene(model, state)
	document.write_to_filesystem(state, path)
	model.free()


## A lizard that faces +Z. It bites, and turns round to strike with its tail.
static func lizard(bones = LIZARD):
	var bite = _clip({0.0: 0.0, 0.3: -0.2, 0.45: 0.6, 1.0: 0.0}, false)
	var whip = _clip({0.0: 0.0, 0.3: -0.4, 0.42: 1.5, 0.54: 3.1, 0.66: 4.6, 1.0: TAU}, true)
	var idle = _clip({0.0: 0.0, 0.5: 0.02, 1.0: 0.0}, false)
	return of_boxes(bones, {Attack = bite, Tail_Attack = whip, Idle = idle})


## A skinned model. A bone with a # in its name is on the left, and has a twin.
static func of_boxes(bones, clips = {}):
	var skeleton = Build.with(Skeleton3D.new(), {name = "Skeleton"})
	var surface = SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	for pattern in bones:
		for side in ["L", "R"] if "#" in pattern else ["L"]:
			var row = bones[pattern]
			var mirror = Vector3(1 if side == "L" else -1, 1, 1)
			var bone = skeleton.add_bone(pattern.replace("#", side))
			var parent = skeleton.find_bone(row[0].replace("#", side))
			var origin = skeleton.get_bone_global_rest(parent).origin if row[0] else Vector3.ZERO
			skeleton.set_bone_parent(bone, parent)
			skeleton.set_bone_rest(bone, Transform3D(Basis(), row[1] * mirror - origin))
			_add_box(surface, bone, row[1] * mirror, row[2] * mirror, row[3])
	skeleton.reset_bone_poses()
	surface.generate_normals()
	var mesh = Build.with(MeshInstance3D.new(), {mesh = surface.commit(), skeleton = ^".."})
	mesh.skin = skeleton.create_skin_from_rest_transforms()
	var model = Build.with(Node3D.new(), {}, [Build.with(skeleton, {}, [mesh])])
	mesh.owner = model
	if clips:
		_add_player(model, clips)
	return packed(model)


static func _bare_mannequin():
	var model = load(MANNEQUIN).instantiate()
	model.scene_file_path = ""
	model.get_node("AnimationPlayer").free()
	return model


static func _add_box(surface, bone, from, to, girth):
	var turn = Basis(Quaternion(Vector3.UP, from.direction_to(to)))
	var box = Build.with(BoxMesh.new(), {size = Vector3(girth, from.distance_to(to), girth)})
	for corner in box.get_faces():
		surface.set_bones([bone, 0, 0, 0])
		surface.set_weights([1.0, 0.0, 0.0, 0.0])
		surface.add_vertex(turn * corner + (from + to) / 2)


static func _add_player(model, clips):
	var library = AnimationLibrary.new()
	for clip in clips:
		library.add_animation(clip, clips[clip])
	var player = AnimationPlayer.new()
	player.add_animation_library("", library)
	model.add_child(player, true)
	player.owner = model


## The lizard's body goes ahead by metres, or turns by radians.
static func _clip(keys, turns):
	var clip = Animation.new()
	for kind in [Animation.TYPE_POSITION_3D, Animation.TYPE_ROTATION_3D]:
		clip.track_set_path(clip.add_track(kind), "Skeleton:Body")
	for time in keys:
		clip.position_track_insert_key(
			0, time, LIZARD.Body[1] + Vector3.BACK * (0.0 if turns else keys[time])
		)
		clip.rotation_track_insert_key(
			1, time, Quaternion(Vector3.UP, keys[time] if turns else 0.0)
		)
	return clip


static func _mixamo_name(bone):
	for word in MIXAMO_WORDS:
		bone = String(bone).replace(word, MIXAMO_WORDS[word])
	return "mixamorig_" + bone
