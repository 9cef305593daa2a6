@tool
extends Control
## Draws a take: a ruler, the speed of the blade's tip, a bar for each window, and the cues.

const EditedScene := preload("../edited_scene.gd")
const Take := preload("take.gd")
const TimeView := preload("time_view.gd")
const Widgets := preload("../widgets.gd")

const KIND_NAMES: Array[String] = ["Cancel", "Armor", "Invulnerable", "Parry"]
const KIND_COLORS: Array[Color] = [
	Color(0.35, 0.75, 0.45), Color(0.75, 0.6, 0.3), Color(0.6, 0.5, 0.9), Color(0.3, 0.7, 0.8)
]
const HIT_COLOR := Color(0.9, 0.38, 0.3)
const SOUND_COLOR := Color(0.4, 0.75, 0.95)
const EFFECT_COLOR := Color(0.95, 0.55, 0.85)
const RULER_STEPS: Array[float] = [
	0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 60.0
]
const TICKS_PER_STEP := 5

var view := TimeView.new()
var take: Take:
	set(value):
		if value == null:
			view.fit(0.0)
		elif take == null or value.clip != take.clip or value.length != view.length:
			view.fit(value.length)
		take = value
		var rows := 0 if take == null else take.windows().size() + take.cue_row_count
		custom_minimum_size.y = _row * (rows + 2)
		queue_redraw()
var playhead := 0.0:
	set(value):
		playhead = value
		queue_redraw()
var selected: Object:
	set(value):
		selected = value
		queue_redraw()

var _row := Widgets.scaled(24)
var _margin := Widgets.scaled(12)


func _init() -> void:
	view.changed.connect(queue_redraw)


func _draw() -> void:
	draw_rect(Rect2(Vector2.ZERO, size), Widgets.color(&"dark_color_2"))
	if not has_take():
		return
	_draw_ruler()
	_draw_speed()
	if take.has_attack_phase():
		_draw_attack_end()
	for window: Object in take.windows():
		_draw_bar(window)
	if not take.cues.is_empty():
		_draw_cues()
	var x := x_of(playhead)
	draw_line(Vector2(x, 0), Vector2(x, size.y), Widgets.color(&"accent_color"), Widgets.scaled(2))


func has_take() -> bool:
	return take != null and take.length > 0.0 and take.is_current()


## A time outside the clip is drawn at its edge, where it can still be grabbed.
func x_of(time: float) -> float:
	return lerpf(_margin, size.x - _margin, (within_clip(time) - view.start) / view.span)


func time_at(x: float) -> float:
	return view.start + inverse_lerp(_margin, size.x - _margin, x) * view.span


func within_clip(time: float) -> float:
	return 0.0 if is_nan(time) else clampf(time, 0.0, take.length)


## The seconds from one number of the ruler to the next.
func ruler_step() -> float:
	var least := view.span * Widgets.scaled(60) / maxf(size.x, 1.0)
	return RULER_STEPS[mini(RULER_STEPS.bsearch(least), RULER_STEPS.size() - 1)]


func bar_of(window: Object) -> Rect2:
	var left := x_of(window.start_time)
	var top := _cue_lane().end.y + _row * take.windows().find(window)
	return Rect2(left, top + 1, maxf(x_of(window.end_time) - left, 2.0), _row - 2)


func marker_of(cue: CombatCue) -> Rect2:
	var top := _cue_lane().position.y + _row * take.cue_rows[take.cues.find(cue)]
	return Rect2(x_of(cue.time) - _row / 2.0, top, _row, _row).grow(-Widgets.scaled(2))


## The tab by which the end of the attack phase is dragged.
func attack_end_tab() -> Rect2:
	return Rect2(x_of(take.attack_end()) - _margin / 2.0, _row + 2, _margin, _row - 4)


func _draw_ruler() -> void:
	var ink := Widgets.color(&"font_color")
	draw_rect(Rect2(0, 0, size.x, _row), Color(ink, 0.06))
	var tick := ruler_step() / TICKS_PER_STEP
	var last := floori(within_clip(time_at(size.x)) / tick)
	for index: int in range(ceili(within_clip(time_at(0.0)) / tick), last + 1):
		var x := x_of(index * tick)
		if index % TICKS_PER_STEP != 0:
			draw_line(Vector2(x, _row * 0.85), Vector2(x, _row), Color(ink, 0.25))
			continue
		draw_line(Vector2(x, 0), Vector2(x, size.y), Color(ink, 0.1))
		if x + Widgets.scaled(48) < size.x:
			_write(String.num(index * tick, 3), Rect2(x, 0, 0, _row), Color(ink, 0.7))


func _draw_speed() -> void:
	var peak: float = 0.0 if take.speeds.is_empty() else Array(take.speeds).max()
	if not is_finite(peak) or peak < 0.01:
		return
	var ink := Color(Widgets.color(&"font_color"), 0.55)
	var curve := PackedVector2Array()
	var left := x_of(0.0)
	var width := (x_of(take.length) - left) / take.speeds.size()
	for index: int in take.speeds.size():
		var top := lerpf(size.y - 1.0, _row * 1.5, take.speeds[index] / peak)
		curve.append(Vector2(left + width * (index + 0.5), top))
		draw_rect(Rect2(left + width * index, top, width, size.y - top), Color(ink, 0.1))
	draw_polyline(curve, ink, 1.0, true)
	var caption := "Tip speed, up to %.0f m/s" % peak
	_write(caption, Rect2(size.x - _margin, size.y - _row * 2.0, 0, _row), ink)


func _draw_attack_end() -> void:
	var ink := Widgets.color(&"warning_color")
	var tab := attack_end_tab()
	var x := tab.get_center().x
	draw_rect(Rect2(x, _row, x_of(take.length) - x, size.y), Color(ink, 0.04))
	draw_dashed_line(Vector2(x, _row), Vector2(x, size.y), ink, 1.0, Widgets.scaled(4))
	draw_rect(tab, ink)
	var is_set := take.move.attack_duration > 0.0
	_write("Attack ends %.2f s%s" % [take.attack_end(), "" if is_set else " (auto)"], tab, ink)


func _draw_bar(window: Object) -> void:
	var bar := bar_of(window)
	var tint := HIT_COLOR
	var title: String
	if window is CombatWindow:
		var kind := clampi(window.kind, 0, KIND_NAMES.size() - 1)
		tint = KIND_COLORS[kind]
		title = KIND_NAMES[kind]
	else:
		title = window.name
	var ink := Widgets.color(&"font_color")
	draw_rect(bar, Color(tint, 0.7 if EditedScene.can_edit(window) else 0.25))
	var is_selected: bool = is_instance_valid(selected) and window == selected
	draw_rect(bar, ink if is_selected else tint, false, Widgets.scaled(2))
	_write("%s  %.3f to %.3f s" % [title, window.start_time, window.end_time], bar, ink)


func _cue_lane() -> Rect2:
	return Rect2(0.0, _row * 2.0, size.x, _row * take.cue_row_count)


func _draw_cues() -> void:
	var ink := Widgets.color(&"font_color")
	draw_rect(_cue_lane(), Color(ink, 0.06))
	for cue: CombatCue in take.cues:
		_draw_marker(cue)
	if is_instance_valid(selected) and selected is CombatCue and selected in take.cues:
		draw_rect(marker_of(selected), ink, false, Widgets.scaled(2))
		_write("%s  %.3f s" % [selected.name, selected.time], marker_of(selected), ink)


## A cue with both a sound and an effect has the sound's icon in the effect's rim.
func _draw_marker(cue: CombatCue) -> void:
	var icon_name := &"KeyValue"
	var tint := Widgets.color(&"font_color")
	if cue.sound != null:
		icon_name = &"AudioStreamPlayer"
		tint = SOUND_COLOR
	elif cue.effect != null:
		icon_name = &"GPUParticles3D"
		tint = EFFECT_COLOR
	var marker := marker_of(cue)
	var alpha := 1.0 if EditedScene.can_edit(cue) else 0.35
	draw_rect(marker, Widgets.color(&"dark_color_2").lerp(tint, 0.25 * alpha))
	draw_rect(marker, Color(tint if cue.effect == null else EFFECT_COLOR, alpha), false, 1.0)
	var inside := marker.grow(-Widgets.scaled(3))
	draw_texture_rect(Widgets.icon(icon_name), inside, false, Color(Color.WHITE, alpha))


## Writes to the right of a box, or where that has no room, to its left or inside it.
func _write(text: String, box: Rect2, ink: Color) -> void:
	if box.end.x < 0.0 or box.position.x > size.x:
		return
	var font := get_theme_font(&"font", &"Label")
	var font_size := get_theme_font_size(&"font_size", &"Label")
	var gap := _margin / 2.0
	var width := font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size).x
	var x := box.end.x + gap
	if x + width > size.x:
		x = box.position.x - gap - width
	if x < 0.0:
		x = maxf(box.position.x, 0.0) + gap
	var y := box.get_center().y + (font.get_ascent(font_size) - font.get_descent(font_size)) / 2.0
	draw_string(font, Vector2(x, y), text, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size, ink)
