extends AuthoringCase
## Runs the manual's snippets about weapons, hits and files.

const Manual = preload("manual.gd")


func test_own_health():
	var code = Manual.snippet("tutorials/first-hit.md#3-give-it-something-to-hurt")
	var enemy = Manual.attach(StaticBody3D.new(), code, "var health := 100.0")
	add(Build.solid(enemy, Build.sphere(0.1), Rig.at(0.5)))
	add_rig()
	await swing()
	check_eq(enemy.health, 100.0 - rig.window.damage)


func test_own_animation_tree():
	var code = Manual.snippet("guides/recipes.md#your-own-animationtree")
	var made = Rig.of_nodes(Rig.Keys.ROTATION, Manual.attach(CharacterBody3D.new(), code))
	var graph = Trees.over(AnimationNodeOneShot.new(), ["idle", "swing"])
	graph.rename_node("Top", "Attack")
	made.use_tree(graph).name = "AnimationTree"
	add_rig(made)
	var ball = add_ball_at(0.5)
	await ticks(2)
	rig.root.attack()
	await finish_swing()
	check_hits([ball])


func test_delivering_a_hit_and_changing_it():
	var ball = add_ball(Vector3.ZERO)
	var torch = add(Manual.attach(Node3D.new(), Manual.snippet("guides/hits.md#hits-of-your-own")))
	torch.burn(ball)
	check_eq(vitals_of(ball).health, 95.0)
	add(Manual.attach(Node3D.new(), Manual.snippet("guides/hits.md#order")))
	torch.burn(ball)
	check_eq(vitals_of(ball).health, 85.0)


func test_playing_an_effect():
	var code = (
		"func run(arrow: Node3D):\n" + Manual.snippet("guides/feel.md#combatfeedback").indent("\t")
	)
	var feedback = Build.with(CombatFeedback.new(), {name = "Feedback"})
	var played = []
	feedback.played.connect(func(cue, at): played.append([cue, at]))
	var archer = add(Build.with(Manual.attach(Node3D.new(), code), {}, [feedback]))
	archer.run(add(Build.with(Node3D.new(), {position = Vector3.ONE})))
	await ticks(2)
	check_eq(played, [[CombatFeedback.CUE_OBSTACLE, Vector3.ONE]])


func test_saving_vitals():
	var game = Manual.attach(Node.new(), _in_own_file(Manual.snippet("guides/defence.md#saving")))
	var vitals = vitals_of(add(Build.alive(game)))
	vitals.health = 12.0
	game.save_game(vitals)
	vitals.revive()
	game.load_game(vitals)
	check_eq(vitals.health, 12.0)
	DirAccess.remove_absolute(_in_own_file("user://vitals.json"))


func test_loading_a_moveset_file():
	var path = _in_own_file("user://balance.json")
	var text = Manual.snippet("guides/movesets.md#moveset-files 2")
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	var code = _in_own_file(Manual.snippet("guides/movesets.md#moveset-files"))
	var knight = add_knight()
	var wanted = JSON.parse_string(CombatAuthoring.export_moves(knight))
	add(Manual.attach(Node.new(), code)).load_balance(knight)
	var cancel = {kind = "cancel", start_time = 0.0, end_time = 0.2, cancel_into = []}
	wanted.weapons[0].moves[0].merge({speed = 1.2, windows = [cancel]}, true)
	wanted.windows[0].damage = 20.0
	check_eq(JSON.parse_string(CombatAuthoring.export_moves(knight)), wanted)
	check_eq(weapon_of(knight).moveset.find_move("attack_heavy").input, &"heavy")
	DirAccess.remove_absolute(path)


func test_the_sample_test():
	var code = Manual.snippet("internals/development.md#writing-a-gdscript-test")
	var sample = add(Manual.attach(Node3D.new(), code))
	await sample.test_healing_stops_at_full_health()
	check_eq(sample._checks_made, 1)


func test_a_model_with_a_library_for_each_clip_becomes_a_fighter():
	var model = load(OWN_KNIGHT).instantiate()
	var clips = model.get_node("AnimationPlayer")
	var files = {idle = "idle", run = "run", slash = "attack_1", hit = "hit", death = "death"}
	for file in files:
		var library = AnimationLibrary.new()
		library.add_animation("mixamo_com", clips.get_animation(files[file]))
		clips.add_animation_library(file, library)
	clips.remove_animation_library("")
	var scene = PackedScene.new()
	scene.pack(model)
	model.free()
	var fighter = add(CombatAuthoring.make_fighter(scene, CombatAuthoring.ROLE_ENEMY).fighter)
	for role in ["idle", "run", "hit", "death"]:
		check_eq(fighter.get(role + "_animation"), role + "/mixamo_com")
	add_scenery(Vector3(20, 1, 20), Vector3.DOWN / 2)
	var victim = add_target(Build.capsule(0.4, 1.8), Vector3(0, 0.9, -2), CharacterBody3D.new())
	heard.watch(weapon_of(fighter))
	await run_for(2.5)
	check_eq(heard.each("target").slice(0, 1), [victim])


## Both physics engines run these tests at once, in one user folder.
func _in_own_file(text):
	return text.replace("user://", "user://%d_" % OS.get_process_id())
