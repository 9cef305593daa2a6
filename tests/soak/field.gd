extends Node3D
## A walled yard with a step, a ramp, a turning platform and an endless encounter.

const Cast = preload("cast.gd")

const SIZE = 12.0
const CROWD = 4

## Whether it has fighters that are never freed, so that what builds up in one shows.
var has_veterans = false
## Off while the fighters are being checked.
var is_in_uproar = false
var veterans = []
## Nodes that are out of the tree, as in a pool.
var pool = []
var snapshot = PackedByteArray()
var encounter
var spawner
## The two nodes that fighters are moved between.
var camps = []

var _platform


func _ready():
	_add_block(Vector3(SIZE + 8, 4, SIZE + 8), Vector3.DOWN * 2)
	for side in [Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK]:
		var size = Vector3(SIZE + 8, 200, SIZE + 8) - side.abs() * (SIZE + 4)
		_add_block(size, side * (SIZE / 2 + 2))
	_add_block(Vector3(2, 0.5, 2), Vector3(4, 0, 4))
	_add_block(Vector3(3, 0.5, 2), Vector3(4, 0, -4)).rotation.z = 0.3
	camps = [
		Node3D.new(), Build.with(Node3D.new(), {position = Vector3.RIGHT, rotation = Vector3.UP})
	]
	_platform = Build.solid(
		AnimatableBody3D.new(), Build.box(Vector3(3, 0.2, 3)), Vector3(-3, 0, 3)
	)
	Build.with(self, {}, camps + [_platform])
	var squad = Build.with(CombatSquad.new(), {count = 3})
	var wave = Build.with(CombatWave.new(), {delay = 0.5})
	wave.squads.append(squad)
	var settings = {scene = Cast.ENEMY, max_alive = 2, corpse_time = 1.0, container = camps[0]}
	spawner = Build.with(CombatSpawner.new(), settings.merged({position = Vector3.UP}))
	encounter = Build.with(CombatEncounter.new(), {enemies_left = 5}, [spawner])
	encounter.waves.append(wave)
	add_child(encounter)
	_add_cast()


func _add_cast():
	if has_veterans:
		veterans = [Cast.puppet(), Cast.enemy(), Cast.own_character()].map(admit)
	else:
		admit(Cast.PLAYER.instantiate())
		populate()


func _physics_process(delta):
	_platform.rotate_y(delta)


func _notification(what):
	if what == NOTIFICATION_PREDELETE:
		_empty_pool()


func populate():
	is_in_uproar = true
	spawner.enabled = true
	for index in CROWD - fighters().size():
		admit(Cast.anyone())


func admit(fighter):
	var camp = camps.pick_random()
	fighter.position = camp.to_local(random_place(fighter))
	camp.add_child(fighter)
	return fighter


func random_place(fighter):
	var height = randf_range(0.6, 2.0) if fighter is CombatCharacterBody else 0.0
	return Vector3(randf_range(-3, 3), height, randf_range(-3, 3))


func fighters():
	return _in_camps().filter(func(node): return node is not MeleeWeapon)


func loot():
	return _in_camps().filter(func(node): return node is MeleeWeapon)


## Makes a third world with a fight in it, and frees it a moment later.
func visit_another_world():
	var pair = [Cast.enemy(), Cast.puppet()]
	pair[1].position.z = -1.2
	pair.append(Build.solid(StaticBody3D.new(), Build.box(Vector3(20, 1, 20)), Vector3.DOWN / 2))
	var viewport = Build.with(SubViewport.new(), {own_world_3d = true}, pair)
	add_child(viewport)
	pair[1].request(&"light")
	get_tree().create_timer(randf()).timeout.connect(viewport.queue_free)


func return_pooled():
	while not pool.is_empty():
		var fighter = pool.pop_back()
		if _is_still_there(fighter):
			admit(fighter)


## Leaves only the veterans, each with at most one weapon.
func clear():
	spawner.enabled = false
	snapshot = PackedByteArray()
	for node in _in_camps():
		if node not in veterans:
			node.free()
		elif node is CombatCharacterBody:
			node.get_weapons().map(func(weapon): weapon.free())
			node.get_node("Hand").add_child(Cast.WEAPONS[0].instantiate())


func _in_camps():
	var nodes = camps[0].get_children() + camps[1].get_children()
	return nodes.filter(_is_still_there)


func _empty_pool():
	pool.filter(_is_still_there).map(func(node): node.free())
	pool.clear()


## A restore in the other world frees what its spawner has made since, wherever that is by now.
func _is_still_there(node):
	return is_instance_valid(node) and not node.is_queued_for_deletion()


func _add_block(size, place):
	var block = Build.solid(StaticBody3D.new(), Build.box(size), place)
	add_child(block)
	return block
