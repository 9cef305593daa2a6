extends Label3D
## Pops up, drifts away and frees itself.


func _ready() -> void:
	var tween := create_tween().set_parallel().set_ease(Tween.EASE_OUT).set_trans(Tween.TRANS_CUBIC)
	tween.tween_property(self, "position:y", position.y + 0.5, 0.7)
	tween.tween_property(self, "scale", Vector3.ONE, 0.2).from(Vector3.ONE * 1.7)
	tween.tween_property(self, "modulate:a", 0.0, 0.2).set_delay(0.5)
	tween.tween_property(self, "outline_modulate:a", 0.0, 0.2).set_delay(0.5)
	tween.chain().tween_callback(queue_free)
