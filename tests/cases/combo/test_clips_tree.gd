extends "res://cases/combo/test_clips.gd"
## The same clips, as the states of an AnimationTree.


func _init():
	with_tree = true


func test_tree_fades_by_its_own_transition():
	var made = make_fighter()
	for index in made.tree.tree_root.get_transition_count():
		made.tree.tree_root.get_transition(index).xfade_time = 0.2
	await begin({}, made)
	walk(Vector3.FORWARD)
	await ticks(6)
	check_near(arm(), 86.0, 3.0)
	await ticks(30)
	check_near(arm(), 80.0, 0.1)
