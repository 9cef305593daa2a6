extends Button
## A menu's button, which may lead to a scene.

@export_file("*.tscn") var scene := ""
## What the main menu says of it.
@export_multiline var blurb := ""


func _pressed() -> void:
	if scene:
		get_tree().change_scene_to_file(scene)
