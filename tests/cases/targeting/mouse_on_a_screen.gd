extends SceneTree
## Run by test_mouse_capture.gd on a real screen. Prints the mouse's mode after each step.


func _initialize():
	var input = CombatPlayerInput.new()
	root.add_child(Build.with(CombatCharacterBody.new(), {}, [CombatCamera.new(), input]))
	var escape = Build.with(InputEventKey.new(), {physical_keycode = KEY_ESCAPE, pressed = true})
	var click = Build.with(InputEventMouseButton.new(), {button_index = 1, pressed = true})
	var modes = []
	for step in [
		func(): pass,
		Input.parse_input_event.bind(escape),
		Input.parse_input_event.bind(click),
		input.set_enabled.bind(false),
	]:
		step.call()
		for frame in 4:
			await process_frame
		modes.append(Input.mouse_mode)
	print("modes ", modes)
	quit()
