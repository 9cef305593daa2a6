extends Node
## Shrinks a fighter away once it has fallen or escaped, and frees it.

@export var model: Node3D


func vanish(delay := 0.0) -> void:
	var tween := create_tween().set_trans(Tween.TRANS_BACK).set_ease(Tween.EASE_IN)
	tween.tween_property(model, "scale", Vector3.ONE * 0.01, 0.35).set_delay(delay)
	tween.tween_callback(get_parent().queue_free)
