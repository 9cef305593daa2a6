extends RefCounted
## After a round of abuse, everyone who is left must come to rest, and then still walk and hit.

const Clock = preload("res://harness/clock.gd")
const Cast = preload("cast.gd")
const Mischief = preload("mischief.gd")

## The most ticks that each stage may take.
const REST_TICKS = 240
const WALK_TICKS = 30
const ATTACK_TICKS = 60


static func run(fields, watch):
	var all = []
	for field in fields:
		field.is_in_uproar = false
		field.spawner.enabled = false
		field.return_pooled()
		all += field.fighters()
	all.map(_stand_down)
	# A corpse may have been due to go.
	await Clock.ticks(2)
	all = all.filter(func(fighter): return is_instance_valid(fighter))
	for fighter in await _stragglers(all, _is_at_rest, REST_TICKS):
		watch.report(fighter, "is stuck: it does not come to rest. " + _describe(fighter))
	var bodies = all.filter(func(fighter): return fighter is CombatCharacterBody)
	await _walk(bodies, watch)
	await _attack(bodies, watch)
	all.map(_dismiss)


static func _stand_down(fighter):
	fighter.process_mode = Node.PROCESS_MODE_INHERIT
	fighter.get_node("Vitals").revive()
	fighter.get_node("Vitals").invulnerable = true
	if fighter.has_node("Tree"):
		fighter.get_node("Tree")[Trees.PLAYBACK].travel("Idle")
	_enable_drivers(fighter, false)
	if fighter is CombatCharacterBody and not fighter.has_node("Brain"):
		Mischief.BUTTONS.map(fighter.release)
		fighter.move_intent = Vector3.ZERO


static func _dismiss(fighter):
	fighter.get_node("Vitals").invulnerable = false
	_enable_drivers(fighter, true)


static func _enable_drivers(fighter, enabled):
	for driver in ["Brain", "Input"].filter(fighter.has_node):
		fighter.get_node(driver).enabled = enabled


static func _open_windows(fighter):
	var windows = fighter.find_children("", "AttackTraceNotify", true, false)
	return windows.filter(func(window): return window.is_open())


static func _is_at_rest(fighter):
	if fighter is CombatCharacterBody:
		if fighter.action != CombatCharacterBody.ACTION_FREE or not fighter.is_on_floor():
			return false
	return _open_windows(fighter).is_empty()


static func _describe(fighter):
	var state = ["action", "locomotion", "velocity", "global_position"].map(fighter.get)
	return (
		"Its action, locomotion, velocity, place and windows: %s" % [state + _open_windows(fighter)]
	)


## Fighters are solid, so one that the others have penned against a wall may walk through them.
static func _walk(bodies, watch):
	for body in await _failing_to_walk(bodies):
		var others = bodies.filter(func(other): return other != body)
		others.map(body.add_collision_exception_with)
		if await _failing_to_walk([body]):
			watch.report(body, "cannot walk. " + _describe(body))
		others.map(body.remove_collision_exception_with)


## One that is hemmed in on one side has to get away on another.
static func _failing_to_walk(bodies):
	var starts = {}
	for body in bodies:
		starts[body] = body.global_position
	var has_moved = func(body): return body.global_position.distance_to(starts[body]) > 0.3
	var left = bodies
	for direction in [Vector3.LEFT, Vector3.FORWARD, Vector3.RIGHT, Vector3.BACK]:
		left.map(func(body): body.move_intent = direction)
		left = await _stragglers(left, has_moved, WALK_TICKS)
		bodies.map(func(body): body.move_intent = Vector3.ZERO)
	return left


static func _attack(bodies, watch):
	for body in bodies:
		body.weapon_socket = body.get_node("Hand")
		if body.weapon == null:
			body.pick_up(Cast.WEAPONS[0].instantiate())
	await Clock.ticks(1)
	var swung = {}
	var note = func(_window, body): swung[body] = true
	for body in bodies:
		body.get_node("Vitals").revive()
		body.weapon.window_began.connect(note.bind(body), CONNECT_ONE_SHOT)
		body.request(&"light")
		body.release(&"light")
	for body in await _stragglers(bodies, func(body): return body in swung, ATTACK_TICKS):
		watch.report(body, "cannot attack. " + _describe(body))


## Those who have not passed `test` at any time within so many ticks.
static func _stragglers(fighters, test, ticks):
	for tick in ticks:
		fighters = fighters.filter(func(fighter): return not test.call(fighter))
		if fighters.is_empty():
			break
		await Clock.ticks(1)
	return fighters
