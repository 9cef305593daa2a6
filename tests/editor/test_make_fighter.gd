@tool
extends "editor_case.gd"

const FIGURE = "res://addons/melee_kit/library/figure.glb"


func test_the_dialog_shows_the_model_striking_its_dummy_before_anything_is_saved():
	var dialog = await _open(FIGURE)
	for frame in 600:
		await get_tree().process_frame
		if dialog.stage.has_struck:
			break
	check(dialog.stage.has_struck)
	check("lands on a dummy" in dialog.report.get_parsed_text())
	check(not FileAccess.file_exists(dialog.scene_path.text))
	dialog.hide()
	check_eq(dialog.stage.fighter, null)


func test_a_hand_a_clip_and_an_attack_are_corrected_in_the_dialog():
	var dialog = await _open(FIGURE)
	await _pick(dialog.hand, "Left")
	check_eq(dialog.stage.fighter.get_node("Hand").bone_name, "LeftHand")
	await _pick(dialog.hand, "Automatic")
	dialog.choose_model(KNIGHT)
	await _pick(dialog.corrections.lists.clips.idle, "guard")
	await _pick(dialog.corrections.lists.attacks.attack_1, "none")
	path = "res://made/corrected.tscn"
	dialog.scene_path.text = path
	dialog.create()
	await find_fighter()
	check_eq(fighter.idle_animation, "guard")
	check_eq(weapon.moveset.moves[0].animation, "attack_2")


func test_nothing_is_written_while_a_bone_is_wrong():
	var dialog = await _open(FIGURE)
	await _pick(dialog.corrections.lists.bones.LeftUpperLeg, "Head")
	check(dialog.get_ok_button().disabled)
	dialog.scene_path.text = "res://unmade/wrong.tscn"
	dialog.create()
	check(not DirAccess.dir_exists_absolute("res://unmade"))
	await _pick(dialog.corrections.lists.bones.LeftUpperLeg, "(automatic)")
	check(not dialog.get_ok_button().disabled)
	dialog.hide()


func test_fitted_clips_have_their_own_file_and_survive_a_reimport_with_the_tuning():
	var model := "res://own_figure.glb"
	DirAccess.copy_absolute(FIGURE, model)
	var files := EditorInterface.get_resource_filesystem()
	files.scan()
	await files.resources_reimported
	await settle()
	await make_fighter(CombatAuthoring.ROLE_FIRST_PERSON, model)
	weapon.moveset.moves[0].speed = 1.25
	var saved := save()
	check(saved.length() < 40_000 and path.replace(".tscn", "_clips.res") in saved)
	files.reimport_files([model])
	await find_fighter()
	check(save() == saved)
	check_eq(CombatAuthoring.get_warnings(fighter), [])
	check(timeline.chart.has_take())


func test_making_a_ragdoll_can_be_undone():
	await make_fighter(CombatAuthoring.ROLE_ENEMY)
	check(kit.dock.ragdoll.visible)
	kit.dock.ragdoll.pressed.emit()
	var shapes := save().count("CapsuleShape3D")
	check(shapes > 10 and not kit.dock.ragdoll.visible)
	await undo()
	check_eq(save().count("PhysicalBone"), 0)
	await redo()
	check_eq(save().count("CapsuleShape3D"), shapes)


func _open(model: String):
	kit.make_fighter.open()
	kit.make_fighter.choose_model(model)
	await settle()
	return kit.make_fighter


func _pick(list: OptionButton, text: String):
	var texts := range(list.item_count).map(list.get_item_text)
	list.select(texts.find(text))
	list.item_selected.emit(texts.find(text))
	await settle()
