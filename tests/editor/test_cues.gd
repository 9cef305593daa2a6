@tool
extends "editor_case.gd"

const SOUND = "res://addons/melee_kit/sounds/swing.wav"


func test_adding_dragging_and_removing_a_cue_can_be_undone():
	await make_fighter()
	var chart: Control = timeline.chart
	timeline.scrub(0.2)
	await check_undoable(timeline.add_menu.get_popup().id_pressed.emit.bind(timeline.CUE_ID), "add")
	var cue: CombatCue = chart.take.cues[0]
	check_eq([cue.get_parent(), cue.animation], [fighter, chart.take.clip])
	check_near(cue.time, 0.2, 0.0001)
	await select(weapon)
	var from: Vector2 = chart.marker_of(cue).get_center()
	var to := Vector2(chart.x_of(0.45), from.y)
	await check_undoable(drag.bind(chart._gui_input, from, to), "drag")
	check_near(cue.time, 0.45, 0.0001)
	check_eq(EditorInterface.get_inspector().get_edited_object(), cue)
	drag(chart._gui_input, to, from, MOUSE_BUTTON_RIGHT)
	check_near(cue.time, 0.45, 0.0001, "after a cancelled drag")
	await check_undoable(_press_delete, "remove")
	check(chart.take.cues.is_empty())


func test_the_lane_has_the_shown_moves_cues_and_none_covers_another():
	await make_fighter()
	var cues := [_add_cue(0, 0.3), _add_cue(0, 0.3), _add_cue(0, 0.6), _add_cue(1, 0.3)]
	_add_cue(0, 0.1).move = &"another"
	await settle()
	var chart: Control = timeline.chart
	check_eq(chart.take.cues.size(), 3)
	check_eq(chart.take.cue_row_count, 2)
	check(not chart.marker_of(cues[0]).intersects(chart.marker_of(cues[1])))
	check(not chart.marker_of(cues[0]).intersects(chart.bar_of(chart.take.hit_windows[0])))
	await select(cues[3])
	check_eq(chart.take.move, weapon.moveset.moves[1], "selecting a cue turns to its move")


func test_a_sound_plays_when_playback_passes_its_cue():
	await make_fighter()
	_add_cue(0, 0.0).sound = load(SOUND)
	_add_cue(0, 0.3).sound = load(SOUND)
	_add_cue(0, 0.3)
	await settle()
	timeline.scrub(0.5)
	check_eq(_count_sounds(), 0, "scrubbing is silent")
	timeline.scrub(0.1)
	timeline.play_button.button_pressed = true
	timeline._process(0.1)
	check_eq(_count_sounds(), 0)
	timeline._process(0.2)
	check_eq(_count_sounds(), 1)
	timeline._process(timeline.chart.take.length - 0.35)
	check_eq(_count_sounds(), 2, "the cue at 0 is passed as the clip wraps round")
	timeline.play_button.button_pressed = false
	check_eq(_count_sounds(), 0)


func test_cues_of_an_instanced_scene_are_left_alone():
	await make_fighter()
	_add_cue(0, 0.3)
	save()
	EditorInterface.open_scene_from_path(path.replace(".tscn", "_practice.tscn"))
	await settle()
	var cue: CombatCue = timeline.chart.take.cues[0]
	var from: Vector2 = timeline.chart.marker_of(cue).get_center()
	drag(timeline.chart._gui_input, from, from + Vector2(40, 0))
	_press_delete()
	check_near(cue.time, 0.3, 0.0001)
	check(cue.is_inside_tree() and "another scene" in timeline.status.text)


func _add_cue(move: int, time: float) -> CombatCue:
	var cue := CombatCue.new()
	cue.animation = weapon.moveset.moves[move].animation
	cue.time = time
	weapon.add_child(cue, true)
	cue.owner = fighter
	return cue


func _count_sounds() -> int:
	return timeline.cue_sounds.get_children().filter(func(voice): return voice.playing).size()


func _press_delete():
	var key := InputEventKey.new()
	key.keycode = KEY_DELETE
	key.pressed = true
	timeline.chart._gui_input(key)
