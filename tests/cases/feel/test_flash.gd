extends TestCase
## The flash is known only to the renderer, so it has to be seen.


func test_a_target_lights_up_and_keeps_an_overlay_of_its_own():
	var output = Screen.run(self, "res://cases/feel/flash_on_a_screen.gd")
	if output != null:
		check("lit [false, true, false, false] kept true" in output, output)
