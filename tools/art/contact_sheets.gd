extends SceneTree
## Renders one PNG for each clip of the knight. docs/internals/art.md has the command.

const KNIGHT: PackedScene = preload("res://addons/melee_kit/models/knight.glb")
const SWORD: PackedScene = preload("res://addons/melee_kit/models/sword.glb")
const CELL := Vector2i(200, 220)
const COLUMNS := 10
## Where each row's camera stands: before the knight's left shoulder, and on his right.
const VIEWS: Array[Vector3] = [Vector3(3.2, 2.6, 5.8), Vector3(-6.5, 1.4, 0.35)]

var _viewport := SubViewport.new()
var _camera := Camera3D.new()
var _caption := Label.new()
var _player: AnimationPlayer
var _skeleton: Skeleton3D


func _initialize() -> void:
	_render.call_deferred(OS.get_cmdline_user_args())


func _render(arguments: PackedStringArray) -> void:
	_build_stage()
	if arguments.is_empty() or DirAccess.make_dir_recursive_absolute(arguments[0]) != OK:
		_fail("Name a folder that can be written to after `--`, then any clips.")
		return
	var known := _player.get_animation_list()
	for clip: String in arguments.slice(1) if arguments.size() > 1 else known:
		if clip not in known:
			_fail("The model has no clip '%s'. Choose from: %s." % [clip, ", ".join(known)])
			return
		var sheet: Image = await _sheet(clip)
		var path := arguments[0].path_join("%s.png" % clip)
		if sheet.save_png(path) != OK:
			_fail("Cannot write %s. Name another folder." % path)
			return
	quit()


func _fail(message: String) -> void:
	printerr(message)
	quit(1)


func _sheet(clip: String) -> Image:
	var sheet := Image.create(CELL.x * COLUMNS, CELL.y * VIEWS.size(), false, Image.FORMAT_RGB8)
	_player.play(clip)
	var times := _moments(_player.current_animation_length)
	for column in COLUMNS:
		_player.seek(times[column], true)
		_caption.text = " %s %.2f" % [clip, times[column]]
		for row in VIEWS.size():
			_camera.look_at_from_position(VIEWS[row], Vector3(0.0, 1.2, 0.4))
			await process_frame
			await RenderingServer.frame_post_draw
			var cell := _viewport.get_texture().get_image()
			cell.convert(Image.FORMAT_RGB8)
			sheet.blit_rect(cell, Rect2i(Vector2i.ZERO, CELL), CELL * Vector2i(column, row))
	return sheet


## Times that crowd together where the blade is fast, so that a strike is not skipped.
func _moments(length: float) -> Array[float]:
	var progress := PackedFloat32Array()
	var last := Vector3.ZERO
	for frame in roundi(length * 60.0):
		_player.seek(frame / 60.0, true)
		var tip := _tip()
		progress.append(progress[-1] + tip.distance_to(last) + 0.06 if frame > 0 else 0.0)
		last = tip
	var times: Array[float] = []
	for column in COLUMNS:
		times.append(progress.bsearch(progress[-1] * column / (COLUMNS - 1.0) - 0.001) / 60.0)
	return times


func _tip() -> Vector3:
	return _skeleton.get_bone_global_pose(_skeleton.find_bone("weapon.R")) * Vector3.UP


func _make_model() -> Node:
	var knight := KNIGHT.instantiate()
	_skeleton = knight.find_child("Skeleton3D")
	_hold("weapon.R", SWORD)
	return knight


func _hold(bone: String, weapon: PackedScene) -> void:
	var hand := BoneAttachment3D.new()
	hand.bone_name = bone
	hand.add_child(weapon.instantiate())
	_skeleton.add_child(hand)


func _build_stage() -> void:
	_viewport.size = CELL
	_viewport.own_world_3d = true
	_viewport.msaa_3d = Viewport.MSAA_4X
	_viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	_viewport.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	root.add_child(_viewport)
	RenderingServer.directional_shadow_atlas_set_size(512, true)
	_camera.fov = 28.0
	_camera.environment = Environment.new()
	_camera.environment.background_mode = Environment.BG_COLOR
	_camera.environment.background_color = Color("39425a")
	_camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	_camera.environment.ambient_light_color = Color("8f98b0")
	var sun := DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-50.0, -50.0, 0.0)
	sun.light_energy = 0.5
	sun.shadow_enabled = true
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	sun.directional_shadow_max_distance = 9.0
	var ground := CSGCylinder3D.new()
	ground.radius = 1.2
	ground.sides = 32
	ground.height = 0.04
	ground.position.y = -0.02
	var model := _make_model()
	_player = model.get_node("AnimationPlayer")
	_player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	for node: Node in [_camera, sun, ground, model, _caption]:
		_viewport.add_child(node)
