extends Node3D
## A floor, and a stopwatch for whole ticks.

const KNIGHT = preload("res://addons/melee_kit/models/knight.glb")
const FIGHTER = preload("res://addons/melee_kit/scenes/fighter.tscn")

## Takes a row's name and one measurement.
var report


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


## The addon's fighter with a brain, without what is only seen and heard. Nobody dies.
func fighter(team):
	var made = FIGHTER.instantiate()
	for part in ["Trail", "Feedback", "LockPoint"]:
		made.get_node(part).free()
	made.get_node("Vitals").team = team
	made.get_node("Vitals").max_health = 1e6
	made.add_child(CombatBrain.new())
	return made


## The mean milliseconds of a whole frame: scripts, animation, combat and the physics step.
func time_ticks(count):
	var start = Time.get_ticks_usec()
	for tick in count:
		await get_tree().physics_frame
	return (Time.get_ticks_usec() - start) / 1000.0 / count
