@tool
extends "editor_case.gd"

const Reload = preload("test_reload.gd")

var rebuilds := 0


func test_the_graph_edits_and_hears_the_game_after_a_rebuild():
	await make_fighter()
	await _use_the_graph(0)
	_rebuild()


## Two rebuilds leave the library as it was, which the other tests expect.
func check_after_rebuild():
	find_kit()
	await _use_the_graph(rebuilds)
	if rebuilds < 2:
		_rebuild()


func _rebuild():
	var builder := Reload.new()
	builder._rebuild()
	builder.free()
	rebuilds += 1
	after_reload = "check_after_rebuild"


func _use_the_graph(index: int):
	kit.get_parent().make_bottom_panel_item_visible(kit.dock)
	kit.dock.tabs.current_tab = kit.dock.Page.GRAPH
	await settle()
	var board: GraphEdit = kit.dock.graph.board
	var card: GraphNode = board.cards[index]
	check_eq(board.get_connection_list().size(), index)
	await check_undoable(board.connection_request.emit.bind(card.name, 0, board.cards[3].name, 0))
	kit.live_moves._capture("melee_kit:move", [path, weapon.moveset.resource_path, card.title], 0)
	check(card.is_live)
	check(kit.live_moves.get_session(0).stopped.is_connected(kit.live_moves.forget))
