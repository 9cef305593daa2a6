@tool
extends RefCounted
## The ways from move to move in a moveset. An edge is a pair of indices into the list of moves.

const Words := preload("words.gd")

## Stands for the fighter at rest, where an edge comes from no move.
const START := -1

var links: Array[Vector2i] = []
## The edges that the list's order makes: to each opener, and to the next move of each chain.
var implied: Array[Vector2i] = []


func _init(moves: Array[CombatMove] = []) -> void:
	var last_of_chain := {}
	for index: int in moves.size():
		for link: String in moves[index].links:
			var edge := Vector2i(index, find(moves, link))
			if edge.y >= 0 and edge not in links:
				links.append(edge)
		var move := moves[index]
		if move.link_only:
			continue
		var conditions := Words.conditions_of(move)
		conditions.sort()
		var chain := [Words.input_of(move), move.situation, conditions]
		var last: int = last_of_chain.get(chain, START)
		last_of_chain[chain] = index
		if last == START or move.kind == CombatMove.KIND_GUARD:
			implied.append(Vector2i(START, index))
		elif move.situation == CombatMove.SITUATION_ALWAYS and not _is_diverted(moves, last, move):
			implied.append(Vector2i(last, index))


## The move that a link of this name leads to, or -1.
static func find(moves: Array[CombatMove], link: StringName) -> int:
	return moves.find_custom(func(move: CombatMove) -> bool: return move.get_move_name() == link)


## Whether one of a move's links takes every press that would start [param next].
func _is_diverted(moves: Array[CombatMove], from: int, next: CombatMove) -> bool:
	var holding := Words.conditions_of(next)
	for edge: Vector2i in links:
		var target := moves[edge.y]
		if (
			edge.x == from
			and Words.input_of(target) == Words.input_of(next)
			and target.situation == CombatMove.SITUATION_ALWAYS
			and Array(Words.conditions_of(target)).all(holding.has)
		):
			return true
	return false
