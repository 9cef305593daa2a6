extends TraceCase

const ADDON = "res://addons/melee_kit/"
const SCENES = ADDON + "scenes/"


func test_a_player_and_an_enemy_fight_in_an_empty_level():
	add_scenery(Vector3(40, 1, 40), Vector3.DOWN / 2)
	var player = _drop("player", Vector3.ZERO)
	var enemy = _drop("enemy", Vector3.FORWARD * 6)
	await ticks(2)
	check(player.get_node("Camera").current)
	check(not enemy.get_node("Bars").visible)
	for second in 10:
		if vitals_of(player).health == 100:
			await run_for(1.0)
	check(vitals_of(player).health < 100, "the enemy came and struck")
	check_near(_bar(player, "health"), vitals_of(player).health / 100, 0.001)
	check_eq(_bar(enemy, "health"), 1.0)

	vitals_of(player).invulnerable = true
	for press in 400:
		if vitals_of(enemy).is_dead():
			break
		player.aim_target = enemy
		player.move_intent = player.position.direction_to(enemy.position)
		player.request(&"light")
		player.release(&"light")
		await run_for(0.25)
	check(vitals_of(enemy).is_dead(), "the player won")
	check_eq(_bar(enemy, "health"), 0.0)


func test_bars_follow_their_own_vitals():
	var targets = [add_ball(Vector3.ZERO), add_ball(Vector3.ONE)]
	for target in targets:
		target.add_child(
			Build.with(load(SCENES + "floating_bars.tscn").instantiate(), {name = "Bars"})
		)
	var bars = targets[0].get_node("Bars")
	Build.with(vitals_of(targets[0]), {health = 40.0, stamina = 25.0})
	await ticks(1)
	check_eq([bars.visible, targets[1].get_node("Bars").visible], [true, false])
	check_near(_bar(targets[0], "stamina"), 0.25, 0.001)
	check_eq([_bar(targets[0], "lost"), _bar(targets[1], "health")], [1.0, 1.0])
	await run_for(1.0)
	check_near(_bar(targets[0], "lost"), 0.4, 0.001)
	bars.vitals = vitals_of(targets[1])
	vitals_of(targets[0]).health = 10.0
	check_eq(_bar(targets[0], "health"), 1.0)


func test_bars_over_a_far_fighter_show_no_drain():
	var enemy = Build.with(_drop("enemy", Vector3.ZERO), {detail_distance = 1.0})
	await ticks(10)
	vitals_of(enemy).health = 40.0
	check_eq(enemy.detail_level, 2)
	check_near(_bar(enemy, "lost"), 0.4, 0.001)


func test_the_scenes_need_nothing_outside_the_addon():
	var paths = Array(DirAccess.get_files_at(SCENES)).map(func(file): return SCENES + file)
	while not paths.is_empty():
		for dependency in ResourceLoader.get_dependencies(paths.pop_back()):
			var path = dependency.split("::")[-1]
			check(path.begins_with(ADDON), path)
			paths.append(path)


func _drop(scene, at):
	return add(Build.with(load(SCENES + scene + ".tscn").instantiate(), {position = at}))


func _bar(fighter, parameter):
	return fighter.get_node("Bars").bars_material.get_shader_parameter(parameter)
