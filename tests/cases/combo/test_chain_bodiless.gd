extends "res://cases/combo/test_chain.gd"
## The same rules on a controller of the user's with a player.


func _init():
	with_body = false
