extends SpringArm3D
## Trails its parent, and orbits it while the right mouse button is held.

const HEIGHT := 1.7
const FOLLOW_RATE := 10.0
const RADIANS_PER_PIXEL := 0.005

@onready var _target: Node3D = get_parent()


func _ready() -> void:
	global_position = _target.global_position + Vector3.UP * HEIGHT


func _process(delta: float) -> void:
	var goal := _target.get_global_transform_interpolated().origin + Vector3.UP * HEIGHT
	global_position = global_position.lerp(goal, 1.0 - exp(-FOLLOW_RATE * delta))


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion and motion.button_mask & MOUSE_BUTTON_MASK_RIGHT:
		var turn := motion.screen_relative * RADIANS_PER_PIXEL
		rotation.y -= turn.x
		rotation.x = clampf(rotation.x - turn.y, -1.2, 0.2)
