extends PanelContainer
## The yard's panel: the two hit counts, the tick rate, the debug view and slow motion.

const Comparison := preload("comparison.gd")
const SLOW := 0.2

@export var comparison: Comparison

@onready var _rate: HSlider = %Rate
@onready var _traces: CheckButton = %Traces
@onready var _slow: CheckButton = %Slow
@onready var _usual_rate := Engine.physics_ticks_per_second


func _ready() -> void:
	comparison.counted.connect(_show_counts)
	_rate.set_value_no_signal(_usual_rate)
	_set_clock()


func _exit_tree() -> void:
	Engine.time_scale = 1.0
	Engine.physics_ticks_per_second = _usual_rate


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"toggle_debug_draw"):
		_traces.button_pressed = not _traces.button_pressed
	elif event.is_action_pressed(&"toggle_slow_motion"):
		_slow.button_pressed = not _slow.button_pressed
	elif event.is_action_pressed(&"fewer_ticks", true):
		_rate.value -= _rate.step
	elif event.is_action_pressed(&"more_ticks", true):
		_rate.value += _rate.step


func _set_clock() -> void:
	# Slowing the ticks too keeps each one as long in game time, so the counts stay comparable.
	Engine.time_scale = SLOW if _slow.button_pressed else 1.0
	Engine.physics_ticks_per_second = roundi(_rate.value * Engine.time_scale)
	%RateText.text = "%d ticks a second" % _rate.value
	comparison.reset()


func _show_traces(on: bool) -> void:
	for weapon in comparison.fighter.get_weapons():
		weapon.debug_draw = on


func _show_counts(traced: int, overlapped: int) -> void:
	var most := maxf(1.0, maxi(traced, overlapped))
	%TraceCount.text = str(traced)
	%TraceBar.value = traced / most
	%AreaCount.text = str(overlapped)
	%AreaBar.value = overlapped / most
