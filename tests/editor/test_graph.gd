@tool
extends "editor_case.gd"

const Words = preload("res://addons/melee_kit/editor/graph/words.gd")

var graph: Control
var board: GraphEdit
var moves: Array[CombatMove]


func test_a_chain_reads_left_to_right_from_the_start():
	await _open_graph()
	check_eq(board.cards.size(), moves.size())
	for edge in [Vector2i(-1, 0), Vector2i(0, 1), Vector2i(1, 2), Vector2i(-1, 3)]:
		check(edge in board.routes.implied, str(edge))
	check(Vector2i(-1, 1) not in board.routes.implied)
	check_eq(board.get_connection_list(), [], "the chain cannot be disconnected")
	var places: Array = board.cards.map(func(card): return card.position_offset)
	check(board.start.position_offset.x < places[0].x)
	check(places[0].x < places[1].x and places[1].x < places[2].x)
	check_eq(places[0].y, places[2].y)
	var row := CombatAuthoring.get_frame_data(weapon)[0]
	check_eq(board.cards[0].title, row.name)
	check_eq(board.cards[0].figures.text, "%.2f s  %d dmg" % [row.startup, row.damage])


func test_twelve_moves_with_branches_and_circles_fit_without_overlapping():
	await _open_graph()
	while moves.size() < 12:
		var move: CombatMove = moves[0].duplicate()
		move.name = "extra_%d" % moves.size()
		move.input = &"heavy"
		move.link_only = true
		move.links = [moves[0].get_move_name(), move.name]
		moves[moves.size() % 4].links += PackedStringArray([move.name])
		moves.append(move)
	weapon.moveset.moves = moves
	await _refresh()
	for card in board.cards:
		check(Rect2(Vector2.ZERO, board.size).encloses(card.get_rect()), card.title)
		check_eq(board.card_at(card.get_rect().get_center()), card)


func test_conditions_split_a_chain_and_a_link_can_take_its_place():
	await _open_graph()
	moves[1].conditions = [_condition(CombatCondition.KIND_STICK)]
	await _refresh()
	check(Vector2i(-1, 1) in board.routes.implied and Vector2i(0, 2) in board.routes.implied)
	moves[0].links = [moves[1].get_move_name()]
	await _refresh()
	check(Vector2i(0, 2) in board.routes.implied, "a link with a condition leaves the chain")
	moves[0].links = [moves[0].get_move_name()]
	await _refresh()
	check(Vector2i(0, 2) not in board.routes.implied)


func test_a_finisher_opens_a_chain_of_its_own():
	await _open_graph()
	moves[1].finisher = CombatFinisher.new()
	await _refresh()
	check(Vector2i(-1, 1) in board.routes.implied and Vector2i(0, 2) in board.routes.implied)
	check_eq(board.cards[1].trigger, "light, with a victim")


func test_linking_and_unlinking_can_be_undone():
	await _open_graph()
	await check_undoable(_wire.bind(board.connection_request, 0, 3), "link")
	check_eq(moves[0].links, PackedStringArray([moves[3].get_move_name()]))
	await settle()
	check(board.is_node_connected(board.cards[0].name, 0, board.cards[3].name, 0))
	var steps := history().get_history_count()
	_wire(board.connection_request, 0, 3)
	moves[2].name = moves[1].get_move_name()
	_wire(board.connection_request, 0, 2)
	check_eq(history().get_history_count(), steps, "a second link, or one to a namesake")
	await check_undoable(_wire.bind(board.disconnection_request, 0, 3), "unlink")
	check(moves[0].links.is_empty() and board.get_connection_list().is_empty())


func test_adding_and_removing_a_condition_can_be_undone():
	await _open_graph()
	board.set_selected(board.cards[1])
	await settle()
	check_eq(EditorInterface.get_inspector().get_edited_object(), moves[1])
	graph.menu.fill(moves[1])
	await check_undoable(graph.menu.kinds.index_pressed.emit.bind(CombatCondition.KIND_HOLD), "add")
	moves[1].conditions[0].seconds = 0.5
	await _refresh()
	check_eq(board.cards[1].trigger, "light, hold 0.5 s")
	await check_undoable(_choose.bind(moves[1], 'Remove "hold 0.5 s"'), "remove")
	check(moves[1].conditions.is_empty())


func test_every_kind_of_condition_has_words_of_its_own():
	var properties := CombatCondition.new().get_property_list()
	var hint: String = properties.filter(func(it): return it.name == "kind")[0].hint_string
	check_eq(Words.CONDITION_KINDS.size(), hint.split(",").size())
	var said := {}
	for kind in Words.CONDITION_KINDS.size():
		said[Words.condition(_condition(kind))] = true
	check_eq(said.size(), Words.CONDITION_KINDS.size())
	check("on hit" in said)
	var condition := _condition(CombatCondition.KIND_TARGET_STATE)
	condition.target_state = CombatCondition.STATE_AIRBORNE
	condition.inverted = true
	check_eq(Words.condition(condition), "not target airborne")


func test_problems_are_flagged_on_their_moves():
	await _open_graph()
	moves[1].link_only = true
	moves[2].links = ["nothing"]
	moves[0].links = [moves[0].get_move_name()]
	moves[0].speed = 8.0
	moves[0].stamina_cost = 0.0
	await _refresh()
	check_eq(board.cards[0].flag.text, "endless stun")
	check_eq(board.cards[1].flag.text, "unreachable")
	check("broken link" in board.cards[2].flag.text)
	check("nothing" in board.cards[2].tooltip_text)
	check_eq(board.cards[3].flag.text, "")
	await check_undoable(_choose.bind(moves[2], "Remove Link to nothing"))
	check("broken link" not in board.cards[2].flag.text)


func test_empty_slots_and_a_missing_moveset_are_shown_without_errors():
	await _open_graph()
	moves[0].conditions = [null]
	weapon.moveset.moves = [null, moves[0], CombatMove.new()]
	await _refresh()
	check_eq(board.cards.map(func(card): return card.title), [str(moves[0].animation), "(no clip)"])
	weapon.moveset = null
	await _refresh()
	check(board.cards.is_empty() and "No moves" in graph.status.text)


func test_moves_of_an_instanced_scene_are_left_alone():
	await _open_graph()
	EditorInterface.open_scene_from_path(path.replace(".tscn", "_practice.tscn"))
	await settle()
	var move: CombatMove = board.cards[0].move
	_wire(board.connection_request, 0, 3)
	graph.menu.fill(move)
	graph.menu.kinds.index_pressed.emit(CombatCondition.KIND_HOLD)
	check(move.links.is_empty() and move.conditions.is_empty())
	check("another scene" in graph.status.text)


func test_a_link_in_a_moveset_file_is_saved_with_the_scene():
	await _open_graph()
	var file := path.replace(".tscn", "_moves.tres")
	ResourceSaver.save(weapon.moveset.duplicate_deep(Resource.DEEP_DUPLICATE_ALL), file)
	weapon.moveset = load(file)
	await _refresh()
	_wire(board.connection_request, 0, 3)
	save()
	check("links = " in FileAccess.get_file_as_string(file))


func test_the_running_games_move_is_lit():
	await _open_graph()
	var moveset := weapon.moveset.resource_path
	check(kit.live_moves._has_capture("melee_kit") and not kit.live_moves._has_capture("scene"))
	check_eq(_hear("res://other.tscn", "res://other.tres", moves[0].get_move_name()), [])
	check_eq(_hear("res://enemy.tscn", moveset, moves[2].get_move_name()), [2], "a shared moveset")
	check_eq(_hear(path, moveset, moves[1].get_move_name()), [1], "the shown fighter comes first")
	check_eq(_hear("res://enemy.tscn", moveset, ""), [1])
	check_eq(_hear(path, moveset, ""), [])
	check_eq(_hear(path, "", moves[3].get_move_name()), [3], "a moveset without a path")
	check(not kit.live_moves._capture("melee_kit:move", [], 0))
	kit.live_moves.get_session(0).stopped.emit()
	check(not board.cards[3].is_live)


func _open_graph():
	await make_fighter()
	graph = kit.dock.graph
	board = graph.board
	moves = weapon.moveset.moves.duplicate()
	kit.dock.tabs.current_tab = kit.dock.Page.GRAPH
	await settle()


func _refresh():
	kit.dock.refresh()
	await settle()


func _wire(request: Signal, from: int, to: int):
	request.emit(board.cards[from].name, 0, board.cards[to].name, 0)


func _choose(move: CombatMove, text: String):
	graph.menu.fill(move)
	for index in graph.menu.item_count:
		if graph.menu.get_item_text(index) == text:
			graph.menu.index_pressed.emit(index)


func _condition(kind: int) -> CombatCondition:
	var condition := CombatCondition.new()
	condition.kind = kind
	return condition


## Returns the indices of the moves that are then lit.
func _hear(scene: String, moveset: String, move_name: String) -> Array:
	check(kit.live_moves._capture("melee_kit:move", [scene, moveset, move_name], 0))
	return range(board.cards.size()).filter(func(index): return board.cards[index].is_live)
