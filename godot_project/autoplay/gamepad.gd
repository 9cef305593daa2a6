extends RefCounted
## Sends the events that a gamepad would.

var _held: Dictionary[JoyButton, bool] = {}


func hold(button: JoyButton, down: bool) -> void:
	if _held.get(button, false) != down:
		_held[button] = down
		var event := InputEventJoypadButton.new()
		event.button_index = button
		event.pressed = down
		Input.parse_input_event(event)


func tap(button: JoyButton) -> void:
	hold(button, true)
	hold(button, false)


func tilt(stick: Vector2) -> void:
	for axis: JoyAxis in [JOY_AXIS_LEFT_X, JOY_AXIS_LEFT_Y]:
		var event := InputEventJoypadMotion.new()
		event.axis = axis
		event.axis_value = stick[axis]
		Input.parse_input_event(event)
