extends TraceCase
## A handler of any signal may call or free anything.

const ATTACKER_SIGNALS = ["began", "ticked", "ended", "hit_landed", "obstacle_hit"]
const VICTIM_SIGNALS = ["hit_taken", "health_changed", "died"]
const WORLD_SIGNALS = ["hit_proposed"]
const SIGNALS = ATTACKER_SIGNALS + VICTIM_SIGNALS + WORLD_SIGNALS

var _fighters = []
var _calls = 0


func test_handler_may_call_every_method_of_both_fighters():
	await _check_from(SIGNALS, _call_everything)


func test_handler_may_read_and_write_every_property_of_both_fighters():
	await _check_from(SIGNALS, _rewrite_everything)


func test_handler_may_queue_either_fighter_for_freeing():
	for index in 2:
		await _check_from(SIGNALS, func(): _fighters[index].root.queue_free())


func test_handler_may_take_either_fighter_out_of_the_tree():
	for index in 2:
		await _check_from(SIGNALS, func(): remove_child(_fighters[index].root))


# Godot itself forbids freeing an object at once from one of its own signals.
func test_handler_may_free_the_attacker_at_once():
	await _check_from(VICTIM_SIGNALS + WORLD_SIGNALS, func(): _fighters[0].root.free())


func test_handler_may_free_the_victim_at_once():
	await _check_from(ATTACKER_SIGNALS + WORLD_SIGNALS, func(): _fighters[1].root.free())


func test_target_freed_by_an_earlier_hit_of_the_same_tick_is_passed_over():
	add_rig()
	var balls = [0.4, 0.5, 0.6].map(add_ball_at)
	rig.weapon.hit_landed.connect(func(_hit): balls[1].free(), CONNECT_ONE_SHOT)
	await swing(60.0)
	check_hits([balls[0], balls[2]])


func test_victim_may_strike_back_from_its_handler():
	add_rig()
	Build.alive(rig.root)
	var thorns = Build.with(CombatHit.new(), {damage = 3})
	var victim = add_ball_at(0.5)
	vitals_of(victim).hit_taken.connect(func(hit): thorns.deliver(hit.attacker))
	await swing()
	check_eq([vitals_of(rig.root).health, vitals_of(victim).health], [97.0, 90.0])


func test_attacker_killed_by_its_first_victim_does_not_hit_the_second():
	add_rig()
	Build.alive(rig.root)
	var balls = [0.4, 0.6].map(add_ball_at)
	var blast = Build.with(CombatHit.new(), {damage = 1000})
	vitals_of(balls[0]).hit_taken.connect(func(hit): blast.deliver(hit.attacker))
	await swing(60.0)
	check_hits([balls[0]])


func _parts(fighter):
	return [fighter.weapon, fighter.window, vitals_of(fighter.root)]


func _call_everything():
	for fighter in _fighters:
		var vitals = vitals_of(fighter.root)
		check_eq(fighter.weapon.find_wielder(), fighter.root)
		fighter.weapon.reset_trace()
		fighter.window.close()
		fighter.window.open()
		fighter.window.is_open()
		fighter.window.close()
		vitals.take_hit(Build.with(CombatHit.new(), {damage = 1}))
		vitals.heal(1)
		Build.with(CombatHit.new(), {damage = 1000}).deliver(fighter.root)
		check(vitals.is_dead())
		vitals.revive()
		check(CombatWorld.of(fighter.root).time > 0)


func _rewrite_everything():
	for part in _parts(_fighters[0]) + _parts(_fighters[1]):
		for property in ClassDB.class_get_property_list(part.get_class(), true):
			if property.usage & PROPERTY_USAGE_STORAGE:
				part.set(property.name, part.get(property.name))


## An attacker whose swing kills a second fighter, and then meets a pillar.
func _add_fighters():
	_fighters = [Rig.of_nodes(), Rig.of_nodes()]
	for fighter in _fighters:
		add(Build.alive(fighter.root, {max_health = 10, health = 10}))
	_fighters[1].root.position = Rig.at(0.4)
	_fighters[1].root.add_child(Build.solid(CombatHurtbox.new(), Build.sphere(0.1)))
	add_scenery(Vector3(0.1, 4, 0.1), Rig.at(0.6))


func _connect_once(signal_name, action):
	var sources = [_fighters[0].weapon, _fighters[0].window, vitals_of(_fighters[1].root)]
	for source in sources + [CombatWorld.of(self)]:
		if source.has_signal(signal_name):
			source.connect(signal_name, _handle.bind(action), CONNECT_ONE_SHOT)


## Takes a signal's arguments, if any, and then the action.
func _handle(first, second = null, third = null):
	_calls += 1
	[first, second, third].filter(func(argument): return argument is Callable)[0].call()


func _check_from(signal_names, action):
	for signal_name in signal_names:
		_calls = 0
		_add_fighters()
		_connect_once(signal_name, action)
		_fighters[0].player.play("swing", -1, 4.0)
		await run_for(0.4)
		check_eq(_calls, 1, signal_name)
		for fighter in _fighters:
			if is_instance_valid(fighter.root):
				fighter.root.free()
		await start_over()
		await _check_still_works(signal_name)


func _check_still_works(signal_name):
	add_rig()
	add_ball_at(0.5)
	await swing(10.0)
	check_events(ONE_HIT, "after " + signal_name)
	await start_over()
