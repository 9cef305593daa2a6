extends AiCase
## The kit's knight, who has a skeleton and real clips.


func test_knights_from_a_spawner_hurt_a_hero_and_flee_at_the_quota():
	add_ground()
	var hero = add_hero()
	hero.collision_layer = 0xFE
	var knight = load("res://addons/melee_kit/scenes/fighter.tscn").instantiate()
	Build.with(knight, {}, [Build.with(CombatBrain.new(), {name = "Brain"})])
	vitals(knight).team = 2
	brain(knight).owner = knight
	var scene = PackedScene.new()
	scene.pack(knight)
	knight.free()
	var encounter = add_encounter({enemies_left = 1, max_attackers = 1})
	add_spawner({scene = scene, max_alive = 3, position = Vector3(10, 0, 0)})
	var swings = []
	encounter.enemy_spawned.connect(func(it): it.attack_finished.connect(swings.append.bind(1)))
	var hits = record(vitals(hero).hit_taken)
	check(await until(func(): return swings.size() >= 12, 1500))
	check(hits.size() >= 12, "%s hits in 12 swings" % hits.size())
	kill(encounter.get_enemies()[0])
	await ticks(2)
	check_eq(encounter.get_fleeing_count(), 2)
