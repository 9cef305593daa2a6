extends Node3D
## Musters two armies of the chosen size, and shows what a tick costs.

const SPACING := 1.1
const DETAIL_DISTANCE := 7.0
## Ticks between two readings of the tick time.
const READING := 20

@export var soldier: PackedScene
@export var colours: Array[Material]

var _tick_start := 0
var _spent := 0

@onready var _size: HSlider = %Size
@onready var _detail: CheckButton = %Detail
@onready var _armies: Node3D = $Armies
@onready var _usual_steps := Engine.max_physics_steps_per_frame


func _ready() -> void:
	# A battle that is too large then runs slowly, instead of ever more ticks a frame.
	Engine.max_physics_steps_per_frame = 2
	get_tree().physics_frame.connect(_start_clock)
	muster()


func _exit_tree() -> void:
	Engine.max_physics_steps_per_frame = _usual_steps


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"fewer_ticks"):
		_size.value -= _size.step
	elif event.is_action_pressed(&"more_ticks"):
		_size.value += _size.step
	elif event.is_action_pressed(&"toggle_debug_draw"):
		_detail.button_pressed = not _detail.button_pressed


func muster() -> void:
	for old in _armies.get_children():
		old.free()
	var each := int(_size.value / 2.0)
	var files := ceili(sqrt(each * 2.0))
	for index in each * 2:
		var side := index % 2
		var place := Vector3((index >> 1) % files - files / 2.0, 0, floorf(index / 2.0 / files) + 3)
		var body: CombatCharacterBody = soldier.instantiate()
		body.position = place * SPACING * Vector3(1, 0, 1 - 2 * side)
		body.rotation.y = PI * side
		body.get_node("Vitals").team = 1 + side
		body.get_node("Knight/Skeleton3D/Body").set_surface_override_material(0, colours[side])
		_armies.add_child(body)
	_set_detail()


func _set_detail() -> void:
	for body: CombatCharacterBody in _armies.get_children():
		body.detail_distance = DETAIL_DISTANCE if _detail.button_pressed else 0.0


func _show_size() -> void:
	%SizeText.text = "%d fighters" % _size.value
	$Muster.start()


func _start_clock() -> void:
	_tick_start = Time.get_ticks_usec()
	# Combat steps in a deferred call that was made just before this one.
	_stop_clock.call_deferred()


func _stop_clock() -> void:
	_spent += Time.get_ticks_usec() - _tick_start
	if Engine.get_physics_frames() % READING == 0:
		%Time.text = "%.1f ms a tick" % (_spent / 1000.0 / READING)
		_spent = 0
