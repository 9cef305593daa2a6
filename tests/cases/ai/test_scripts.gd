extends AiCase
## Handlers may call or free anything, scripts may extend the nodes, and nodes may be pooled.

const SIGNALS = {
	brain = ["state_changed", "target_changed", "state_ticked", "escaped"],
	spawner = ["enemy_spawned", "enemy_defeated"],
	encounter =
	[
		"started",
		"wave_started",
		"wave_cleared",
		"enemy_spawned",
		"enemy_defeated",
		"enemies_left_changed",
		"completed"
	],
}
const CALLBACKS = """extends %s
func _ready(): pass
func _process(_delta): pass
func _physics_process(_delta): pass
"""

var _nodes = {}


func test_a_handler_may_call_every_method():
	await _from_every_signal(func(_source): _call_everything())


func test_a_handler_may_free_any_other_node_at_once():
	for victim in ["hero", "enemy", "spawner", "encounter"]:
		await _from_every_signal(_free.bind(victim))


func test_subclasses_with_their_own_callbacks_still_work():
	add_ground()
	var hero = add_hero()
	var encounter = Build.with(_subclass("CombatEncounter"), {enemies_left = 1})
	var scene = pack(make_fighter(2))
	var spawner = Build.with(_subclass("CombatSpawner"), {scene = scene, max_total = 1})
	spawner.enemy_spawned.connect(func(enemy): enemy.add_child(_subclass("CombatBrain")))
	add_child(encounter)
	place(spawner, Vector3(5, 0, 0))
	check(await until(func(): return vitals(hero).health < 1000))
	kill(spawner.get_enemies()[0])
	await ticks(1)
	check(encounter.is_completed())


func test_an_enemy_works_as_new_when_pooled_reparented_or_duplicated():
	add_ground()
	var hero = add_hero()
	var enemy = add_enemy(Vector3(5, 0, 0))
	await ticks(10)
	var copy = enemy.duplicate()
	brain(enemy).state = &"fleeing"
	remove_child(enemy)
	await ticks(2)
	add_child(enemy)
	check_eq(brain(enemy).state, &"seeking")
	await ticks(10)
	enemy.reparent(place(Node3D.new(), Vector3.ZERO))
	place(copy, Vector3(-5, 0, 0))
	var strikers = {}
	vitals(hero).hit_taken.connect(func(hit): strikers[hit.attacker] = true)
	check(await until(func(): return strikers.size() == 2))


func test_an_encounter_and_its_spawner_work_when_added_again_or_duplicated():
	var encounter = add_encounter({enemies_left = 4})
	add_spawner({container = self}, encounter)
	await ticks(1)
	remove_child(encounter)
	var both = [encounter, encounter.duplicate()]
	await ticks(2)
	for fight in both:
		fight.enemy_spawned.connect(kill)
		add_child(fight)
	await ticks(60)
	check_eq(both.map(func(fight): return fight.is_completed()), [true, true])


func test_no_number_breaks_a_brain_a_spawner_or_an_encounter():
	add_ground()
	await bake()
	add_hero()
	for value in [NAN, INF, -INF, -1.0, 0.0, 1e30]:
		var enemy = add_enemy(Vector3(2, 0, 0))
		var encounter = add_encounter()
		for node in [brain(enemy), encounter, add_spawner({}, encounter)]:
			for property in ClassDB.class_get_property_list(node.get_class(), true):
				if property.type == TYPE_FLOAT:
					var before = node.get(property.name)
					node.set(property.name, value)
					await ticks(7)
					node.set(property.name, before)
		for fighter in encounter.get_enemies() + [enemy]:
			check(fighter.transform.is_finite(), str(value))
		enemy.free()
		encounter.free()


func _subclass(base):
	var script = Build.with(GDScript.new(), {source_code = CALLBACKS % base})
	script.reload()
	return script.new()


func _from_every_signal(action):
	add_ground()
	for source in SIGNALS:
		for signal_name in SIGNALS[source]:
			var level = place(Node3D.new(), Vector3.ZERO)
			var encounter = add_encounter({}, [wave([{count = 1}])])
			encounter.reparent(level)
			var hero = place(make_fighter(1), Vector3(9, 0, 0), level)
			var enemy = place(make_enemy({flee_distance = 1}), Vector3.ZERO, level)
			_nodes = {hero = hero, enemy = enemy, brain = brain(enemy), encounter = encounter}
			_nodes.spawner = add_spawner({}, level)
			add_spawner({enabled = false}, level)
			var emissions = record(Signal(_nodes[source], signal_name))
			var handler = func(..._arguments): action.call(source)
			_nodes[source].connect(signal_name, handler, CONNECT_ONE_SHOT)
			for state in [&"seeking", &"own", &"fleeing"]:
				if is_instance_valid(_nodes.brain):
					_nodes.brain.state = state
				await ticks(2)
				if is_instance_valid(_nodes.spawner):
					_nodes.spawner.get_enemies().map(kill)
			check(not emissions.is_empty(), signal_name)
			level.free()


# Godot itself forbids freeing an object at once from one of its own signals.
func _free(source, victim):
	if victim == source or [victim, str(source)] == ["enemy", "brain"]:
		_nodes[victim].queue_free()
	else:
		_nodes[victim].free()


func _call_everything():
	var fight = _nodes.encounter
	for node in [_nodes.brain, _nodes.spawner, fight]:
		for property in ClassDB.class_get_property_list(node.get_class(), true):
			if property.type != TYPE_NIL:
				node.set(property.name, node.get(property.name))
	for node in [_nodes.spawner, fight]:
		node.load_state(node.save_state())
		node.get_enemies()
	_nodes.brain.get_direction_to(Vector3.ONE)
	_nodes.brain.state = &"frozen"
	_nodes.brain.find_fighter().request(&"light")
	_nodes.spawner.spawn()
	_nodes.spawner.restart()
	fight.start()
	fight.add_enemy(_nodes.enemy)
	fight.request_turn(_nodes.enemy, _nodes.hero)
	fight.get_attackers(_nodes.hero)
	fight.release_turn(_nodes.enemy)
	fight.get_fleeing_count()
	fight.enemies_left += 1
