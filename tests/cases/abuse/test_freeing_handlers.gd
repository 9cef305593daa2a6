extends TestCase
## A handler frees a fighter while one of the kit's setters or methods is still running.

const Arena = preload("arena.gd")


func test_died_frees_the_fighter_whose_health_was_set():
	await _free_on("died", func(vitals): vitals.health = 0.0)


func test_health_changed_frees_the_fighter_whose_maximum_was_set():
	await _free_on("health_changed", func(vitals): vitals.max_health = 5.0)


func test_died_frees_the_fighter_in_take_hit():
	var hit = Build.with(CombatHit.new(), {damage = 1000.0})
	await _free_on("died", func(vitals): vitals.take_hit(hit))


func _free_on(signal_name, act):
	# The engine itself complains when the emitter of a signal is freed.
	allow_errors()
	var arena = Arena.new()
	add_child(arena)
	await ticks(2)
	var vitals = arena.enemy.get_node("Vitals")
	vitals.connect(signal_name, func(..._arguments): arena.enemy.free())
	act.call(vitals)
	check(not is_instance_valid(arena.enemy), "the handler ran at once")
	await ticks(2)
	check_eq(arena.broken_transforms(), [])
