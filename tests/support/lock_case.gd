class_name LockCase
extends TestCase
## A player with a lock at the origin, and ways to surround it.

var player
var lock
## The arguments of each target_changed.
var changes = []


func add(node):
	add_child(node, true)
	return node


func add_player(properties = {}):
	lock = Build.with(LockOnComponent.new(), properties)
	lock.target_changed.connect(func(previous, current): changes.append([previous, current]))
	player = add(Build.with(fighter(Vector3.ZERO, 1), {}, [lock]))
	return player


func add_enemy(position, children = []):
	return add(Build.with(fighter(position, 2), {}, children))


func add_wall(position, size):
	return add(Build.solid(StaticBody3D.new(), Build.box(size), position))


func fighter(position, team):
	return Build.alive(upright(CharacterBody3D.new(), position), {team = team})


func upright(body, position):
	var shape = Build.collision(Build.capsule(0.4, 1.8), Vector3(0, 0.9, 0))
	return Build.with(body, {position = position}, [shape])


func point(properties = {}, children = []):
	return Build.with(CombatLockPoint.new(), properties, children)


func strike(attacker, victim, damage = 1.0):
	return Build.with(CombatHit.new(), {attacker = attacker, damage = damage}).deliver(victim)


func kill(victim):
	victim.get_node("Vitals").health = 0


## Returns after `count` frames have placed their cameras and indicators.
func frames(count):
	for i in count:
		await get_tree().create_timer(0.0, true, false, true).timeout


## A script for `node` that defines the usual callbacks, and notes each in `called`.
func subclass(node):
	var script = GDScript.new()
	script.source_code = "extends %s\nvar called: Dictionary = {}\n" % node.get_class()
	for callback in ["ready", "process", "physics_process", "input", "unhandled_input"]:
		var parameter = "" if callback == "ready" else "_argument"
		script.source_code += "func _%s(%s) -> void:\n" % [callback, parameter]
		script.source_code += "\tcalled['%s'] = true\n" % callback
	script.reload()
	node.set_script(script)
	return node
