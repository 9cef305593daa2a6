extends AiCase
## Files that each version saved must load whole.

const Repository = preload("res://api/repository.gd")
const Samples = preload("res://api/samples.gd")
const SavedFile = preload("res://api/saved_file.gd")


func test_scenes_and_resources_keep_every_value():
	for folder in _versions():
		for file in DirAccess.get_files_at(folder):
			if file.get_extension() in ["tscn", "tres"]:
				var result = SavedFile.compare(folder.path_join(file))
				check_eq(result.lost, [], file)
				check(result.compared > 0, file)


func test_the_addon_and_the_demo_set_only_properties_that_exist():
	for folder in ["addons/melee_kit/scenes", "godot_project/demo"]:
		for file in Repository.files(folder, "tscn") + Repository.files(folder, "tres"):
			check_eq(
				SavedFile.compare("res://" + file.trim_prefix("godot_project/")).lost, [], file
			)


func test_a_value_that_no_longer_loads_is_noticed():
	var path = "user://lossy_%d.tres" % OS.get_process_id()
	var text = FileAccess.get_file_as_string(_versions()[0].path_join("combat_moveset.tres"))
	FileAccess.open(path, FileAccess.WRITE).store_string(text.replace("\nspeed =", "\npace ="))
	check_eq(SavedFile.compare(path).lost, ["CombatMove.pace = 0.75"])
	DirAccess.remove_absolute(path)


func test_a_saved_enemy_still_fights():
	place(Build.solid(StaticBody3D.new(), Build.box(Vector3(40, 1, 40))), Vector3.DOWN * 0.5)
	for folder in _versions():
		var hero = Build.with(add_hero(), {collision_layer = 1})
		var enemy = place(load(folder.path_join("enemy.tscn")).instantiate(), Vector3(0, 0, 4))
		check(await until(func(): return vitals(hero).health < 1000), folder)
		hero.free()
		enemy.free()


func test_moveset_files_keep_every_value():
	for folder in _versions():
		var fighter = load(folder.path_join("enemy.tscn")).instantiate()
		var weapon = CombatAuthoring.find_weapons(fighter)[0]
		weapon.moveset = weapon.moveset.duplicate_deep(Resource.DEEP_DUPLICATE_ALL)
		var saved = _json(folder, "moves.json")
		saved.erase("version")
		check(_lost(saved, JSON.parse_string(CombatAuthoring.export_moves(fighter))))
		check_eq(CombatAuthoring.load_moves(fighter, folder.path_join("moves.json")), "")
		check_eq(_lost(saved, JSON.parse_string(CombatAuthoring.export_moves(fighter))), [])
		fighter.free()


func test_saved_games_go_on_from_where_they_were():
	for folder in _versions():
		var level = place(Samples.fight(folder), Vector3.ZERO)
		var states = _json(folder, "saved_state.json")
		for type in states:
			check(level.get_node(type).load_state(states[type]), type)
			states[type].erase("version")
			var again = JSON.parse_string(JSON.stringify(level.get_node(type).save_state()))
			check_eq(_lost(states[type], again), [], type)
		var encounter = level.get_node("CombatEncounter")
		check_eq([encounter.enemies_left, encounter.get_wave_index()], [1, 1])
		check_eq(level.get_node("CombatVitals").health, 42.5)
		check(await until(encounter.get_enemies), "the last enemy comes")
		kill(encounter.get_enemies()[0])
		check(await until(encounter.is_completed, 10))
		level.free()


func _versions():
	var folders = Array(DirAccess.get_directories_at(Samples.FOLDER))
	check(folders, "there are samples")
	return folders.map(func(version): return Samples.FOLDER.path_join(version))


func _json(folder, file):
	return JSON.parse_string(FileAccess.get_file_as_string(folder.path_join(file)))


## The paths of the values in `old` that `new` lacks. It may have more.
func _lost(old, new, path = ""):
	if typeof(old) != typeof(new) or (old is Array and old.size() != new.size()):
		return [path]
	if old is not Array and old is not Dictionary:
		return [] if old == new or (old is float and is_equal_approx(old, new)) else [path]
	var lost = []
	for key in old if old is Dictionary else range(old.size()):
		lost.append_array(_lost(old[key], new.get(key), "%s/%s" % [path, key]))
	return lost
