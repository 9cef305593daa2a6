extends TestCase


func test_an_effect_falls_with_its_bearer_and_goes_with_its_status():
	add_child(Build.solid(StaticBody3D.new(), Build.box(Vector3(20, 1, 20)), Vector3.DOWN / 2))
	var fighter = load("res://addons/melee_kit/library/sword.tscn").instantiate()
	add_child(Build.with(fighter, {detail_off_screen = true}))
	var vitals = fighter.get_node("Vitals")
	var skeleton = fighter.find_children("*", "Skeleton3D")[0]
	var before = skeleton.get_children(true)
	vitals.add_status(load("res://addons/melee_kit/statuses/burn.tres"), null, 10.0)
	await ticks(10)
	var added = skeleton.get_children(true).filter(func(it): return it not in before)
	var effect = added[0].get_child(0)
	check(effect.global_basis.y.y > 0.9)
	var down = Build.with(CombatReaction.new(), {kind = CombatReaction.KIND_KNOCKDOWN})
	Build.with(CombatHit.new(), {reaction = down}).deliver(fighter)
	await ticks(60)
	check(absf(effect.global_basis.y.y) < 0.4)
	vitals.clear_status()
	await ticks(3)
	check_eq(skeleton.get_children(true), before)
