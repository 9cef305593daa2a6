class_name TraceCase
extends TestCase
## A test with a rig, targets and a record of what the rig's weapon and window announce.

const ONE_HIT = ["began", "hit", "ended"]
const NO_HIT = ["began", "ended"]
const BALL_RADIUS = 0.05

var rig
var heard = Recorder.new()


func add(node):
	add_child(node, true)
	return node


## Makes `new_rig` the test's rig, puts it in the tree and listens to it.
func add_rig(new_rig = Rig.of_nodes(), parent = self):
	rig = new_rig
	heard.watch(rig.weapon).watch(rig.window)
	parent.add_child(rig.root, true)


## A target with vitals.
func add_target(shape, at, body = StaticBody3D.new()):
	return add(Build.alive(Build.solid(body, shape, at)))


func add_ball(at, radius = BALL_RADIUS, body = StaticBody3D.new()):
	return add_target(Build.sphere(radius), at, body)


## A ball that the middle of the blade passes through at `clip_time` of the swing.
func add_ball_at(clip_time):
	return Build.with(add_ball(Rig.at(clip_time)), {name = "At%d" % roundi(clip_time * 100)})


## A wall, 4 m wide and high and 4 cm thick, across the way ahead at `distance`.
func add_wall(distance):
	return add_scenery(Vector3(4, 4, 0.04), Vector3(0, 1, -distance))


func add_scenery(size, at):
	return add(Build.solid(Build.with(StaticBody3D.new(), {name = "Scenery"}), Build.box(size), at))


func vitals_of(node):
	return node.get_node("Vitals")


func run_for(duration):
	await ticks(ceili(duration * Engine.physics_ticks_per_second))


## Plays the attack to its end.
func swing(speed = 1.0):
	rig.player.play(rig.attack, -1, speed, speed < 0)
	await finish_swing(speed)


## Plays the attack to within a tick of `clip_time`.
func swing_until(clip_time):
	rig.player.play(rig.attack)
	await run_for(clip_time)


## Waits for longer than a whole attack takes.
func finish_swing(speed = 1.0):
	await run_for(rig.attack_clip().length / absf(speed))
	await ticks(6)


## Opens the rig's window by hand, once the targets are in place.
func open_window():
	await ticks(2)
	rig.window.open()
	await ticks(2)


func close_window():
	rig.window.close()
	await ticks(2)


## Opens the rig's window by hand for a moment.
func pulse():
	await open_window()
	await close_window()


## Empties the scene and the record, for the next case of a table.
func start_over():
	for child in get_children():
		child.free()
	heard = Recorder.new()
	await ticks(1)


## Checks that exactly these targets were hit, in this order.
func check_hits(targets, message = ""):
	check_eq(heard.each("target"), targets, message)


## Checks that each of these targets was hit once, and nothing else.
func check_hit_set(targets, message = ""):
	var hit = heard.each("target")
	check_eq(targets.filter(func(target): return hit.count(target) != 1), [], message)
	check_eq(hit.filter(func(target): return target not in targets), [], message)


func check_events(events, message = ""):
	check_eq(heard.events, events, message)


## The only landed hit. Without one the test fails, and goes on with a blank hit.
func only_hit():
	check_eq(heard.hits.size(), 1, "landed hits")
	return CombatHit.new() if heard.hits.is_empty() else heard.hits[0]
