class_name MovementCase
extends TestCase
## Builds levels and fighters. The ground is at height 0. Fighters are 1.8 m tall and 0.8 m wide.

const SHAPES = ["capsule", "cylinder", "box"]
const IDLE = CombatCharacterBody.LOCOMOTION_IDLE
const RUN = CombatCharacterBody.LOCOMOTION_RUN
const JUMP = CombatCharacterBody.LOCOMOTION_JUMP
const FALL = CombatCharacterBody.LOCOMOTION_FALL


class Routine:
	extends Node

	var work

	func _physics_process(_delta):
		work.call()


## Calls `work` from a `_physics_process` until the level is cleared.
func every_tick(work):
	add_child(Build.with(Routine.new(), {work = work}))


func clear():
	for child in get_children():
		child.free()


## A floor 40 m square. It is a "synced" or an "unsynced" animatable body, or a "static" one.
func add_deck(kind = "synced", middle = Vector3.ZERO):
	var body = StaticBody3D.new() if kind == "static" else AnimatableBody3D.new()
	if kind == "unsynced":
		body.sync_to_physics = false
	return add_block(middle + Vector3(-20, -1, -20), middle + Vector3(20, 0, 20), body)


func add_block(from, to, body = StaticBody3D.new()):
	add_child(Build.solid(body, Build.box((to - from).abs()), (from + to) / 2))
	return body


func add_ground():
	return add_block(Vector3(-40, -1, -40), Vector3(40, 0, 40))


## A slope that rises along +X from `foot`.
func add_ramp(foot, degrees, length = 8.0, width = 60.0):
	var ramp = Build.solid(StaticBody3D.new(), Build.box(Vector3(length, 1, width)))
	ramp.basis = Basis(Vector3.BACK, deg_to_rad(degrees))
	ramp.position = foot + ramp.basis * Vector3(length / 2, -0.5, 0)
	add_child(ramp)
	return ramp


func add_fighter(at = Vector3.ZERO, properties = {}, kind = "capsule"):
	var shapes = {
		capsule = Build.capsule(0.4, 1.8),
		cylinder = Build.cylinder(0.4, 1.8),
		box = Build.box(Vector3(0.8, 1.8, 0.8)),
	}
	var shape = Build.collision(shapes[kind], Vector3(0, 0.9, 0))
	var fighter = Build.with(CombatCharacterBody.new(), properties.merged({name = kind}), [shape])
	fighter.position = at
	add_child(fighter, true)
	return fighter


## One fighter of each shape, side by side along Z, walking along `direction`.
func add_walkers(at, speed, direction = Vector3.RIGHT):
	var walkers = []
	for kind in SHAPES:
		var properties = {run_speed = speed, move_intent = direction}
		var walker = add_fighter(at + Vector3.BACK * 3 * walkers.size(), properties, kind)
		walker.face(direction)
		walkers.append(walker)
	return walkers


## A list that gains each locomotion state that the fighter enters.
func record_states(fighter):
	var states = []
	fighter.locomotion_changed.connect(func(_previous, current): states.append(current))
	return states


## The greatest height that the fighter reaches in `count` ticks.
func apex(fighter, count):
	var highest = fighter.position.y
	for tick in count:
		await ticks(1)
		highest = maxf(highest, fighter.position.y)
	return highest


## Checks that walkers end at `height` without ever leaving the floor.
func check_walk(walkers, count, height):
	var states = walkers.map(record_states)
	await ticks(count)
	for index in walkers.size():
		var walker = walkers[index]
		var label = "%s at %s m/s, now at %s" % [walker.name, walker.run_speed, walker.position]
		check_near(walker.position.y, height, 0.01, label)
		check_eq(states[index], [RUN], label)


func check_refused(walkers, count):
	await check_walk(walkers, count, 0.0)
	for walker in walkers:
		check(walker.position.x < 0.0, "%s is at %s" % [walker.name, walker.position])


func add_slow_and_fast_walkers():
	return add_walkers(Vector3(-0.45, 0, -10), 0.1) + add_walkers(Vector3(-2, 0, 0), 6.0)
