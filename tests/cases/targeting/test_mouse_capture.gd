extends TestCase
## A headless engine has no mouse to capture.


func test_escape_frees_the_mouse_and_a_click_takes_it_back():
	var output = Screen.run(self, "res://cases/targeting/mouse_on_a_screen.gd")
	var modes = [Input.MOUSE_MODE_CAPTURED, Input.MOUSE_MODE_VISIBLE]
	if output != null:
		check("modes %s" % [modes + modes] in output, output)


func test_a_captured_click_goes_past_a_crosshair_and_not_past_a_button():
	var output = Screen.run(self, "res://cases/targeting/crosshair_on_a_screen.gd")
	if output != null:
		check("clicks [1, 0]" in output, output)
