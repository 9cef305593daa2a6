extends SceneTree
## Compiles the scripts named after "--". The "lint" feature tag makes untyped declarations errors.


func _initialize() -> void:
	var probe := GDScript.new()
	probe.source_code = "var untyped = 1"
	Engine.print_error_messages = false
	var is_check_on := probe.reload() != OK
	Engine.print_error_messages = true
	if not is_check_on:
		push_error("The untyped-declaration check is off: see tests/project.godot.")
	for path in OS.get_cmdline_user_args():
		load(path)
	quit()
