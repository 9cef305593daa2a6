extends "res://cases/combo/test_moves.gd"
## The same settings on a controller of the user's with a player.


func _init():
	with_body = false
