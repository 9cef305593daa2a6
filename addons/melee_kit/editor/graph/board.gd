@tool
extends GraphEdit
## Draws a moveset: a card for each move, and the edges between them.
##
## Only links are connections of the GraphEdit. The implied edges are painted under them, so
## nothing can take hold of one.

const Card := preload("card.gd")
const Layout := preload("layout.gd")
const Routes := preload("routes.gd")
const Widgets := preload("../widgets.gd")

## Below this the text cannot be read, so fitting leaves the rest to scrolling.
const LEAST_FIT := 0.6
const LONGEST_LABEL := 190

var cards: Array[Card] = []
var start := Card.new()
var routes := Routes.new()

var _labels := Control.new()
var _arranged_for := []
var _is_connecting := false
## The zoom and the scroll that fitting left. While they last, the view is kept fitted.
var _fitted := Vector3.ZERO
var _gap := Widgets.scaled(10)
var _bend := Widgets.scaled(52)


func _init() -> void:
	right_disconnects = true
	show_menu = false
	show_grid = false
	minimap_enabled = false
	snapping_enabled = false
	connection_lines_thickness = Widgets.scaled(3)
	add_child(start)
	_labels.mouse_filter = MOUSE_FILTER_IGNORE
	_labels.draw.connect(_draw_labels)
	add_child(_labels)
	connection_drag_started.connect(_set_connecting.bind(true).unbind(3))
	connection_drag_ended.connect(_set_connecting.bind(false))
	node_selected.connect(_mark_links.unbind(1))
	node_deselected.connect(_mark_links.unbind(1))
	add_theme_color_override(&"activity", Widgets.color(&"font_hover_color"))
	resized.connect(_keep_fitted, CONNECT_DEFERRED)


func _draw() -> void:
	var ink := Color(Widgets.color(&"font_color"), 0.35)
	draw_set_transform(-scroll_offset)
	for edge: Vector2i in routes.implied:
		var from := start if edge.x == Routes.START else cards[edge.x]
		var line := _get_connection_line(_outlet_of(from), _inlet_of(cards[edge.y]))
		draw_polyline(line, ink, Widgets.scaled(1), true)
	_labels.queue_redraw()


## Bends before the target's label. An edge that would cross cards runs between two rows instead.
func _get_connection_line(from: Vector2, to: Vector2) -> PackedVector2Array:
	var index := cards.find_custom(_has_inlet_at.bind(to))
	var bend := _bend * zoom
	var turn := Vector2(_label_of(cards[index]).position.x, to.y) if index >= 0 else to
	var curve := Curve2D.new()
	var pull := Vector2(bend / 2.0, 0.0)
	curve.add_point(from, Vector2.ZERO, pull)
	if index >= 0 and (turn.x < from.x or _crosses_a_card(from, turn)):
		var card := cards[index]
		var top := card.position_offset.y - _gap / 2.0
		var lane := (top if from.y < to.y - 1.0 else top + card.size.y + _gap) * zoom
		var way := pull * signf(turn.x - from.x)
		var inset := bend * 0.7 if turn.x > from.x else 0.0
		curve.add_point(Vector2(from.x + inset, lane), -way)
		curve.add_point(Vector2(turn.x - inset, lane), Vector2.ZERO, way)
	elif turn.x > from.x + bend:
		curve.add_point(Vector2(from.x + bend, to.y), -pull)
		pull = Vector2.ZERO
	curve.add_point(turn, -pull)
	var line := curve.tessellate()
	if turn != to:
		line.append(to)
	return line


## [param rows] is frame data, with a row for each move.
func show_rows(rows: Array[Dictionary]) -> void:
	clear_connections()
	while cards.size() > rows.size():
		cards.pop_back().free()
	while cards.size() < rows.size():
		cards.append(Card.new())
		add_child(cards[-1], true)
	var moves: Array[CombatMove] = []
	for index: int in rows.size():
		if cards[index].move != rows[index].move:
			cards[index].selected = false
		cards[index].show_row(rows[index])
		moves.append(rows[index].move)
	routes = Routes.new(moves)
	for edge: Vector2i in routes.links:
		connect_node(cards[edge.x].name, 0, cards[edge.y].name, 0)
	_mark_links()
	start.visible = not rows.is_empty()
	# The cards know their sizes only once their labels have been measured.
	_arrange_if_changed.call_deferred()
	queue_redraw()


## Lays the cards out afresh, and brings them all into view.
func tidy() -> void:
	_arranged_for = []
	_fitted = Vector3.ZERO
	_arrange_if_changed.call_deferred()


func card_named(card_name: StringName) -> Card:
	return get_node(NodePath(card_name))


## [param point] is in the board's own pixels. The result may be null.
func card_at(point: Vector2) -> Card:
	for card: Card in cards:
		if card.get_rect().has_point(point):
			return card
	return null


## Links can share a stretch, so those of the selected move stand out.
func _mark_links() -> void:
	for link: Dictionary in get_connection_list():
		var is_marked := card_named(link.from_node).selected or card_named(link.to_node).selected
		set_connection_activity(link.from_node, 0, link.to_node, 0, float(is_marked))


func _set_connecting(is_connecting: bool) -> void:
	_is_connecting = is_connecting
	_arrange_if_changed.call_deferred()


## Cards that were dragged stay where they are until the graph takes another shape.
func _arrange_if_changed() -> void:
	if _is_connecting or not is_inside_tree():
		return
	var shape := [routes.links, routes.implied]
	for card: Card in cards:
		shape.append([card.get_combined_minimum_size(), card.trigger])
	if shape != _arranged_for:
		_arranged_for = shape
		_arrange()
		_keep_fitted()


func _arrange() -> void:
	var cells := Layout.new(routes, cards.size()).cells
	var columns: Dictionary[int, Array] = {}
	var height := 0.0
	for index: int in cards.size():
		columns.get_or_add(cells[index].x, []).append(index)
		height = maxf(height, cards[index].get_combined_minimum_size().y)
	start.reset_size()
	var x := start.size.x
	var lowest_opener := 0
	for edge: Vector2i in routes.implied:
		lowest_opener = maxi(lowest_opener, cells[edge.y].y if edge.x == Routes.START else 0)
	start.position_offset = Vector2(0.0, lowest_opener * (height + _gap) / 2.0)
	for column: int in range(1, columns.size() + 1):
		var width := 0.0
		var label_width := 0.0
		for index: int in columns[column]:
			width = maxf(width, cards[index].get_combined_minimum_size().x)
			label_width = maxf(label_width, _label_size(cards[index]).x)
		x += ceilf(_bend + label_width + _gap)
		for index: int in columns[column]:
			cards[index].size = Vector2(width, height)
			cards[index].position_offset = Vector2(x, cells[index].y * (height + _gap))
		x += width


func _keep_fitted() -> void:
	var view := Vector3(scroll_offset.x, scroll_offset.y, zoom)
	if _fitted != Vector3.ZERO and view.distance_to(_fitted) > 0.001:
		return
	var bounds := Rect2(start.position_offset, start.size)
	for card: Card in cards:
		bounds = bounds.merge(Rect2(card.position_offset, card.size))
	bounds = bounds.grow_individual(_gap, _gap, _bend, _gap * 1.5)
	var ratios := size / bounds.size
	zoom = clampf(minf(ratios.x, ratios.y), LEAST_FIT, 1.0)
	var spare := (size - bounds.size * zoom).max(Vector2.ZERO)
	scroll_offset = bounds.position * zoom - spare / 2.0
	_fitted = Vector3(scroll_offset.x, scroll_offset.y, zoom)


func _inlet_of(card: Card) -> Vector2:
	return (card.position_offset + card.inlet()) * zoom


func _outlet_of(card: Card) -> Vector2:
	return (card.position_offset + card.outlet()) * zoom


func _has_inlet_at(card: Card, point: Vector2) -> bool:
	return _inlet_of(card).distance_to(point) < 1.0


func _crosses_a_card(from: Vector2, to: Vector2) -> bool:
	for card: Card in cards:
		var inlet := _inlet_of(card)
		if inlet.x > from.x and inlet.x < to.x and absf(inlet.y - to.y) < card.size.y * zoom / 2.0:
			return true
	return false


func _label_text(card: Card) -> TextParagraph:
	var text := TextParagraph.new()
	var font_size := card.setting.get_theme_font_size(&"font_size")
	text.add_string(card.trigger, card.setting.get_theme_font(&"font"), font_size)
	text.width = Widgets.scaled(LONGEST_LABEL)
	text.max_lines_visible = 2
	text.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	return text


func _label_size(card: Card) -> Vector2:
	return _label_text(card).get_size() + Vector2(_gap, 0.0)


## Every edge into a move has the same words, so they share a label in front of it.
func _label_of(card: Card) -> Rect2:
	var extent := _label_size(card)
	var corner := _inlet_of(card) - Vector2(extent.x + _gap, extent.y / 2.0) * zoom
	return Rect2(corner, extent * zoom)


func _draw_labels() -> void:
	var is_linked: Dictionary[int, bool] = {}
	for edge: Vector2i in routes.implied + routes.links:
		is_linked[edge.y] = edge in routes.links
	for index: int in is_linked:
		var box := _label_of(cards[index])
		var ink := Widgets.color(&"accent_color" if is_linked[index] else &"font_readonly_color")
		_labels.draw_set_transform(box.position - scroll_offset, 0.0, Vector2.ONE * zoom)
		_labels.draw_rect(Rect2(Vector2.ZERO, box.size / zoom), Widgets.color(&"base_color"))
		_label_text(cards[index]).draw(_labels.get_canvas_item(), Vector2(_gap / 2.0, 0.0), ink)
