extends Label3D
## A player's name and bars, which only the other players see.


func _ready() -> void:
	CombatWorld.of(self).control_changed.connect(_show_to_others)
	_show_to_others()


func _show_to_others() -> void:
	if is_inside_tree():
		visible = not CombatWorld.of(self).is_local(get_parent())
