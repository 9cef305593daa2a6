extends Control
## The menu that pauses a level, and that ends it.

## An online level cannot be stopped, nor restarted by one player.
var pauses := true

@onready var _resume: Button = %Resume


func _input(event: InputEvent) -> void:
	var backs_out := visible and event.is_action_pressed(&"ui_cancel")
	if _resume.visible and (backs_out or event.is_action_pressed(&"pause")):
		get_viewport().set_input_as_handled()
		if visible:
			resume()
		else:
			_open("Paused" if pauses else "Online", "" if pauses else "The fight goes on", _resume)


func _exit_tree() -> void:
	get_tree().paused = false


func end(title: String, detail: String) -> void:
	_resume.hide()
	_open(title, detail, %Restart)


func resume() -> void:
	hide()
	$Sound.play()
	get_viewport().gui_release_focus()
	get_tree().paused = false


func restart() -> void:
	get_tree().reload_current_scene()


func _open(title: String, detail: String, first: Button) -> void:
	%Title.text = title
	%Detail.text = detail
	%Detail.visible = not detail.is_empty()
	%Restart.visible = pauses
	show()
	first.grab_focus()
	get_tree().paused = pauses
