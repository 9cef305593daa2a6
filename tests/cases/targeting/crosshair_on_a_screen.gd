extends SceneTree
## Run by test_mouse_capture.gd on a real screen. Prints the attacks of a click on each control.


func _initialize():
	var body = Build.with(OwnBody.new(), {}, [CombatCamera.new(), CombatPlayerInput.new()])
	root.add_child(Build.alive(body))
	var counts = []
	for control in [ColorRect.new(), Button.new()]:
		root.add_child(control)
		control.set_anchors_and_offsets_preset(Control.PRESET_FULL_RECT)
		body.heard.clear()
		for pressed in [false, true, false]:
			for frame in 10:
				await process_frame
			var properties = {button_index = 1, pressed = pressed, position = root.size / 2.0}
			Input.parse_input_event(Build.with(InputEventMouseButton.new(), properties))
		counts.append(body.heard.count("+light"))
		await process_frame
		control.free()
	print("clicks ", counts)
	quit()
