@tool
extends GraphNode
## A move in the graph, or with no move, the start. It is two lines high, so that many fit.

const EditedScene := preload("../edited_scene.gd")
const Widgets := preload("../widgets.gd")
const Words := preload("words.gd")

const TEXT_SIZE := 12

var move: CombatMove
## The label of every edge that ends here.
var trigger: String
var flag := _small_label()
var setting := _small_label()
var figures := _small_label()
var is_live := false:
	set(value):
		if value != is_live:
			is_live = value
			_restyle()

var _warning := TextureRect.new()


func _init() -> void:
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	title = "Start"
	tooltip_text = "The fighter at rest. Its edges lead to the moves that open a chain."
	selectable = false
	_warning.texture = Widgets.icon(&"NodeWarning")
	_warning.stretch_mode = TextureRect.STRETCH_KEEP_CENTERED
	_warning.mouse_filter = MOUSE_FILTER_IGNORE
	_warning.hide()
	flag.add_theme_color_override(&"font_color", Widgets.color(&"warning_color"))
	var heading: Label = get_titlebar_hbox().get_child(0, true)
	heading.add_theme_stylebox_override(&"normal", StyleBoxEmpty.new())
	heading.add_theme_font_size_override(&"font_size", roundi(Widgets.scaled(TEXT_SIZE + 1)))
	heading.add_theme_color_override(&"font_color", Widgets.color(&"font_hover_color"))
	get_titlebar_hbox().add_child(flag)
	get_titlebar_hbox().add_child(_warning)
	setting.size_flags_horizontal = SIZE_EXPAND_FILL
	var line := Widgets.row([setting, figures])
	line.mouse_filter = MOUSE_FILTER_IGNORE
	line.add_theme_constant_override(&"separation", roundi(Widgets.scaled(10)))
	add_child(line)
	add_theme_constant_override(&"separation", 0)
	add_theme_stylebox_override(&"slot", StyleBoxEmpty.new())
	_restyle()


## [param row] is the move's frame data.
func show_row(row: Dictionary) -> void:
	move = row.move
	selectable = true
	title = "(no clip)" if move.get_move_name().is_empty() else String(move.get_move_name())
	trigger = Words.trigger(move)
	setting.text = Words.setting(move)
	figures.text = Words.figures(row)
	flag.text = Words.flags(row.problems)
	_warning.visible = not row.problems.is_empty()
	tooltip_text = "\n".join(PackedStringArray([trigger]) + PackedStringArray(row.problems))
	self_modulate.a = 1.0 if EditedScene.can_edit(move) else 0.45
	var ink := Widgets.color(&"accent_color")
	set_slot(
		0, true, 0, ink, move.kind == CombatMove.KIND_ATTACK or not move.links.is_empty(), 0, ink
	)
	_restyle()


## Where edges end, from the card's corner.
func inlet() -> Vector2:
	return Vector2(0.0, size.y / 2.0) if get_input_port_count() == 0 else get_input_port_position(0)


func outlet() -> Vector2:
	return Vector2(size.x, inlet().y)


func _small_label() -> Label:
	var made := Widgets.label()
	made.add_theme_stylebox_override(&"normal", StyleBoxEmpty.new())
	made.add_theme_font_size_override(&"font_size", roundi(Widgets.scaled(TEXT_SIZE)))
	return made


func _restyle() -> void:
	var fill := Widgets.color(&"base_color").lerp(Widgets.color(&"font_color"), 0.08)
	var rim := fill.lerp(Widgets.color(&"font_color"), 0.2)
	if is_live:
		rim = Widgets.color(&"success_color")
		fill = fill.lerp(rim, 0.35)
	elif _warning.visible:
		rim = Widgets.color(&"warning_color")
	var chosen := Widgets.color(&"accent_color")
	begin_bulk_theme_override()
	add_theme_stylebox_override(&"titlebar", _half(SIDE_BOTTOM, fill, rim))
	add_theme_stylebox_override(&"titlebar_selected", _half(SIDE_BOTTOM, fill, chosen))
	add_theme_stylebox_override(&"panel", _half(SIDE_TOP, fill, rim))
	add_theme_stylebox_override(&"panel_selected", _half(SIDE_TOP, fill, chosen))
	add_theme_stylebox_override(&"panel_focus", StyleBoxEmpty.new())
	end_bulk_theme_override()


## The box of the title or of the body, which is open where it meets the other.
func _half(seam: Side, fill: Color, rim: Color) -> StyleBoxFlat:
	var box := StyleBoxFlat.new()
	box.bg_color = fill
	box.border_color = rim
	box.set_border_width_all(roundi(Widgets.scaled(1)))
	box.set_border_width(seam, 0)
	var outer := [CORNER_TOP_LEFT, CORNER_TOP_RIGHT]
	if seam == SIDE_TOP:
		outer = [CORNER_BOTTOM_LEFT, CORNER_BOTTOM_RIGHT]
	for corner: Corner in outer:
		box.set_corner_radius(corner, roundi(Widgets.scaled(4)))
	box.set_content_margin_all(Widgets.scaled(11))
	box.set_content_margin(seam, 0.0)
	box.set_content_margin(SIDE_TOP if seam == SIDE_BOTTOM else SIDE_BOTTOM, Widgets.scaled(2))
	return box
