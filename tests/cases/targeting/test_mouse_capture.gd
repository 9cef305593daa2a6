extends TestCase
## A headless engine has no mouse to capture, so this starts another on a virtual screen.

const MANAGED = "res://cases/targeting/with_openbox.sh"
const XVFB = "/usr/bin/xvfb-run"


func test_escape_frees_the_mouse_and_a_click_takes_it_back():
	if not [XVFB, "/usr/bin/openbox"].all(FileAccess.file_exists):
		skip("xvfb or openbox is not installed")
		return
	var arguments = ["-a", "timeout", "50", "sh", ProjectSettings.globalize_path(MANAGED)]
	arguments += [OS.get_executable_path(), "--audio-driver", "Dummy"]
	arguments += ["--path", ProjectSettings.globalize_path("res://"), "--fixed-fps", "60"]
	# Away from the pointer, so that Escape is what first brings it into the window.
	arguments += ["--position", "0,0", "--resolution", "64x64"]
	arguments += ["--script", "res://cases/targeting/mouse_on_a_screen.gd"]
	var output = []
	OS.execute(XVFB, arguments, output, true)
	var modes = [Input.MOUSE_MODE_CAPTURED, Input.MOUSE_MODE_VISIBLE]
	check("modes %s" % [modes + modes] in output[0], output[0])
	check("ERROR" not in output[0], output[0])
