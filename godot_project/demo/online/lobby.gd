extends VBoxContainer
## The menu's page for hosting and joining.

const Plan := preload("plan.gd")
const GAME := "res://demo/online/game.tscn"


func _ready() -> void:
	%Coop.pressed.connect(_host.bind("coop"))
	%Versus.pressed.connect(_host.bind("versus"))
	%Join.pressed.connect(_join)
	%Address.text_submitted.connect(_join.unbind(1))


func _host(level: String) -> void:
	Plan.level = level
	Plan.set_address("*")
	get_tree().change_scene_to_file(GAME)


func _join() -> void:
	if Plan.set_address(%Address.text):
		Plan.level = ""
		get_tree().change_scene_to_file(GAME)
	else:
		%Blurb.text = "That is no address. Type the host's, such as 127.0.0.1 or 127.0.0.1:7777."
