@tool
extends "editor_case.gd"


func test_a_window_shows_only_what_its_mode_uses_and_lists_the_clips():
	await make_fighter()
	var window = CombatAuthoring.find_windows(weapon, null)[0]
	for mode in [AttackTraceNotify.MODE_CONE, AttackTraceNotify.MODE_BLADE]:
		window.mode = mode
		check_eq(_is_shown(window, "cone_angle_degrees"), mode == AttackTraceNotify.MODE_CONE)
		check(_is_shown(window, "start_time") and not _is_shown(window, "auto_open"))
	for named in [[window, "animation"], [window, "move"], [fighter, "run_animation"]]:
		check("attack_2" in _property(named[0], named[1]).hint_string.split(","), named[1])


func test_classes_have_help_pages():
	var editor = EditorInterface.get_script_editor()
	var pages = {MeleeWeapon = "A blade, a fist", CombatMove = "One attack, dodge or guard"}
	for type in pages:
		editor.goto_help("class_name:" + type)
		await settle()
		var help = editor.find_children(type, "EditorHelp", true, false)[0]
		var text = help.find_children("*", "RichTextLabel", true, false)[0]
		while not text.is_finished():
			await settle()
		check(pages[type] in text.get_parsed_text(), type)


func _property(object, property):
	return object.get_property_list().filter(func(it): return it.name == property)[0]


func _is_shown(object, property):
	return _property(object, property).usage & PROPERTY_USAGE_EDITOR != 0
