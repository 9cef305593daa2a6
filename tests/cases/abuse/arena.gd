extends Node3D
## A player and an enemy at sword's length, with one of each class that their scenes lack.

const Oddities = preload("oddities.gd")
const PLAYER = preload("res://addons/melee_kit/scenes/player.tscn")
const ENEMY = preload("res://addons/melee_kit/scenes/enemy.tscn")
## Seconds into the first attack, just before its window opens.
const WIND_UP = 0.19

var player = PLAYER.instantiate()
var enemy = ENEMY.instantiate()
var _resources = {}
var _oddities = []


func _init():
	add_child(Build.solid(StaticBody3D.new(), Build.box(Vector3(40, 1, 40)), Vector3.DOWN / 2))
	# The scenes share their moves with every other test.
	var sword = player.get_node("Hand/Sword")
	sword.moveset = sword.moveset.duplicate_deep(Resource.DEEP_DUPLICATE_ALL)
	_resources = {CombatMoveset = sword.moveset, CombatMove = sword.moveset.moves[0]}
	enemy.position = Vector3.FORWARD * 1.3
	add_child(player)
	add_child(enemy)


## Resets both, and steps until the blade is about to land. It needs a physics tick.
func start_attack():
	var world = CombatWorld.of(self)
	player.transform = Transform3D.IDENTITY
	enemy.transform = Transform3D(Basis(Vector3.UP, PI), Vector3.FORWARD * 1.3)
	for fighter in [player, enemy]:
		fighter.velocity = Vector3.ZERO
		fighter.get_node("Vitals").revive()
		fighter.cancel()
	world.step(0.01)
	player.request(&"light")
	player.release(&"light")
	world.step(0.01)
	world.step(WIND_UP)
	return player.get_current_move() != null


## The object of a class that takes part in the fight. It is made and wired in if there is none.
func find(type):
	if type == &"CombatWorld":
		return CombatWorld.of(self)
	var nodes = find_children("", type, true, false)
	if not nodes.is_empty():
		return nodes[0]
	if _resources.has(type):
		return _resources[type]
	if not ClassDB.can_instantiate(type):
		return null
	var object = ClassDB.instantiate(type)
	if object is Node:
		_add(object)
	else:
		_resources[type] = object
		_give_to_a_user(object)
	return object


## Nodes of the right classes in the wrong places, and other objects, to pass as values.
func objects():
	if _oddities.is_empty():
		_oddities = Oddities.make(self)
	var nodes = [player, enemy, self]
	nodes += ["Vitals", "Hand"].map(player.get_node)
	for type in ["MeleeWeapon", "AnimationMixer"]:
		nodes += enemy.find_children("", type, true, false).slice(0, 1)
	return (nodes + _oddities).filter(func(object): return is_instance_valid(object))


## The paths of the nodes whose transform has NaN or infinity in it.
func broken_transforms():
	var broken = find_children("", "Node3D", true, false).filter(
		func(node): return not node.transform.is_finite() or is_nan(node.global_position.x)
	)
	return broken.map(get_path_to)


func _add(node):
	if node is CombatSpawner:
		_fill_scenes(node)
	if node is CombatHurtbox:
		enemy.add_child(Build.solid(node, Build.sphere(0.6), Vector3.UP))
	else:
		add_child(node)


func _fill_scenes(object):
	for info in ClassDB.class_get_property_list(object.get_class(), true):
		if info.class_name == &"PackedScene":
			object.set(info.name, ENEMY)


## Puts a resource in the first property that takes its class, alone or in an array.
func _give_to_a_user(resource):
	# Effects outlive the arena, and so would enemies that were played as particles.
	if resource is not CombatEffect:
		_fill_scenes(resource)
	var type = resource.get_class()
	for user in ClassDB.get_class_list():
		if ClassDB.class_get_api_type(user) != ClassDB.API_EXTENSION or user == type:
			continue
		for info in ClassDB.class_get_property_list(user, true):
			if info.type == TYPE_ARRAY and info.hint_string.ends_with(type):
				find(user).get(info.name).append(resource)
				return
			if info.class_name == type:
				find(user).set(info.name, resource)


func _notification(what):
	if what == NOTIFICATION_PREDELETE:
		for object in _oddities:
			if is_instance_valid(object) and object is Node and object.get_parent() == null:
				object.free()
