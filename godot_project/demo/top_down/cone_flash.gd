extends MeshInstance3D
## Shows on the ground the cone that a swing covers.

var _fade: Tween


func flash(window: AttackTraceNotify) -> void:
	scale = Vector3(window.cone_distance, 1.0, window.cone_distance)
	(material_override as ShaderMaterial).set_shader_parameter(&"angle", window.cone_angle_degrees)
	if _fade:
		_fade.kill()
	var time := 0.2 + window.end_time - window.start_time
	_fade = create_tween().set_trans(Tween.TRANS_QUAD).set_ease(Tween.EASE_IN)
	_fade.tween_property(material_override, "shader_parameter/color:a", 0.0, time).from(0.9)
