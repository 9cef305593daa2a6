## Saves files as a project that uses this version would have them, for later versions to load.

const Api = preload("api.gd")

const FOLDER = "res://api/samples"
const KNIGHT = "res://addons/melee_kit/models/knight.glb"
const SAVERS = ["CombatVitals", "CombatSpawner", "CombatEncounter"]
## Stand-ins for abstract classes.
const CONCRETE = {
	Shape3D = "SphereShape3D", Material = "StandardMaterial3D", AudioStream = "AudioStreamGenerator"
}
const VALUES = {
	TYPE_STRING: "sample",
	TYPE_STRING_NAME: &"sample",
	TYPE_VECTOR2: Vector2(0.25, 1.75),
	TYPE_COLOR: Color(0.25, 0.5, 0.75),
	TYPE_TRANSFORM3D: Transform3D(Basis.IDENTITY, Vector3(1, 2, 3)),
	TYPE_PACKED_STRING_ARRAY: ["one", "two"],
	TYPE_PACKED_INT32_ARRAY: [3, 4],
}


static func save(folder, tree):
	DirAccess.make_dir_recursive_absolute(folder)
	_save_scene(_everything(), folder.path_join("every_property.tscn"))
	for type in Api.classes().filter(func(it): return ClassDB.is_parent_class(it, "Resource")):
		ResourceSaver.save(_resource(type), folder.path_join(type.to_snake_case() + ".tres"))

	var made = CombatAuthoring.make_fighter(load(KNIGHT), CombatAuthoring.ROLE_ENEMY).fighter
	_save_scene(made, folder.path_join("enemy.tscn"))
	var fighter = load(folder.path_join("enemy.tscn")).instantiate()
	_rebalance(fighter)
	CombatAuthoring.save_moves(fighter, folder.path_join("moves.json"))
	fighter.free()

	var level = fight(folder)
	tree.root.add_child(level)
	level.get_node("CombatVitals").health = 42.5
	for enemy in 3:
		while level.get_node("CombatSpawner").get_enemies().is_empty():
			await tree.physics_frame
		level.get_node("CombatSpawner").get_enemies()[0].free()
		await tree.physics_frame
		await tree.physics_frame
	var states = {}
	for type in SAVERS:
		states[type] = level.get_node(type).save_state()
	level.free()
	var file = FileAccess.open(folder.path_join("saved_state.json"), FileAccess.WRITE)
	file.store_line(JSON.stringify(states, "  "))


## The level that saved_state.json is from: two waves of two enemies.
static func fight(folder):
	var level = Node3D.new()
	for type in SAVERS:
		level.add_child(ClassDB.instantiate(type), true)
	var squad = Build.with(CombatSquad.new(), {scene = load(folder + "/enemy.tscn"), count = 2})
	var wave = Build.with(CombatWave.new(), {delay = 0.0})
	wave.squads.append(squad)
	level.get_node("CombatEncounter").waves.assign([wave, wave])
	return level


## Moves the fighter's numbers off their defaults, so that an import has something to change.
static func _rebalance(fighter):
	var weapon = CombatAuthoring.find_weapons(fighter)[0]
	weapon.moveset = weapon.moveset.duplicate_deep(Resource.DEEP_DUPLICATE_ALL)
	for object in [weapon, weapon.moveset.moves[0], CombatAuthoring.find_windows(weapon, null)[0]]:
		for property in Api.properties(object.get_class()):
			if property.type in [TYPE_FLOAT, TYPE_BOOL] and "default" in property:
				object.set(property.name, _other_value(property, null))
	for kind in Api.constants("CombatWindow"):
		var window = Build.with(CombatWindow.new(), {kind = kind.value})
		weapon.moveset.moves[0].windows.append(window)


static func _everything():
	var root = Build.with(Node3D.new(), {name = "EveryProperty"})
	var types = Api.classes().filter(func(it): return ClassDB.is_parent_class(it, "Node"))
	for type in types + ["AnimationPlayer"]:
		root.add_child(ClassDB.instantiate(type), true)
		root.get_child(-1).owner = root
	for type in types:
		_fill(root.get_node(type), root)
	return root


static func _resource(type):
	var resource = ClassDB.instantiate(CONCRETE.get(type, type))
	return _fill(resource, null) if type in Api.classes() else resource


static func _fill(object, root):
	for property in Api.properties(object.get_class()):
		if property.usage & PROPERTY_USAGE_STORAGE:
			object.set(property.name, _other_value(property, root))
	return object


static func _other_value(property, root):
	var value = property.default
	match property.type:
		TYPE_BOOL:
			value = not value
		TYPE_INT:
			value += 1
		TYPE_FLOAT:
			value = value * 0.75 if value else 0.125
		TYPE_ARRAY:
			value = value.duplicate()
			value.append(_resource(Api.element_of(property)))
		TYPE_OBJECT:
			var type = Api.type_of(property)
			if ClassDB.is_parent_class(type, "Node"):
				return root.find_children("*", type)[0]
			value = load(KNIGHT) if type == "PackedScene" else _resource(type)
		_:
			value = type_convert(VALUES[property.type], property.type)
	return value


static func _save_scene(root, path):
	var scene = PackedScene.new()
	scene.pack(root)
	ResourceSaver.save(scene, path)
	root.free()
