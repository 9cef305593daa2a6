@tool
extends VBoxContainer
## Shows a fighter that is yet to be saved, swinging at its dummy. Dragging turns the view.

const PracticeScene := preload("practice_scene.gd")
const Widgets := preload("../widgets.gd")

const ALL_ATTACKS := "All attacks"
const OTHER_CLIPS: PackedStringArray = ["idle", "walk", "run", "dodge", "guard", "hit", "death"]
const STRUCK_COLOR := Color(1.0, 0.25, 0.2)
## Seconds for which the last pose of a clip is held.
const PAUSE := 0.25

var fighter: CombatCharacterBody
var clip_list := Widgets.drop_down("What is shown.", 120)
## Whether the blade has met the dummy in the swing that is playing.
var has_struck := false

var _world := SubViewport.new()
var _pivot := Node3D.new()
var _camera := Camera3D.new()
var _dummy := MeshInstance3D.new()
var _paint := StandardMaterial3D.new()
var _ground := MeshInstance3D.new()
var _player: AnimationPlayer
var _moves: Array[CombatMove] = []
var _move: CombatMove
var _time := 0.0


func _init() -> void:
	var frame := SubViewportContainer.new()
	frame.stretch = true
	frame.size_flags_vertical = SIZE_EXPAND_FILL
	frame.gui_input.connect(_turn)
	frame.add_child(_world)
	add_child(frame)
	add_child(clip_list)
	clip_list.item_selected.connect(_start.unbind(1))
	_world.own_world_3d = true
	_world.msaa_3d = Viewport.MSAA_4X
	var sun := DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-50, 130, 0)
	sun.shadow_enabled = true
	_camera.fov = 35.0
	_camera.keep_aspect = Camera3D.KEEP_WIDTH
	_camera.environment = Environment.new()
	_camera.environment.background_mode = Environment.BG_COLOR
	_camera.environment.background_color = Color(0.16, 0.18, 0.22)
	_camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	_camera.environment.ambient_light_color = Color(0.55, 0.57, 0.62)
	_pivot.rotation_degrees = Vector3(-12, 105, 0)
	_pivot.add_child(_camera)
	_dummy.material_override = _paint
	var disc := CylinderMesh.new()
	var slate := StandardMaterial3D.new()
	slate.albedo_color = Color(0.2, 0.24, 0.27)
	disc.height = 0.001
	disc.material = slate
	_ground.mesh = disc
	for part: Node3D in [sun, _pivot, _dummy, _ground]:
		_world.add_child(part)
	show_fighter({})


func _process(delta: float) -> void:
	if _player == null or not _player.has_animation(_player.assigned_animation):
		return
	var length := _player.get_animation(_player.assigned_animation).length
	_time += delta * (_move.speed if _move else 1.0)
	_player.seek(minf(_time, length), true)
	has_struck = has_struck or _move != null and _is_striking()
	_paint.albedo_color = STRUCK_COLOR if has_struck else PracticeScene.DUMMY_COLOR
	var loops := _player.get_animation(_player.assigned_animation).loop_mode != Animation.LOOP_NONE
	if _time > length + (0.0 if loops else PAUSE):
		_start()


## Takes the result of [method CombatAuthoring.make_fighter], and frees its fighter when done.
func show_fighter(made: Dictionary) -> void:
	if fighter != null:
		fighter.free()
	fighter = made.get("fighter")
	_player = null
	_move = null
	_moves.clear()
	clip_list.clear()
	for part: Node in [_dummy, _ground, clip_list]:
		part.set(&"visible", fighter != null)
	if fighter == null:
		return
	_world.add_child(fighter)
	_camera.make_current()
	for tree: AnimationTree in fighter.find_children("*", "AnimationTree", true, false):
		tree.active = false
	_player = fighter.find_children("*", "AnimationPlayer", true, false).pop_front()
	_frame(made.dummy)
	_list_clips()
	_start()


func _frame(dummy: Dictionary) -> void:
	var span := maxf(dummy.height * 1.5, dummy.distance * 1.5)
	_dummy.mesh = PracticeScene.dummy_mesh(dummy)
	_dummy.position.y = dummy.height / 2.0
	_pivot.position = Vector3(0, dummy.height * 0.55, -span * 0.15)
	_camera.position.z = span * 1.9
	_camera.near = span / 50.0
	_ground.position.z = _pivot.position.z
	_ground.scale = Vector3.ONE * span * 1.3


func _list_clips() -> void:
	for weapon: MeleeWeapon in CombatAuthoring.find_weapons(fighter):
		if weapon.moveset != null:
			_moves.append_array(weapon.moveset.moves)
	clip_list.add_item(ALL_ATTACKS)
	for move: CombatMove in _moves:
		clip_list.add_item(String(move.get_move_name()))
		clip_list.set_item_metadata(-1, move)
	for job: String in OTHER_CLIPS:
		var clip: StringName = fighter.get(job + "_animation")
		if _player != null and _player.has_animation(clip):
			clip_list.add_item(job.capitalize())
			clip_list.set_item_metadata(-1, clip)


func _start() -> void:
	var chosen: Variant = clip_list.get_selected_metadata()
	if chosen == null:
		chosen = _moves[(_moves.find(_move) + 1) % _moves.size()]
	_move = chosen if chosen is CombatMove else null
	_time = 0.0
	has_struck = false
	_dummy.visible = _move != null
	fighter.rotation_degrees.y = _move.aim_offset_degrees if _move else 0.0
	if _move != null:
		_dummy.position.z = -_move.lunge_gap
	var clip: StringName = _move.animation if _move else chosen
	if _player != null and _player.has_animation(clip):
		_player.play(clip)
		_player.pause()


func _is_striking() -> bool:
	var capsule: CapsuleMesh = _dummy.mesh
	var half := Vector3.UP * (capsule.height / 2.0 - capsule.radius)
	for window: AttackTraceNotify in fighter.find_children("*", "AttackTraceNotify"):
		var weapon: MeleeWeapon = window.get_parent()
		if window.animation != _move.animation or _time < window.start_time:
			continue
		var nearest := Geometry3D.get_closest_points_between_segments(
			weapon.blade_base.global_position,
			weapon.blade_tip.global_position,
			_dummy.position - half,
			_dummy.position + half
		)
		var gap := nearest[0].distance_to(nearest[1]) - capsule.radius - weapon.blade_radius
		if gap < 0.0 and _time <= window.end_time + get_process_delta_time():
			return true
	return false


func _turn(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion != null and motion.button_mask != 0:
		_pivot.rotation.y -= motion.relative.x * 0.01
