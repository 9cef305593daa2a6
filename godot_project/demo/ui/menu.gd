extends Node3D
## The main menu. To add a level, add a button under Levels.

const Plan := preload("../online/plan.gd")


func _ready() -> void:
	for button: Button in %Levels.get_children() + %Lobby.find_children("", "Button"):
		button.focus_entered.connect(%Blurb.set_text.bind(button.blurb))
	%Quit.pressed.connect(get_tree().quit)
	%Online.pressed.connect(_turn_to.bind(%Lobby))
	%Back.pressed.connect(_turn_to.bind(%Levels))
	# A browser has no ENet, and no program to quit.
	%Online.visible = not OS.has_feature("web")
	%Quit.visible = not OS.has_feature("web")
	_turn_to(%Lobby if Plan.problem else %Levels)
	if Plan.problem:
		%Blurb.text = Plan.problem
		Plan.problem = ""


func _turn_to(page: Control) -> void:
	%Levels.visible = page == %Levels
	%Lobby.visible = page == %Lobby
	page.get_child(0).grab_focus()
