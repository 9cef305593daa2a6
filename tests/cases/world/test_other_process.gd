extends TestCase
## Snapshots and recordings that are made in one process and used in another.

const MAIN = "res://cases/world/elsewhere/main.gd"
const DEMO_FIGHT = "res://cases/world/elsewhere/arena"

var _file = OS.get_temp_dir().path_join("melee_kit_%d.bin" % OS.get_process_id())
## Only Jolt answers the same motion test in the same way every time.
var _is_exact = OS.has_feature("jolt")


func _exit_tree():
	DirAccess.remove_absolute(_file)


func test_a_snapshot_runs_on_in_another_process_with_its_spawned_enemies():
	var first = _run("skirmish", "save", _file, 0)
	var second = _run("skirmish", "restore", _file, 7)
	check(first.size() > 5 and second.size() > 5, "there are hits")
	check(first[0] != "0 spawned")
	check_eq(second[0], first[0])
	if _is_exact:
		check_eq(second, first)


func test_a_recording_plays_in_another_process_with_the_same_hits():
	var first = _run("skirmish", "record", _file, 0)
	var second = _run("skirmish", "play", _file, 7)
	for story in [first, second]:
		check(story.any(func(line): return "fighter.tscn enemy.tscn" in line), "the player hits")
	if _is_exact:
		check_eq(second, first)


func test_the_stored_demo_fight_has_the_hits_that_it_had():
	var story = _run("arena", "play", DEMO_FIGHT + ".fight", 3)
	var stored = FileAccess.get_file_as_string(DEMO_FIGHT + ".txt").split("\n", false)
	check(stored.size() > 3 and story.size() > 0)
	if _is_exact:
		check_eq(story.map(func(line): return line.get_slice("|", 0)), Array(stored))


func _run(level, part, file, spares):
	var arguments = ["--headless", "--path", ProjectSettings.globalize_path("res://")]
	arguments += ["--fixed-fps", "60", "--quit-after", "5000", "--script", MAIN]
	var output = []
	OS.execute(
		OS.get_executable_path(), arguments + ["--", level, part, file, str(spares)], output, true
	)
	check("ERROR" not in output[0], output[0])
	var lines = Array(output[0].split("\n")).filter(func(line): return line.begins_with("@"))
	return lines.map(func(line): return line.substr(1).strip_edges())
