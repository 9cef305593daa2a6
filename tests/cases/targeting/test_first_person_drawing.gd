extends TestCase
## What a first-person camera draws is known only to the renderer, so it has to be seen.


func test_only_its_own_camera_misses_the_head_and_no_wall_hides_the_weapon():
	var output = Screen.run(self, "res://cases/targeting/first_person_on_a_screen.gd")
	if output != null:
		check("hat [false, true, true] weapon true" in output, output)
