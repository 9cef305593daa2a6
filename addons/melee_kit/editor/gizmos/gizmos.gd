@tool
extends Node
## Draws the selected node's gizmo, and drags its handles.
##
## Godot's own gizmos take input only while a Node3D is selected, and windows, guards and brains
## are plain nodes. So all of the kit's are drawn here, each in the space of its nearest Node3D.

const Canvas := preload("canvas.gd")
const EditedScene := preload("../edited_scene.gd")
const Edits := preload("../edits.gd")
const Handle := preload("handle.gd")
const Preview := preload("../timeline/preview.gd")
const RangeGizmo := preload("range_gizmo.gd")
const Sketch := preload("sketch.gd")
const WeaponGizmo := preload("weapon_gizmo.gd")
const Widgets := preload("../widgets.gd")
const WindowGizmo := preload("window_gizmo.gd")

const GRAB_RADIUS := 10.0
## Anything may move a node, so the gizmo is worked out again this often, in seconds.
const REDRAW_INTERVAL := 0.05

var sketch := Sketch.new()

var _edits: Edits
var _preview: Preview
var _canvas := Canvas.new()
var _age := 0.0
var _lit := -1
var _held: Handle
var _before: Variant
## From the mouse to the held handle, so that it does not jump when grabbed off centre.
var _grip := Vector2.ZERO


func _init(edits: Edits, preview: Preview) -> void:
	_edits = edits
	_preview = preview
	add_child(_canvas)


func _process(delta: float) -> void:
	_age += delta
	if _age >= REDRAW_INTERVAL:
		redraw()


func redraw() -> void:
	_age = 0.0
	sketch = Sketch.new()
	var node := EditedScene.selected()
	if node is AttackTraceNotify:
		WindowGizmo.draw(sketch, node, _preview)
	elif node is MeleeWeapon:
		WeaponGizmo.draw(sketch, node, _preview)
	elif node != null:
		RangeGizmo.draw(sketch, node)
		# While a blade's marker is being placed, show the blade that it makes.
		var weapon := node.get_parent() as MeleeWeapon
		if weapon != null:
			WeaponGizmo.draw_blade(sketch, weapon, _preview)
	_canvas.show_sketch(sketch, _lit)


## Returns whether the event was for a handle.
func take_input(camera: Camera3D, event: InputEvent) -> bool:
	if _held != null and not is_instance_valid(_held.target):
		_held = null
	if _held != null:
		return _drag(camera, event)
	if event is not InputEventMouse:
		return false
	_lit = _handle_at(camera, event.position)
	if _lit < 0 or not _is_button(event, MOUSE_BUTTON_LEFT) or not event.is_pressed():
		return false
	_held = sketch.handles[_lit]
	_before = _held.target.get(_held.property)
	_grip = camera.unproject_position(_held.position) - event.position
	return true


func _drag(camera: Camera3D, event: InputEvent) -> bool:
	if event is InputEventMouseMotion:
		var point: Vector2 = event.position + _grip
		var origin := camera.project_ray_origin(point)
		var value: Variant = _held.solve.call(origin, camera.project_ray_normal(point))
		if value != null:
			_held.target.set(_held.property, value)
	elif _is_button(event, MOUSE_BUTTON_RIGHT) or event.is_action_pressed(&"ui_cancel"):
		_held.target.set(_held.property, _before)
		_held = null
	elif _is_button(event, MOUSE_BUTTON_LEFT) and not event.is_pressed():
		var title := "Set %s" % _held.property.capitalize()
		_edits.record(title, _held.target, {_held.property: _before})
		_held = null
	else:
		return false
	redraw()
	return true


func _handle_at(camera: Camera3D, point: Vector2) -> int:
	var nearest := -1
	var least := Widgets.scaled(GRAB_RADIUS)
	for index: int in sketch.handles.size():
		var handle := sketch.handles[index]
		if is_instance_valid(handle.target) and not camera.is_position_behind(handle.position):
			var distance := camera.unproject_position(handle.position).distance_to(point)
			if distance < least:
				nearest = index
				least = distance
	return nearest


func _is_button(event: InputEvent, button: MouseButton) -> bool:
	return event is InputEventMouseButton and event.button_index == button
