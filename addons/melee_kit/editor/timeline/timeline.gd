@tool
extends VBoxContainer
## The timeline page: choosing a move, playing it on the model, and the buttons that edit it.

const Chart := preload("chart_input.gd")
const CueSounds := preload("cue_sounds.gd")
const EditedScene := preload("../edited_scene.gd")
const Edits := preload("../edits.gd")
const Preview := preload("preview.gd")
const Take := preload("take.gd")
const Widgets := preload("../widgets.gd")
const WindowEdits := preload("window_edits.gd")

const HIT_WINDOW_ID := 100
const CUE_ID := 101
const HELP := "Drag to scrub, or drag a bar. Ctrl snaps to frames, Delete removes, the wheel zooms."

var chart := Chart.new()
var cue_sounds := CueSounds.new()
var take_list := Widgets.drop_down("The move or clip that is shown.", 170)
var add_menu := MenuButton.new()
var status := Widgets.status_line()
var pan_bar := HScrollBar.new()
var fit_button: Button
var play_button: Button
var pose_button: Button
var suggest_button: Button

var _edits: Edits
var _window_edits: WindowEdits
var _preview: Preview
var _weapon: MeleeWeapon
var _move: CombatMove
var _clip: StringName
var _scroll := ScrollContainer.new()
var _clock := Widgets.label()


func _init(edits: Edits, preview: Preview) -> void:
	_edits = edits
	_window_edits = WindowEdits.new(edits)
	_preview = preview
	_build_toolbar()
	chart.size_flags_horizontal = SIZE_EXPAND_FILL
	chart.size_flags_vertical = SIZE_EXPAND_FILL
	chart.scrubbed.connect(scrub)
	chart.picked.connect(_inspect)
	chart.dragged.connect(_record_drag)
	chart.removal_asked.connect(_remove)
	chart.rows_pulled.connect(_pull_rows)
	_scroll.custom_minimum_size.y = Widgets.scaled(170)
	_scroll.size_flags_vertical = SIZE_EXPAND_FILL
	_scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	_scroll.add_child(chart)
	add_child(_scroll)
	add_child(Widgets.row([status, pan_bar]))
	pan_bar.custom_minimum_size.x = Widgets.scaled(240)
	pan_bar.size_flags_vertical = SIZE_SHRINK_CENTER
	pan_bar.step = 0.0
	pan_bar.value_changed.connect(chart.view.pan_to)
	chart.view.changed.connect(_show_view)
	add_child(cue_sounds)
	visibility_changed.connect(_stop_posing)


func _process(delta: float) -> void:
	if play_button.button_pressed and chart.has_take():
		var speed := 1.0 if _move == null else maxf(_move.speed, 0.0)
		var time := chart.playhead + delta * speed
		cue_sounds.play_between(chart.take, chart.playhead, time)
		_seek(fposmod(time, chart.take.length))


## Reads the weapon again, and keeps the shown move if it still has it. It may be null.
func show_weapon(weapon: MeleeWeapon) -> void:
	if not is_instance_valid(_weapon) or weapon != _weapon:
		_stop_posing()
		_weapon = weapon
		_move = null
		_clip = &""
		Widgets.say(status, HELP)
	if _weapon == null:
		chart.take = null
		return
	if _move != null and _move not in EditedScene.moves_of(_weapon):
		_move = null
		_clip = &""
	_reload()


## [param move] may be null.
func show_take(move: CombatMove, clip: StringName) -> void:
	_move = move
	_clip = clip
	Widgets.say(status, HELP)
	_reload()


## Turns to a move that has this window, unless the one shown does.
func show_window(window: AttackTraceNotify) -> void:
	chart.selected = window
	if window.animation.is_empty() or (chart.has_take() and window in chart.take.hit_windows):
		return
	for move: CombatMove in EditedScene.moves_of(_weapon):
		if window in CombatAuthoring.find_windows(_weapon, move):
			show_take(move, move.animation)
			return
	show_take(null, window.animation)


## Turns to the clip of a cue, unless it is shown.
func show_cue(cue: CombatCue) -> void:
	chart.selected = cue
	if cue.animation.is_empty() or (chart.has_take() and chart.take.has(cue)):
		return
	for move: CombatMove in EditedScene.moves_of(_weapon):
		if move.animation == cue.animation and cue.move in [&"", move.get_move_name()]:
			show_take(move, move.animation)
			return
	show_take(null, cue.animation)


func scrub(time: float) -> void:
	play_button.button_pressed = false
	pose_button.button_pressed = true
	_seek(time)


func _build_toolbar() -> void:
	take_list.item_selected.connect(_choose_take)
	take_list.size_flags_horizontal = SIZE_EXPAND_FILL
	play_button = Widgets.button("", &"Play", "Play the clip in a loop.", _play)
	play_button.toggle_mode = true
	play_button.toggled.connect(cue_sounds.stop.unbind(1))
	pose_button = Widgets.button(
		"Pose",
		&"GuiVisibilityVisible",
		"Show the model at the playhead. The pose is never saved.",
		_seek_again
	)
	pose_button.toggle_mode = true
	pose_button.toggled.connect(_pose.unbind(1))
	suggest_button = Widgets.button(
		"Suggest Windows", &"AutoKey", "Fit hit windows to the strikes in this clip.", _suggest
	)
	add_menu.text = "Add Window"
	add_menu.icon = Widgets.icon(&"Add")
	add_menu.tooltip_text = "Add a window or a cue at the playhead."
	add_menu.get_popup().add_item("Hit", HIT_WINDOW_ID)
	for kind: int in Chart.KIND_NAMES.size():
		add_menu.get_popup().add_item(Chart.KIND_NAMES[kind], kind)
	add_menu.get_popup().add_separator()
	add_menu.get_popup().add_item("Cue", CUE_ID)
	add_menu.get_popup().id_pressed.connect(_add_window)
	_clock.custom_minimum_size.x = Widgets.scaled(64)
	fit_button = Widgets.button("", &"CenterView", "Show the whole clip (F).", chart.view.fit)
	add_child(
		Widgets.row(
			[take_list, play_button, pose_button, _clock, fit_button, add_menu, suggest_button]
		)
	)


func _show_view() -> void:
	fit_button.disabled = not chart.view.is_zoomed()
	pan_bar.visible = chart.view.is_zoomed()
	pan_bar.set_block_signals(true)
	pan_bar.max_value = chart.view.length
	pan_bar.page = chart.view.span
	pan_bar.value = chart.view.start
	pan_bar.set_block_signals(false)


func _pull_rows(pixels: float) -> void:
	_scroll.scroll_vertical -= roundi(pixels)


func _reload() -> void:
	if _move == null and _clip.is_empty():
		_choose_first()
	if _move != null:
		_clip = _move.animation
	_list_takes()
	chart.take = Take.new(_weapon, _move, _clip)
	for button: Button in [play_button, pose_button, add_menu, suggest_button]:
		button.disabled = not chart.has_take()
	for kind: int in Chart.KIND_NAMES.size():
		add_menu.get_popup().set_item_disabled(kind + 1, _move == null)
	if CombatAuthoring._get_clip_names(_weapon).is_empty():
		Widgets.say(status, "No clips found. Set the weapon's Animation Mixer.", true)
	elif not chart.has_take():
		Widgets.say(status, 'There is no clip named "%s". Choose another Animation.' % _clip, true)
	_pose()


func _choose_first() -> void:
	var moves := EditedScene.moves_of(_weapon)
	var clips: PackedStringArray = CombatAuthoring._get_clip_names(_weapon)
	if not moves.is_empty():
		_move = moves[0]
	elif not clips.is_empty():
		_clip = clips[0]
		for window: AttackTraceNotify in CombatAuthoring.find_windows(_weapon, null):
			if window.animation in clips:
				_clip = window.animation
				return


func _list_takes() -> void:
	take_list.clear()
	var moves := EditedScene.moves_of(_weapon)
	if not moves.is_empty():
		take_list.add_separator("Moves")
	for move: CombatMove in moves:
		_list_take(move.get_move_name(), move, move.animation)
	take_list.add_separator("Clips")
	for clip: String in CombatAuthoring._get_clip_names(_weapon):
		_list_take(clip, null, clip)


func _list_take(title: String, move: CombatMove, clip: StringName) -> void:
	var index := take_list.item_count
	take_list.add_item("(no clip)" if title.is_empty() else title)
	take_list.set_item_metadata(index, [move, clip])
	if move == _move and clip == _clip:
		take_list.select(index)


func _choose_take(index: int) -> void:
	var choice: Array = take_list.get_item_metadata(index)
	show_take(choice[0], choice[1])


func _play() -> void:
	pose_button.button_pressed = true


func _pose() -> void:
	if pose_button.button_pressed and chart.has_take():
		_preview.start(_weapon, _clip)
	else:
		play_button.button_pressed = false
		_preview.stop()
	_seek_again()


func _stop_posing() -> void:
	pose_button.button_pressed = false


func _seek_again() -> void:
	_seek(chart.playhead)


func _seek(time: float) -> void:
	chart.playhead = clampf(time, 0.0, chart.take.length) if chart.has_take() else 0.0
	_clock.text = "%.3f s" % chart.playhead
	_preview.seek(chart.playhead)


func _inspect(object: Object) -> void:
	chart.selected = object
	if not EditedScene.can_edit(object):
		Widgets.say(status, EditedScene.FOREIGN)
	elif object is Node:
		EditedScene.select(object)
		EditorInterface.edit_node(object)
	else:
		EditorInterface.inspect_object(object, "", true)


func _record_drag(object: Object, before: Dictionary) -> void:
	var title := "Move Cue" if object is CombatCue else "Move Window"
	_edits.record("Set Attack Duration" if object is CombatMove else title, object, before)


func _add_window(id: int) -> void:
	if not chart.has_take():
		return
	if id == HIT_WINDOW_ID:
		_finish(_window_edits.add_hit_window(chart.take, chart.playhead))
	elif id == CUE_ID:
		_finish(_window_edits.add_cue(chart.take, chart.playhead))
	else:
		_finish(_window_edits.add_move_window(chart.take, id, chart.playhead))


func _remove(window: Object) -> void:
	_finish(_window_edits.remove(chart.take, window))


func _suggest() -> void:
	if chart.has_take():
		_finish(_window_edits.suggest(chart.take))


func _finish(report: String) -> void:
	Widgets.say(status, report)
	_reload()
