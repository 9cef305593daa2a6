extends "res://cases/combo/test_chain.gd"
## The same rules on a controller of the user's with an AnimationTree.


func _init():
	with_body = false
	with_tree = true
