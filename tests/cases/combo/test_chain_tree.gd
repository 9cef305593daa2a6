extends "res://cases/combo/test_chain.gd"
## The same rules on a body with an AnimationTree.


func _init():
	with_tree = true
