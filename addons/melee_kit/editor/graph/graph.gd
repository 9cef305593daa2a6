@tool
extends VBoxContainer
## The combo graph page: the moves of one weapon, and the gestures that edit them.

signal move_activated(weapon: MeleeWeapon, move: CombatMove)

const Board := preload("board.gd")
const Card := preload("card.gd")
const EditedScene := preload("../edited_scene.gd")
const Edits := preload("../edits.gd")
const LiveMoves := preload("live_moves.gd")
const MoveEdits := preload("move_edits.gd")
const MoveMenu := preload("move_menu.gd")
const Widgets := preload("../widgets.gd")

const HELP := "Drag from a move's right dot to link it. Right-click a move or a link for more."
const NO_MOVES := "No moves yet. Give the weapon a Moveset."

var board := Board.new()
var menu := MoveMenu.new()
var link_menu := PopupMenu.new()
var status := Widgets.status_line()
var edit_button: Button
var fit_button: Button

var _move_edits: MoveEdits
var _live_moves: LiveMoves
var _weapon: MeleeWeapon


func _init(edits: Edits, live_moves: LiveMoves) -> void:
	_move_edits = MoveEdits.new(edits)
	_live_moves = live_moves
	_live_moves.changed.connect(_light)
	edit_button = Widgets.button(
		"Conditions", &"Edit", "Edit the selected move's conditions and links.", _open_selected
	)
	edit_button.disabled = true
	fit_button = Widgets.button("Fit", &"CenterView", "Lay out and show every move.", board.tidy)
	add_child(Widgets.row([edit_button, fit_button, status]))

	board.size_flags_vertical = SIZE_EXPAND_FILL
	board.custom_minimum_size.y = Widgets.scaled(260)
	board.connection_request.connect(_link)
	board.disconnection_request.connect(_unlink)
	board.node_selected.connect(_select)
	board.node_deselected.connect(_update_button.unbind(1))
	board.popup_request.connect(_open_at)
	board.gui_input.connect(_activate)
	add_child(board)

	menu.condition_asked.connect(_add_condition)
	menu.condition_picked.connect(_inspect)
	menu.condition_removal_asked.connect(_remove_condition)
	menu.link_removal_asked.connect(_remove_link)
	add_child(menu)
	link_menu.add_icon_item(Widgets.icon(&"Unlinked"), "Remove Link")
	link_menu.index_pressed.connect(_remove_clicked_link)
	add_child(link_menu)


func show_weapon(weapon: MeleeWeapon) -> void:
	if not is_instance_valid(_weapon) or weapon != _weapon or board.cards.is_empty():
		_weapon = weapon
		Widgets.say(status, HELP)
		board.tidy()
	var rows: Array[Dictionary] = []
	for row: Dictionary in CombatAuthoring.get_frame_data(weapon):
		if row.weapon == weapon:
			rows.append(row)
	board.show_rows(rows)
	if rows.is_empty():
		Widgets.say(status, NO_MOVES)
	_light()


func _light() -> void:
	if not EditedScene.contains(_weapon) or _weapon.moveset == null:
		return
	var scene := EditedScene.fighter_of(_weapon).scene_file_path
	var playing := _live_moves.find(scene, _weapon.moveset.resource_path)
	for card: Card in board.cards:
		var move_name := card.move.get_move_name()
		card.is_live = not move_name.is_empty() and move_name in playing


func _selected() -> Card:
	for card: Card in board.cards:
		if card.selected:
			return card
	return null


func _select(card: Card) -> void:
	_update_button()
	_inspect(card.move)


func _update_button() -> void:
	edit_button.disabled = _selected() == null


func _inspect(resource: Resource) -> void:
	if EditedScene.can_edit(resource):
		EditorInterface.inspect_object(resource, "", true)
	else:
		Widgets.say(status, EditedScene.FOREIGN)


func _activate(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click == null or not click.double_click or click.button_index != MOUSE_BUTTON_LEFT:
		return
	var card := board.card_at(click.position)
	if card != null and EditedScene.contains(_weapon):
		board.accept_event()
		move_activated.emit(_weapon, card.move)


func _open_selected() -> void:
	menu.fill(_selected().move)
	_pop_up(menu, edit_button.get_screen_position() + Vector2(0.0, edit_button.size.y))


func _open_at(point: Vector2) -> void:
	var card := board.card_at(point)
	var connection := board.get_closest_connection_at_point(point, Widgets.scaled(8))
	if card != null:
		board.set_selected(card)
		menu.fill(card.move)
		_pop_up(menu, board.get_screen_position() + point)
	elif not connection.is_empty():
		link_menu.set_item_metadata(0, connection)
		_pop_up(link_menu, board.get_screen_position() + point)


func _pop_up(popup: PopupMenu, at: Vector2) -> void:
	popup.reset_size()
	popup.popup(Rect2i(at, Vector2i.ZERO))


func _link(from: StringName, _from_port: int, to: StringName, _to_port: int) -> void:
	var moves := EditedScene.moves_of(_weapon)
	_finish(_move_edits.add_link(moves, board.card_named(from).move, board.card_named(to).move))


func _unlink(from: StringName, _from_port: int, to: StringName, _to_port: int) -> void:
	_remove_link(board.card_named(from).move, board.card_named(to).move.get_move_name())


func _remove_clicked_link(index: int) -> void:
	var connection: Dictionary = link_menu.get_item_metadata(index)
	_unlink(connection.from_node, 0, connection.to_node, 0)


func _remove_link(move: CombatMove, link: String) -> void:
	_finish(_move_edits.remove_link(move, link))


func _add_condition(move: CombatMove, kind: int) -> void:
	var condition := CombatCondition.new()
	condition.kind = kind
	_finish(_move_edits.add_condition(move, condition))
	if condition in move.conditions:
		_inspect(condition)


func _remove_condition(move: CombatMove, condition: CombatCondition) -> void:
	_finish(_move_edits.remove_condition(move, condition))
	_inspect(move)


func _finish(report: String) -> void:
	Widgets.say(status, report)
	if EditedScene.contains(_weapon):
		show_weapon(_weapon)
