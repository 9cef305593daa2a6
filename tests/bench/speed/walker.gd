extends CharacterBody3D
## The least that a character can do: run in a small circle.

var _way := Vector3.FORWARD * 2.0


func _physics_process(delta: float) -> void:
	_way = _way.rotated(Vector3.UP, 4.0 * delta)
	velocity = Vector3(_way.x, velocity.y - 9.8 * delta, _way.z)
	move_and_slide()
