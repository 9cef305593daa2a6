extends "res://cases/defence/test_guard.gd"
## The same rules on a controller of the user's.


func _init():
	with_body = false
