@tool
extends "editor_case.gd"


func test_previewing_poses_the_blade_and_never_reaches_the_saved_scene():
	await make_fighter()
	var saved := save()
	for time in [0.1, 0.38]:
		timeline.scrub(time)
		await settle()
		var want := (
			CombatAuthoring._sample_blade(weapon, timeline.chart.take.clip, time, time, 1)[1]
		)
		check_near(kit.preview.transform_of(weapon.blade_tip).origin, want, 0.005)
		check(save() == saved)
	kit.dock.tabs.current_tab = 1
	check(not kit.preview.is_showing())
	check(save() == saved)


func test_dragging_bars_and_the_attack_end_can_be_undone():
	await make_fighter()
	var chart: Control = timeline.chart
	var window: AttackTraceNotify = chart.take.hit_windows[0]
	var end := window.end_time
	var edge := Vector2(chart.bar_of(window).position.x, chart.bar_of(window).get_center().y)
	await check_undoable(_drag_to.bind(edge, 0.1), "start")
	check_near(window.start_time, 0.1, 0.002)
	check_eq(window.end_time, end)
	await check_undoable(_drag_to.bind(chart.bar_of(window).get_center(), -5.0), "whole")
	check_eq(window.start_time, 0.0)
	check_near(window.end_time, end - 0.1, 0.002)
	await check_undoable(_drag_to.bind(chart.attack_end_tab().get_center(), 0.7), "attack end")
	check_near(chart.take.move.attack_duration, 0.7, 0.002)


func test_a_click_or_a_cancelled_drag_changes_nothing():
	await make_fighter()
	var saved := save()
	var middle: Vector2 = timeline.chart.bar_of(timeline.chart.take.hit_windows[0]).get_center()
	drag(timeline.chart._gui_input, middle, middle)
	drag(timeline.chart._gui_input, middle, middle + Vector2(50, 0), MOUSE_BUTTON_RIGHT)
	check(save() == saved)
	check(not history().has_undo())


func test_adding_removing_and_suggesting_windows_can_be_undone():
	await make_fighter()
	var chart: Control = timeline.chart
	var strike := Vector2(chart.take.hit_windows[0].start_time, chart.take.hit_windows[0].end_time)
	var menu: PopupMenu = timeline.add_menu.get_popup()
	await check_undoable(menu.id_pressed.emit.bind(CombatWindow.KIND_CANCEL), "add cancel")
	await check_undoable(_delete.bind(chart.take.move_windows[0]), "remove cancel")
	await check_undoable(_delete.bind(chart.take.hit_windows[0]), "remove hit")
	check_eq(chart.take.windows().size(), 0)
	await check_undoable(timeline.suggest_button.pressed.emit, "suggest new")
	await check_undoable(menu.id_pressed.emit.bind(timeline.HIT_WINDOW_ID), "add hit")
	var window: AttackTraceNotify = chart.take.hit_windows[0]
	window.start_time -= 0.05
	await check_undoable(timeline.suggest_button.pressed.emit, "suggest again")
	check_eq(chart.take.hit_windows.size(), 2)
	check_near(window.start_time, strike.x, 0.001)
	check_near(window.end_time, strike.y, 0.001)


func test_windows_of_an_instanced_scene_are_left_alone():
	await make_fighter()
	EditorInterface.open_scene_from_path(path.replace(".tscn", "_practice.tscn"))
	await settle()
	var window: AttackTraceNotify = timeline.chart.take.hit_windows[0]
	var start := window.start_time
	_drag_to(timeline.chart.bar_of(window).get_center(), 0.0)
	_delete(window)
	check_eq(window.start_time, start)
	check(window.is_inside_tree())
	check("another scene" in timeline.status.text)


func test_an_import_shows_in_the_table_and_can_be_undone():
	await make_fighter()
	kit.dock.tabs.current_tab = 1
	var page: Control = kit.dock.frame_data
	check_eq(page.table.get_root().get_child_count(), weapon.moveset.moves.size())
	page.export_to("user://moves.json")
	var data: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("user://moves.json"))
	data.windows[0].damage = 77
	data.weapons[0].moves.pop_back()
	weapon.moveset.moves[-1].swing_sound = AudioStreamWAV.new()
	FileAccess.open("user://moves.json", FileAccess.WRITE).store_string(JSON.stringify(data))
	await check_undoable(page.import_from.bind("user://moves.json"), page.status.text)
	check_eq(page.table.get_root().get_child(0).get_text(5), "77")

	var steps := history().get_history_count()
	FileAccess.open("user://moves.json", FileAccess.WRITE).store_string("{ nonsense")
	page.import_from("user://moves.json")
	check("line 1" in page.status.text, page.status.text)
	check_eq(history().get_history_count(), steps)


func _drag_to(from: Vector2, time: float):
	var to := Vector2(timeline.chart.x_of(time), from.y)
	drag(timeline.chart._gui_input, from, to)


func _delete(window: Object):
	var key := InputEventKey.new()
	key.keycode = KEY_DELETE
	key.pressed = true
	timeline.chart.selected = window
	timeline.chart._gui_input(key)
