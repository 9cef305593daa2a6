@tool
extends RefCounted
## Gives each move a column and a row. A chain keeps to one row, and its branches lie under it.

const Routes := preload("routes.gd")

## By the index of the move. The start is in column 0.
var cells: Dictionary[int, Vector2i] = {}

var _followers: Dictionary[int, Array] = {}
var _taken: Dictionary[Vector2i, bool] = {}


func _init(routes: Routes, count: int) -> void:
	# The implied edges go first, so that a link does not pull a move out of its chain.
	_adopt(Routes.START, routes.implied)
	var edges := routes.implied + routes.links
	_adopt(Routes.START, edges)
	for index: int in count:
		if index not in _followers and not edges.any(_leads_to.bind(index)):
			_adopt_stray(index, edges)
	for index: int in count:
		if index not in _followers:
			_adopt_stray(index, edges)
	_place(Routes.START, Vector2i.ZERO)


func _leads_to(edge: Vector2i, index: int) -> bool:
	return edge.y == index


## Makes a tree of all that the edges reach from [param root], breadth first.
func _adopt(root: int, edges: Array[Vector2i]) -> void:
	var queue: Array[int] = [root]
	while not queue.is_empty():
		var from: int = queue.pop_front()
		var followers: Array = _followers.get_or_add(from, [])
		for edge: Vector2i in edges:
			if edge.x == from and edge.y not in _followers:
				_followers[edge.y] = []
				followers.append(edge.y)
		queue.append_array(followers)


func _adopt_stray(index: int, edges: Array[Vector2i]) -> void:
	_followers[Routes.START].append(index)
	_adopt(index, edges)


func _place(index: int, cell: Vector2i) -> void:
	while not _has_room(index, cell):
		cell += Vector2i.DOWN
	cells[index] = cell
	_taken[cell] = true
	for follower: int in _followers[index]:
		_place(follower, cell + Vector2i.RIGHT)


## Whether a move and the chain after it fit in one row from here.
func _has_room(index: int, cell: Vector2i) -> bool:
	if cell in _taken:
		return false
	return _followers[index].is_empty() or _has_room(_followers[index][0], cell + Vector2i.RIGHT)
