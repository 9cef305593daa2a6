extends Node3D
## The main menu. To add a level, add a button under Levels.


func _ready() -> void:
	for button: Button in %Levels.get_children() + [%Quit]:
		button.focus_entered.connect(%Blurb.set_text.bind(button.blurb))
	%Quit.pressed.connect(get_tree().quit)
	%Levels.get_child(0).grab_focus()
