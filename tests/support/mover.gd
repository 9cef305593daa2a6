class_name Mover
extends Node
## Moves its parent from `_physics_process`, as a game's own controller does.

var _step = Vector3.ZERO
var _ticks_left = 0


## Moves `node` by `offset`, evenly over the next `tick_count` ticks.
static func shift(node, offset, tick_count = 1):
	node.add_child(Build.with(Mover.new(), {_step = offset / tick_count, _ticks_left = tick_count}))


func _physics_process(_delta):
	if _ticks_left > 0:
		_ticks_left -= 1
		get_parent().position += _step
