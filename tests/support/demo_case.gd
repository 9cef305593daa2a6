class_name DemoCase
extends InputCase
## Opens a scene of the demo, with the demo's own input actions.


func load_level(path):
	var settings = ConfigFile.new()
	settings.load(ProjectSettings.globalize_path("res://") + "../godot_project/project.godot")
	for action in settings.get_section_keys("input"):
		if not InputMap.has_action(action):
			add_action(action, settings.get_value("input", action).events)
	var level = load("res://demo/" + path).instantiate()
	body = level.get_node("Player")
	return level
