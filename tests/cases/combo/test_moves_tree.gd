extends "res://cases/combo/test_moves.gd"
## The same settings on a body with an AnimationTree.


func _init():
	with_tree = true
