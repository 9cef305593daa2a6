class_name InputCase
extends LockCase
## Sends real input events, and puts the devices and the input map back afterwards.

var body
var input
var _undo = {}
var _actions = []


func _exit_tree():
	get_tree().paused = false
	_undo.values().map(Input.parse_input_event)
	Input.flush_buffered_events()
	for action in _actions:
		Input.action_release(action)
		InputMap.erase_action(action)


func add_body(properties = {}, children = []):
	input = Build.with(CombatPlayerInput.new(), properties)
	body = Build.alive(upright(OwnBody.new(), Vector3.ZERO), {team = 1})
	return add(Build.with(body, {}, children + [input]))


func add_action(action, events = []):
	InputMap.add_action(action)
	_actions.append(action)
	for event in events:
		InputMap.action_add_event(action, Build.with(event, {device = -1}))


func key(code):
	return Build.with(InputEventKey.new(), {physical_keycode = code, keycode = code})


func click(index, at = Vector2(5, 5)):
	return Build.with(InputEventMouseButton.new(), {button_index = index, position = at})


func pad(index, device = 0):
	return Build.with(InputEventJoypadButton.new(), {button_index = index, device = device})


func stick(axis, value, device = 0):
	var properties = {axis = axis, axis_value = value, device = device}
	return Build.with(InputEventJoypadMotion.new(), properties)


func send(event):
	Input.parse_input_event(event)
	Input.flush_buffered_events()


func press(event):
	_undo[_undo.size()] = _released(event)
	var down = event.duplicate()
	send(down if event is InputEventJoypadMotion else Build.with(down, {pressed = true}))


func let_go(event):
	send(_released(event))


func tap(event):
	press(event)
	let_go(event)


func move_mouse(by):
	send(Build.with(InputEventMouseMotion.new(), {relative = by, screen_relative = by}))


func _released(event):
	var rest = {axis_value = 0.0} if event is InputEventJoypadMotion else {pressed = false}
	return Build.with(event.duplicate(), rest)
