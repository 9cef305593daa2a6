@tool
extends "chart.gd"
## Scrubbing, picking, dragging and zooming on the chart.

signal scrubbed(time: float)
## A window or a cue was clicked, or the move's tab.
signal picked(object: Object)
signal dragged(object: Object, before: Dictionary)
signal removal_asked(object: Object)
## The rows were pulled down by some pixels, or up.
signal rows_pulled(pixels: float)

enum Grip { NONE, PLAYHEAD, START, END, WHOLE, ATTACK_END, CUE }

const MILLISECOND := 0.001
const FRAME := 1.0 / 60.0
const ZOOM_PER_NOTCH := 1.25
## As a share of the view.
const PAN_PER_NOTCH := 0.1
const CURSORS := {
	Grip.START: CURSOR_HSIZE,
	Grip.END: CURSOR_HSIZE,
	Grip.ATTACK_END: CURSOR_HSIZE,
	Grip.WHOLE: CURSOR_MOVE,
	Grip.CUE: CURSOR_MOVE,
}

var _grip := Grip.NONE
var _held: Object
var _before := {}
var _press_x := 0.0
## The time that the grip was drawn at when it was pressed.
var _press_time := 0.0
## The time under the mouse then, which still holds if the view moves during the drag.
var _press_mouse_time := 0.0
var _has_moved := false


func _init() -> void:
	super()
	focus_mode = FOCUS_ALL
	clip_contents = true


func _gui_input(event: InputEvent) -> void:
	if not has_take():
		_grip = Grip.NONE
	elif _move_view(event):
		accept_event()
	elif event is InputEventMouseButton:
		_click(event)
	elif event is InputEventMouseMotion and _grip == Grip.NONE:
		mouse_default_cursor_shape = CURSORS.get(_grip_at(event.position), CURSOR_ARROW)
	elif event is InputEventMouseMotion:
		_drag(event.position.x, event.is_command_or_control_pressed())
	elif event is InputEventKey and event.is_pressed() and _press_key(event.keycode):
		accept_event()


func _get_tooltip(point: Vector2) -> String:
	var cue := _cue_at(point) if has_take() else null
	return "" if cue == null else "%s  %.3f s" % [cue.name, cue.time]


## Whether the event was one that zooms or pans.
func _move_view(event: InputEvent) -> bool:
	if event is InputEventMagnifyGesture:
		view.zoom(event.factor, time_at(event.position.x))
	elif event is InputEventPanGesture and absf(event.delta.x) > absf(event.delta.y):
		view.pan_to(view.start + event.delta.x * view.span * PAN_PER_NOTCH)
	elif event is InputEventPanGesture:
		view.zoom(pow(ZOOM_PER_NOTCH, -event.delta.y), time_at(event.position.x))
	elif event is InputEventMouseMotion and event.button_mask & MOUSE_BUTTON_MASK_MIDDLE:
		view.pan_to(time_at(_margin - event.relative.x))
		rows_pulled.emit(event.relative.y)
	else:
		return event is InputEventMouseButton and event.is_pressed() and _turn_wheel(event)
	return true


func _turn_wheel(event: InputEventMouseButton) -> bool:
	var is_sideways := event.button_index in [MOUSE_BUTTON_WHEEL_LEFT, MOUSE_BUTTON_WHEEL_RIGHT]
	if (
		not is_sideways
		and event.button_index not in [MOUSE_BUTTON_WHEEL_UP, MOUSE_BUTTON_WHEEL_DOWN]
	):
		return false
	# The factor is 0 where the system does not measure it.
	var notches := event.factor if event.factor > 0.0 else 1.0
	if event.button_index in [MOUSE_BUTTON_WHEEL_UP, MOUSE_BUTTON_WHEEL_LEFT]:
		notches = -notches
	if is_sideways or event.shift_pressed:
		view.pan_to(view.start + notches * view.span * PAN_PER_NOTCH)
	else:
		view.zoom(pow(ZOOM_PER_NOTCH, -notches), time_at(event.position.x))
	return true


func _click(event: InputEventMouseButton) -> void:
	if event.button_index == MOUSE_BUTTON_RIGHT and event.pressed:
		_cancel()
	elif event.button_index != MOUSE_BUTTON_LEFT:
		return
	elif event.pressed:
		_grab(event.position, event.double_click)
	else:
		if _grip not in [Grip.NONE, Grip.PLAYHEAD]:
			dragged.emit(_held, _before)
		_grip = Grip.NONE


func _press_key(key: Key) -> bool:
	match key:
		KEY_ESCAPE:
			_cancel()
		KEY_LEFT, KEY_RIGHT:
			scrubbed.emit(playhead + (FRAME if key == KEY_RIGHT else -FRAME))
			view.reveal(playhead)
		KEY_F:
			view.fit()
		KEY_DELETE, KEY_BACKSPACE:
			if _grip == Grip.NONE and is_instance_valid(selected) and take.has(selected):
				removal_asked.emit(selected)
		_:
			return false
	return true


func _window_at(point: Vector2) -> Object:
	for window: Object in take.windows():
		if bar_of(window).grow_individual(_margin / 2.0, 1, _margin / 2.0, 1).has_point(point):
			return window
	return null


func _cue_at(point: Vector2) -> CombatCue:
	for cue: CombatCue in take.cues:
		if marker_of(cue).has_point(point):
			return cue
	return null


func _grip_at(point: Vector2) -> Grip:
	if take.has_attack_phase() and attack_end_tab().grow(2).has_point(point):
		return Grip.ATTACK_END
	var window := _window_at(point)
	if window == null:
		return Grip.PLAYHEAD if _cue_at(point) == null else Grip.CUE
	var bar := bar_of(window)
	var edge := minf(_margin / 2.0, bar.size.x / 3.0)
	if point.x < bar.position.x + edge:
		return Grip.START
	return Grip.END if point.x > bar.end.x - edge else Grip.WHOLE


func _grab(point: Vector2, is_double: bool) -> void:
	_grip = _grip_at(point)
	_press_x = point.x
	_press_mouse_time = time_at(point.x)
	_has_moved = false
	if _grip == Grip.PLAYHEAD:
		scrubbed.emit(time_at(point.x))
		return
	if _grip == Grip.ATTACK_END:
		_held = take.move
		_before = {&"attack_duration": take.move.attack_duration}
		_press_time = take.attack_end()
	elif _grip == Grip.CUE:
		_held = _cue_at(point)
		_before = {&"time": _held.time}
		_press_time = within_clip(_held.time)
	else:
		_held = _window_at(point)
		_before = {&"start_time": _held.start_time, &"end_time": _held.end_time}
		_press_time = within_clip(_held.end_time if _grip == Grip.END else _held.start_time)
	picked.emit(_held)
	if not EditedScene.can_edit(_held):
		_grip = Grip.NONE
	elif is_double and _grip == Grip.ATTACK_END:
		take.move.attack_duration = 0.0


func _drag(x: float, snaps_to_frames: bool) -> void:
	_has_moved = _has_moved or absf(x - _press_x) > Widgets.scaled(2)
	if _grip == Grip.PLAYHEAD:
		scrubbed.emit(time_at(x))
		return
	if not _has_moved:
		return
	var time := _press_time + time_at(x) - _press_mouse_time
	time = clampf(snappedf(time, FRAME if snaps_to_frames else MILLISECOND), 0.0, take.length)
	match _grip:
		Grip.START:
			time = maxf(minf(time, _held.end_time - MILLISECOND), 0.0)
			_held.start_time = time
		Grip.END:
			time = maxf(time, _held.start_time + MILLISECOND)
			_held.end_time = time
		Grip.WHOLE:
			var span: float = _before[&"end_time"] - _before[&"start_time"]
			time = maxf(minf(time, take.length - span), 0.0)
			_held.start_time = time
			_held.end_time = time + span
		Grip.CUE:
			_held.time = time
		Grip.ATTACK_END:
			take.move.attack_duration = maxf(time, MILLISECOND)
	scrubbed.emit(time)


func _cancel() -> void:
	if _grip not in [Grip.NONE, Grip.PLAYHEAD]:
		for property: StringName in _before:
			_held.set(property, _before[property])
	_grip = Grip.NONE
	queue_redraw()
