extends HBoxContainer
## A row of controls, for the device that was used last.

## Each control's key, and its gamepad button if it has one.
const BINDINGS := {
	"Move": ["WASD", "L stick"],
	"Attack": ["L click", "X"],
	"Heavy": ["E", "Y"],
	"Whirl": ["E", "Y"],
	"Guard": ["R click", "LB"],
	"Dodge": ["Q", "B"],
	"Jump": ["Space", "A"],
	"Sprint": ["Shift", "L3"],
	"Lock": ["Tab", "R3"],
	"Weapon": ["R", "Right"],
	"Drink": ["F", "Up"],
	"Axe": ["G", "Right"],
	"Sheathe": ["Z", "Left"],
	"Pause": ["Esc", "Start"],
	"Traces": ["1", "Back"],
	"Slow": ["2", "Left"],
	"Ticks": ["3 4", ""],
	"Detail": ["1", "Back"],
	"Size": ["3 4", ""],
}

static var _uses_gamepad := false

@export var controls: PackedStringArray:
	set(value):
		controls = value
		_fill()

var _shows_gamepad := false


func _input(event: InputEvent) -> void:
	if event.is_pressed():
		_uses_gamepad = event is InputEventJoypadButton or event is InputEventJoypadMotion
	if _uses_gamepad != _shows_gamepad:
		_fill()


func _fill() -> void:
	_shows_gamepad = _uses_gamepad
	for child in get_children():
		child.free()
	for control in controls:
		var binding: String = BINDINGS[control][int(_shows_gamepad)]
		if binding:
			_add(binding, &"Key")
			_add(control + "  ", &"Small")


func _add(text: String, style: StringName) -> void:
	var label := Label.new()
	label.text = text
	label.theme_type_variation = style
	add_child(label)
