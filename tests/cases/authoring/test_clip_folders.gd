extends AuthoringCase
## Folders of clips for another skeleton, whose hips travel and whose names say little.

const FILES = {
	"sword and shield idle": ["shield_idle", Vector3.ZERO],
	"sword and shield run (2)": ["shield_run", Vector3(0, 0, 4.5)],
	"sword and shield walk": ["shield_walk_back", Vector3(0, 0, -1.6)],
	"sword and shield strafe": ["shield_strafe_right", Vector3(-2, 0, 0)],
	"sword and shield strafe (3)": ["shield_strafe_left", Vector3(2, 0, 0)],
	"sword and shield slash": ["shield_light_1", Vector3(0, 0, 1)],
	"sword and shield death": ["shield_death", Vector3(0, 0, 0.5)],
}

## Both physics engines run these tests at once, in one user folder.
var folder = "user://%d clips" % OS.get_process_id()


func _ready():
	DirAccess.make_dir_absolute(folder)


func _exit_tree():
	for file in DirAccess.get_files_at(folder):
		DirAccess.remove_absolute(folder.path_join(file))
	DirAccess.remove_absolute(folder)


func test_each_clip_gets_the_job_that_it_does_and_no_file_changes():
	_save_files()
	var before = _hashes()
	var made = CombatAuthoring.make_fighter(load(Models.FIGURE), CombatAuthoring.ROLE_ENEMY, folder)
	var jobs = ["idle", "run", "walk_back", "strafe_right", "strafe_left"]
	check_eq(jobs.map(func(job): return made.clips[job]), FILES.keys().slice(0, 5))
	check_eq([made.style, made.attacks], ["shield", {"sword and shield slash": "light"}])
	check_eq(_hashes(), before)
	await check_moves_land(await add_saved(made), made.dummy)


func test_travel_in_the_hips_carries_the_body_which_still_stands_and_falls():
	_save_files()
	var fighter = await add_saved(CombatAuthoring.make_fighter(Models.figure(1.2), 0, folder))
	check_near(place_of(fighter, "LeftToes").y, 0.03, 0.03, "it stands on the ground")
	check_near(await slide_of(fighter, "LeftToes", Vector3.FORWARD), 0.0, 0.2)
	check_near(place_of(fighter, "Hips").z, fighter.position.z, 0.3, "it runs in place")
	await run_for(1.0)
	var start = fighter.position
	fighter.request(&"light")
	await run_for(2.0)
	check(start.z - fighter.position.z > 0.6, "the slash carried it")
	vitals_of(fighter).health = 0.0
	await run_for(3.0)
	check(place_of(fighter, "Hips").y < 0.35 and place_of(fighter, "Head").y < 0.45, "it lies")


func test_a_models_own_clips_that_travel_are_copied_and_held_in_place():
	var run = Models.library_clip("run", Vector3(0, 0, 4.5))
	var keys = var_to_bytes_with_objects(run)
	var fighter = await add_saved(CombatAuthoring.make_fighter(Models.figure_with({Run = run})))
	check_eq(fighter.run_animation, &"fitted/Run")
	check_near(fighter.clip_speed_run, 4.5, 0.02)
	check_near(await slide_of(fighter, "LeftToes", Vector3.FORWARD), 0.0, 0.2)
	check(var_to_bytes_with_objects(run) == keys)


func test_a_folder_with_no_clips_or_too_many_is_refused():
	for row in [[0, "has no .fbx"], [501, "at most 500"]]:
		for number in row[0]:
			FileAccess.open(folder.path_join("%d.FBX" % number), FileAccess.WRITE)
		var made = CombatAuthoring.make_fighter(load(Models.FIGURE), 0, folder)
		check_eq(made.fighter, null)
		check(row[1] in made.missing[0], made.missing[0])


func test_a_broken_file_is_named_and_the_rest_are_used():
	allow_errors()
	Models.save_like_mixamo(folder.path_join("idle.glb"), Models.library_clip("idle"))
	FileAccess.open(folder.path_join("half.glb"), FileAccess.WRITE).store_string("glTF")
	var made = CombatAuthoring.make_fighter(load(Models.FIGURE), 0, folder)
	add(made.fighter)
	check_eq(made.clips.idle, "idle")
	check("half.glb" in made.missing[0], made.missing[0])


func _save_files():
	for file in FILES:
		var clip = Models.library_clip(FILES[file][0], FILES[file][1])
		Models.save_like_mixamo(folder.path_join(file + ".glb"), clip)


func _hashes():
	var files = Array(DirAccess.get_files_at(folder))
	return files.map(func(file): return [file, FileAccess.get_md5(folder.path_join(file))])
