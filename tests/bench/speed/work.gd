extends Node3D
## A floor, and a stopwatch for whole ticks.

const KNIGHT = preload("res://addons/melee_kit/models/knight.glb")
const FIGHTER = preload("res://addons/melee_kit/scenes/fighter.tscn")
const ENEMY = preload("res://addons/melee_kit/scenes/enemy.tscn")

## Takes a row's name and one measurement.
var report

var _best = {}


func _init():
	var ground = BoxShape3D.new()
	ground.size = Vector3(400, 1, 400)
	add_child(solid(StaticBody3D.new(), ground, Vector3.DOWN * 0.5))


func solid(body, shape, centre):
	var collision = CollisionShape3D.new()
	collision.shape = shape
	collision.position = centre
	body.add_child(collision)
	return body


func capsule(radius, height):
	var shape = CapsuleShape3D.new()
	shape.radius = radius
	shape.height = height
	return shape


## The place of one of `count` in a square.
func spot(index, count, spacing):
	var side = ceili(sqrt(count))
	return Vector3(index % side - side / 2.0, 0, floorf(index / float(side)) - side / 2.0) * spacing


## The knight under `body`, facing -Z and animated on physics ticks. Returns his hand.
func add_knight(body):
	var knight = KNIGHT.instantiate()
	knight.rotation.y = PI
	knight.get_node("AnimationPlayer").callback_mode_process = 0
	body.add_child(knight)
	var hand = BoneAttachment3D.new()
	hand.bone_name = "weapon.R"
	knight.get_node("Skeleton3D").add_child(hand)
	return hand


## The ready enemy as it ships, except that it does not die.
func enemy(team):
	var made = ENEMY.instantiate()
	made.get_node("Vitals").team = team
	made.get_node("Vitals").max_health = 1e6
	return made


## Its one element counts the world's hits from now on.
func count_hits():
	var hits = [0]
	var world = CombatWorld.of(self)
	var count = func(_hit): hits[0] += 1
	world.hit_resolved.connect(count)
	tree_exiting.connect(world.hit_resolved.disconnect.bind(count))
	return hits


## The mean milliseconds of a whole frame: scripts, animation, combat and the physics step.
func time_ticks(count):
	var start = Time.get_ticks_usec()
	for tick in count:
		await get_tree().physics_frame
	return milliseconds_since(start) / count


## Times ticks that repeat in each round, and keeps the fastest that each has been, under a name.
## Whatever else the machine does only adds to a tick. Returns this round's mean.
func time_round(contender, count):
	var best = _best.get_or_add(contender, [])
	var total = 0.0
	for tick in count:
		var time = await time_ticks(1)
		total += time
		if tick < best.size():
			best[tick] = minf(best[tick], time)
		else:
			best.append(time)
	return total / count


## A small crowd's round is soon over, so it takes more of them to outlast the machine's noise.
func rounds_for(size, rounds):
	return rounds * clampi(floori(1000.0 / size), 1, 7)


## The mean milliseconds of those ticks.
func best_round(contender):
	return _best[contender].reduce(func(sum, time): return sum + time) / _best[contender].size()


func time_idle_tick(settling_ticks):
	await time_ticks(settling_ticks)
	return await time_ticks(5)


func milliseconds_since(microseconds):
	return (Time.get_ticks_usec() - microseconds) / 1000.0
