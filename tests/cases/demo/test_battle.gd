extends DemoCase


func test_both_armies_fight_and_the_slider_musters_them_anew():
	var level = add(load_level("battle/battle.tscn"))
	var armies = level.get_node("Armies")
	check_eq(armies.get_child_count(), 100)
	await ticks(10)
	check(armies.get_children().any(func(it): return it.detail_level > 0))
	level.get_node("%Size").value = 50
	await ticks(240)
	check_eq(armies.get_child_count(), 50)
	var vitals = armies.get_children().map(func(it): return it.get_node("Vitals"))
	for team in [1, 2]:
		check(vitals.any(func(it): return it.team == team and it.health < it.max_health))
	check("ms a tick" in level.get_node("%Time").text)
