extends AiCase
## Runs the manual's snippets about fighters and enemies.

const Manual = preload("manual.gd")

const FIGHTER = "var fighter: CombatCharacterBody"


func _ready():
	add_ground()


func test_walking_and_jumping():
	var hero = add_hero()
	_run(Manual.snippet("guides/movement.md#movement"), FIGHTER, {fighter = hero})
	var jumps = record(hero.jumped)
	await ticks(5)
	for action in ["ui_right", "ui_accept"]:
		Input.action_press(action)
	await ticks(30)
	for action in ["ui_right", "ui_accept"]:
		Input.action_release(action)
	check(hero.position.x > 0.5)
	check_eq(jumps.size(), 1)


func test_moving_it_yourself():
	var hero = Build.with(add_hero(Vector3.UP), {auto_move = false})
	var code = Manual.snippet("guides/movement.md#moving-it-yourself").indent("\t")
	var variables = FIGHTER + "\nvar fall_speed := 0.0\nvar direction := Vector3.RIGHT"
	var driver = _run("func _physics_process(delta: float):\n" + code, variables, {fighter = hero})
	await ticks(60)
	check_near(hero.position, Vector3(4, 0, 0), 0.1)
	check_eq(driver.fall_speed, 0.0)


func test_performing():
	var fighters = [add_hero(), add_hero(Vector3(5, 0, 0))]
	for clip in ["drink", "roar", "held"]:
		for fighter in fighters:
			var library = fighter.get_node("Player").get_animation_library("")
			library.add_animation(clip, library.get_animation("idle"))
	var finished = []
	fighters[0].performance_finished.connect(func(clip, whole): finished.append([clip, whole]))
	var code = "func run():\n" + Manual.snippet("guides/fighter.md#performing-a-clip").indent("\t")
	var variables = "var body: CombatCharacterBody\nvar victim: CombatCharacterBody"
	var driver = _run(code, variables, {body = fighters[0], victim = fighters[1]})
	place(Build.with(Marker3D.new(), {name = "Grip"}), Vector3(0, 1, -2), driver)
	await ticks(2)
	driver.run()
	await ticks(10)
	check_near(fighters[1].position, Vector3(0, 1, -2), 0.01)
	check_eq(CombatHit.new().deliver(fighters[0]), CombatHit.OUTCOME_INVULNERABLE)
	await ticks(60)
	check_eq(finished.back(), [&"roar", true])


func test_combos_under_own_controller():
	var actions = ["left", "right", "forward", "back", "attack"]
	for action in actions:
		InputMap.add_action(action)
	var rig = Rig.of_nodes()
	rig.add_clip("run", Rig.IDLE)
	rig.weapon.moveset = CombatMoveset.new()
	rig.weapon.moveset.moves.append(move("cut"))
	add_child(rig.root)
	var hits = record(rig.weapon.hit_landed)
	add_hero(Vector3.FORWARD).collision_layer = 1
	var driver = _run(
		Manual.snippet("guides/combos.md#with-a-controller-of-your-own"),
		"var weapon: MeleeWeapon\nvar clips: AnimationPlayer\nvar way\nfunc walk(to): way = to",
		{weapon = rig.weapon, clips = rig.player}
	)
	await ticks(2)
	Input.action_press("attack")
	await ticks(10)
	Input.action_press("left")
	await ticks(10)
	check_eq([rig.player.current_animation, driver.way], [&"swing", Vector2.ZERO])
	await ticks(30)
	check_eq([rig.player.current_animation, driver.way, hits.size()], [&"run", Vector2.LEFT, 1])
	driver.free()
	for action in actions:
		Input.action_release(action)
		InputMap.erase_action(action)


func test_a_state_of_your_own():
	var guard = Manual.attach(
		CombatBrain.new(), Manual.snippet("guides/enemies.md#a-state-of-your-own")
	)
	guard.post = place(Marker3D.new(), Vector3(5, 0, 0))
	var enemy = place(Build.with(make_fighter(2), {}, [guard]), Vector3.ZERO)
	check(await until(func(): return gap(enemy, guard.post) < 0.5), "it walks to its post")
	var hero = add_hero(Vector3(5, 0, 4))
	check(await until(func(): return vitals(hero).health < 1000), "it leaves to attack")


func test_own_behaviour_tree():
	var encounter = add_encounter({max_attackers = 1})
	var hero = add_hero()
	var hits = record(vitals(hero).hit_taken)
	var bodies = [-5, 5].map(func(x): return place(make_fighter(2), Vector3(x, 0, 0)))
	var variables = "var body: CombatCharacterBody\nvar encounter: CombatEncounter\n"
	variables += "var player: Node3D\nfunc _physics_process(_delta): tick()"
	await ticks(1)
	for body in bodies:
		var values = {body = body, encounter = encounter, player = hero}
		_run(Manual.snippet("guides/recipes.md#your-own-behaviour-tree"), variables, values)
	check(await until(func(): return hits.size() == 2))
	check(bodies.all(func(body): return hits.any(func(hit): return hit.attacker == body)))
	check(hits[1].time - hits[0].time > 0.9, "they take turns")


func test_stepping_twice_from_a_snapshot_moves_once():
	var hero = Build.with(add_hero(), {move_intent = Vector3.RIGHT})
	var driver = _run(Manual.snippet("guides/snapshots.md#stepping-by-hand-and-snapshots"))
	await ticks(30)
	var before = hero.position.x
	await ticks(60)
	check_near(hero.position.x - before, hero.run_speed, 0.01)
	check(not driver.world.auto_step)
	driver.world.auto_step = true
	driver.free()


func _run(code, declarations = "", values = {}):
	return place(Build.with(Manual.attach(Node3D.new(), code, declarations), values), Vector3.ZERO)
