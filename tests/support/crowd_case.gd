class_name CrowdCase
extends TraceCase
## A test of the addon's fighters on a floor with a pillar, in a world that it may step by hand.

const FIGHTER = preload("res://addons/melee_kit/scenes/fighter.tscn")
const TICK = 1.0 / 60.0

var world
var fighters = []
var hits = []


func _exit_tree():
	if world != null:
		world.auto_step = true
		world.hit_resolved.disconnect(_note)


func start_battle(size, automatic = false):
	if world == null:
		world = CombatWorld.of(self)
		world.hit_resolved.connect(_note)
	add_scenery(Vector3(60, 1, 60), Vector3.DOWN * 0.5)
	add_scenery(Vector3(1, 3, 1), Vector3(-3, 1.5, 3))
	for index in size:
		var place = Vector3((index >> 1) * 1.3 - 4, 0, 2.5 * (index % 2) - 1)
		var fighter = add_fighter(place)
		Build.with(vitals_of(fighter), {team = 1 + index % 2, max_health = 45.0})
		fighter.add_child(Build.with(CombatBrain.new(), {seed = index + 1, skill = 0.5}))
		fighters.append(fighter)
	await ticks(3)
	world.auto_step = automatic


func add_fighter(place, properties = {}):
	var fighter = Build.with(FIGHTER.instantiate(), properties.merged({position = place}))
	for part in ["Trail", "Feedback"]:
		fighter.get_node(part).free()
	return add(fighter)


func run_steps(count):
	for index in count:
		world.step(TICK)


## Everything that a player could tell apart.
func describe():
	return fighters.map(_state_of)


func _state_of(it):
	var vitals = vitals_of(it)
	return [
		it.transform, it.velocity, it.action, it.get_action_time(), vitals.health, vitals.stamina
	]


func _note(hit):
	hits.append([hit.time, hit.attacker, hit.target, hit.position, hit.outcome, hit.damage])
