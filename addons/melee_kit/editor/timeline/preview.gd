@tool
extends Node
## Shows a fighter at one moment of a clip.
##
## It poses a copy outside the edited scene, and hides the original only in the renderer. So
## nothing that saves, copies or reimports the scene can ever see the pose.

const EditedScene := preload("../edited_scene.gd")

const SILENT_TRACKS: Array[int] = [
	Animation.TYPE_METHOD, Animation.TYPE_AUDIO, Animation.TYPE_ANIMATION
]
## Copies of these would light, film or cover the editor.
const LEFT_OUT: Array[String] = [
	"Camera3D", "Light3D", "WorldEnvironment", "CanvasItem", "CanvasLayer", "Viewport"
]

var _original: Node
var _copy: Node
var _player: AnimationPlayer
var _hidden: Array[Node] = []


func _exit_tree() -> void:
	stop()


func is_showing() -> bool:
	return _copy != null


## Copies the weapon's fighter as it is now. Call it again after the scene has changed.
func start(weapon: MeleeWeapon, clip: StringName) -> void:
	stop()
	var mixer: AnimationMixer = CombatAuthoring._find_mixer(weapon)
	if mixer == null or not mixer.has_animation(clip):
		return
	var animated := mixer.get_node_or_null(mixer.root_node)
	if not EditedScene.contains(animated):
		return
	_original = EditedScene.fighter_of(weapon)
	while _original != animated and not _original.is_ancestor_of(animated):
		_original = _original.get_parent()
	_copy = _original.duplicate(0)
	_strip(_copy)
	if _copy is Node3D:
		_copy.transform = _original.global_transform
	add_child(_copy)
	_add_player(mixer, clip, _copy.get_node(_original.get_path_to(animated)))

	_hidden = _original.find_children("*", "", true, false)
	_hidden.append(_original)
	for node: Node in _hidden:
		if node is GeometryInstance3D:
			RenderingServer.instance_set_visible(node.get_instance(), false)
		elif node is Marker3D:
			for gizmo: EditorNode3DGizmo in node.get_gizmos():
				gizmo.clear()


func seek(time: float) -> void:
	if is_showing():
		_player.seek(time, true)


func stop() -> void:
	for node: Variant in _hidden:
		if not is_instance_valid(node) or not node.is_inside_tree():
			continue
		if node is GeometryInstance3D:
			RenderingServer.instance_set_visible(node.get_instance(), node.is_visible_in_tree())
		elif node is Marker3D:
			node.update_gizmos()
	_hidden.clear()
	if is_showing():
		_player.free()
		_copy.free()
		_copy = null


## Where a node of the edited scene appears.
func transform_of(node: Node3D) -> Transform3D:
	if is_showing() and EditedScene.contains(_original) and _original.is_ancestor_of(node):
		var twin := _copy.get_node_or_null(_original.get_path_to(node)) as Node3D
		if twin != null:
			return twin.global_transform
	return node.global_transform


func _strip(node: Node) -> void:
	if node is AnimationMixer:
		node.active = false
	for child: Node in node.get_children():
		if LEFT_OUT.any(child.is_class):
			child.free()
		else:
			_strip(child)


func _add_player(mixer: AnimationMixer, clip: StringName, animated: Node) -> void:
	var animation: Animation = mixer.get_animation(clip).duplicate()
	animation.loop_mode = Animation.LOOP_NONE
	for track: int in range(animation.get_track_count() - 1, -1, -1):
		var path := animation.track_get_path(track)
		var target := animated.get_node_or_null(NodePath(path.get_concatenated_names()))
		# The copy shares its materials and shapes with the scene.
		var is_in_resource := (
			target != null
			and path.get_subname_count() > 1
			and target.get(path.get_subname(0)) is Object
		)
		if target == null or is_in_resource or animation.track_get_type(track) in SILENT_TRACKS:
			animation.remove_track(track)
	var library := AnimationLibrary.new()
	library.add_animation(&"clip", animation)
	_player = AnimationPlayer.new()
	_player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	_player.add_animation_library(&"", library)
	add_child(_player)
	_player.root_node = _player.get_path_to(animated)
	_player.root_motion_track = mixer.root_motion_track
	_player.assigned_animation = &"clip"
