@tool
extends "editor_case.gd"


func test_every_class_has_an_icon():
	var config := ConfigFile.new()
	config.load("res://addons/melee_kit/melee_kit.gdextension")
	var classes := Array(ClassDB.get_class_list()).filter(
		func(it):
			return (
				ClassDB.class_get_api_type(it)
				in [ClassDB.API_EXTENSION, ClassDB.API_EDITOR_EXTENSION]
			)
	)
	check(classes.has("MeleeWeapon"))
	for it in classes:
		if it not in ["CombatCounters", "CombatEditorPlugin", "CombatInputListener"]:
			var icon: String = "res://addons/melee_kit/" + config.get_value("icons", it, "")
			check(ResourceLoader.exists(icon) and load(icon) is Texture2D, it + " has an icon")


func test_make_fighter_keeps_its_model_when_a_made_scene_is_selected_and_saves_outside_addons():
	await make_fighter()
	EditorInterface.get_resource_filesystem().scan()
	await EditorInterface.get_resource_filesystem().filesystem_changed
	await settle()
	for made in [path, path.replace(".tscn", "_practice.tscn")]:
		EditorInterface.select_file(made)
		await settle()
		check_eq(EditorInterface.get_selected_paths(), [made])
		kit.make_fighter.open()
		check_eq(kit.make_fighter.model_path.text, KNIGHT)
		check_eq(kit.make_fighter.scene_path.text, "res://knight_player.tscn")
		kit.make_fighter.hide()


func test_make_fighter_opens_a_scene_without_warnings_and_never_replaces_a_file():
	await make_fighter()
	check_eq(fighter.scene_file_path, path)
	check("attack_1" in kit.make_fighter.report.get_parsed_text())
	var practice: Node = load(path.replace(".tscn", "_practice.tscn")).instantiate()
	for node in practice.find_children("*"):
		check_eq(CombatAuthoring.get_warnings(node), [], node.name)
	check(practice.has_node("Player/Bars") and practice.has_node("Dummy/Bars"))
	var enemy: Node = CombatAuthoring.make_fighter(load(KNIGHT), CombatAuthoring.ROLE_ENEMY).fighter
	check_eq(practice.get_node("Dummy/Vitals").team, enemy.get_node("Vitals").team)
	enemy.free()
	practice.free()
	weapon.damage_scale = 3.0
	var saved := save()
	kit.make_fighter.create()
	check("already exists" in kit.make_fighter.status.text)
	check(FileAccess.get_file_as_string(path) == saved)
	kit.make_fighter.choose_model("res://project.godot")
	check(kit.make_fighter.get_ok_button().disabled)


func test_opening_and_saving_five_times_changes_no_file():
	await make_fighter()
	var first := FileAccess.get_file_as_string(path)
	for i in 5:
		EditorInterface.close_scene()
		await settle()
		EditorInterface.open_scene_from_path(path)
		await find_fighter()
		await select(CombatAuthoring.find_windows(weapon, null)[i % 2])
		check(save() == first, "save %d" % i)


func test_nothing_simulates():
	await make_fighter(CombatAuthoring.ROLE_ENEMY)
	var window := CombatAuthoring.find_windows(weapon, null)[0]
	var signals := []
	window.began.connect(signals.append.bind("began"))
	weapon.attack_started.connect(signals.append)
	var tip := weapon.blade_tip.global_position
	fighter.move_intent = Vector3.FORWARD
	timeline.play_button.button_pressed = true
	timeline.scrub(window.start_time)
	for i in 30:
		await get_tree().physics_frame
	check_eq(fighter.position, Vector3.ZERO)
	check_eq(weapon.blade_tip.global_position, tip)
	check_eq(signals, [])


func test_warnings_follow_edits_to_other_nodes_and_their_undo():
	await make_fighter()
	var window := CombatAuthoring.find_windows(weapon, null)[0]
	var shown := {}
	var look := func(node): shown[node] = CombatAuthoring.get_warnings(node)
	get_tree().node_configuration_warning_changed.connect(look)
	var manager := EditorInterface.get_editor_undo_redo()
	manager.create_action("Clear")
	manager.add_do_property(weapon, "blade_tip", null)
	manager.add_undo_property(weapon, "blade_tip", weapon.blade_tip)
	manager.commit_action()
	await settle()
	check(not shown[weapon].is_empty() or not shown[window].is_empty())
	await undo()
	check(shown[weapon].is_empty() and shown[window].is_empty())
	fighter.get_node("Model").free()
	await settle()
	check(not shown[window].is_empty(), "after a change to the tree")
	get_tree().node_configuration_warning_changed.disconnect(look)


func test_windows_survive_a_reimport_in_mid_preview():
	var model := "res://own_knight.glb"
	DirAccess.copy_absolute(KNIGHT, model)
	var files := EditorInterface.get_resource_filesystem()
	files.scan()
	await files.resources_reimported
	await settle()
	await make_fighter(CombatAuthoring.ROLE_ENEMY, model)
	CombatAuthoring.find_windows(weapon, null)[0].start_time = 0.123
	var moves := CombatAuthoring.export_moves(fighter)
	var saved := save()
	var old_model := fighter.get_node("Model").get_instance_id()
	timeline.scrub(0.4)
	files.reimport_files([model])
	await find_fighter()
	check(fighter.get_node("Model").get_instance_id() != old_model, "the model was replaced")
	check(CombatAuthoring.export_moves(fighter) == moves)
	check(fighter.get_node("Model/AnimationPlayer").has_animation_library("fitted"))
	check(_without_ids(save()) == _without_ids(saved))
	check(timeline.chart.has_take())


func test_a_move_picks_its_clip_and_links_from_drop_downs():
	await make_fighter()
	var move: CombatMove = weapon.moveset.moves[0]
	EditorInterface.inspect_object(move)
	await settle()
	await check_undoable(_pick.bind("links", "attack_3"), "links")
	check_eq(move.links, ["attack_3"])
	await check_undoable(_pick.bind("animation", "attack_2"), "animation")
	check_eq(move.animation, "attack_2")


func _pick(property: String, text: String):
	for editor in EditorInterface.get_inspector().find_children("*", "EditorProperty", true, false):
		if editor.get_edited_property() == property:
			editor.menu.about_to_popup.emit()
			var popup: PopupMenu = editor.menu.get_popup()
			for index in popup.item_count:
				if popup.get_item_text(index) == text:
					popup.index_pressed.emit(index)
					return
