class_name Screen
## Starts another engine on a virtual screen, for what a headless one lacks.

const MANAGED = "res://support/with_openbox.sh"
const XVFB = "/usr/bin/xvfb-run"


## What a SceneTree script prints there, or null after skipping the test.
static func run(test, script):
	if not [XVFB, "/usr/bin/openbox"].all(FileAccess.file_exists):
		test.skip("xvfb or openbox is not installed")
		return null
	var arguments = ["-a", "timeout", "50", "sh", ProjectSettings.globalize_path(MANAGED)]
	arguments += [OS.get_executable_path(), "--audio-driver", "Dummy"]
	arguments += ["--path", ProjectSettings.globalize_path("res://"), "--fixed-fps", "60"]
	# Away from the pointer, so that freeing the mouse is what first brings it into the window.
	arguments += ["--position", "0,0", "--resolution", "64x64", "--script", script]
	var output = []
	OS.execute(XVFB, arguments, output, true)
	test.check("ERROR" not in output[0] and "leaked" not in output[0], output[0])
	return output[0]
