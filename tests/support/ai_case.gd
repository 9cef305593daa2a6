class_name AiCase
extends MovementCase
## Builds fighters whose moves reach 1.53 m. Each move lasts 1 s, and hurts from 0.3 s to 0.7 s.
## Heroes are on team 1 and enemies on team 2.

const REACH = 1.5 + Rig.BLADE_RADIUS


func move(move_name, properties = {}):
	return Build.with(CombatMove.new(), properties.merged({name = move_name, animation = &"swing"}))


func make_fighter(team, moves = [move("cut")]):
	var body = Build.with(CombatCharacterBody.new(), {idle_animation = &"idle", hit_stop_time = 0})
	Build.with(body, {dodge_animation = &"again", collision_layer = 2, collision_mask = 3})
	var rig = Rig.of_nodes(Rig.Keys.ROTATION, body)
	Build.with(rig.weapon, {moveset = CombatMoveset.new(), target_mask = 2})
	rig.weapon.moveset.moves.assign(moves)
	Build.solid(body, Build.capsule(0.4, 1.8)).get_child(-1).position.y = 0.9
	body.add_child(Build.with(CombatGuard.new(), {name = "Guard"}))
	return Build.alive(body, {team = team, max_health = 1000, max_stamina = 1000})


func make_enemy(properties = {}, moves = [move("cut")]):
	var brain = Build.with(CombatBrain.new(), properties.merged({name = "Brain", skill = 0}))
	return Build.with(make_fighter(2, moves), {}, [brain])


func add_hero(at = Vector3.ZERO):
	return place(make_fighter(1), at)


func add_enemy(at, properties = {}, moves = [move("cut")]):
	return place(make_enemy(properties, moves), at)


func place(node, at, parent = self):
	parent.add_child(Build.with(node, {position = at}), true)
	return node


## Packs a node into a scene, and frees it.
func pack(root):
	for node in root.find_children("*", "", true, false):
		node.owner = root
	var scene = PackedScene.new()
	scene.pack(root)
	root.free()
	return scene


func add_spawner(properties = {}, parent = self):
	var usual = {scene = pack(make_enemy()), interval = 0.1, radius = 3.0}
	var spawner = Build.with(CombatSpawner.new(), properties.merged(usual))
	parent.add_child(spawner, true)
	return spawner


func add_encounter(properties = {}, waves = []):
	var encounter = Build.with(CombatEncounter.new(), properties)
	encounter.waves.assign(waves)
	add_child(encounter, true)
	return encounter


func wave(squads, delay = 0.0):
	var made = Build.with(CombatWave.new(), {delay = delay})
	made.squads.assign(squads.map(func(squad): return Build.with(CombatSquad.new(), squad)))
	return made


## Bakes a navigation mesh from the level so far, and waits until the map has it.
func bake():
	var mesh = Build.with(NavigationMesh.new(), {agent_radius = 0.5, agent_max_climb = 0.25})
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	var source = NavigationMeshSourceGeometryData3D.new()
	NavigationServer3D.parse_source_geometry_data(mesh, source, self)
	NavigationServer3D.bake_from_source_geometry_data(mesh, source)
	var region = Build.with(NavigationRegion3D.new(), {navigation_mesh = mesh})
	var map = get_world_3d().navigation_map
	NavigationServer3D.map_set_use_async_iterations(map, false)
	NavigationServer3D.region_set_use_async_iterations(region.get_rid(), false)
	add_child(region)
	await ticks(3)


func brain(fighter):
	return fighter.get_node("Brain")


func vitals(fighter):
	return fighter.get_node("Vitals")


func kill(fighter):
	vitals(fighter).health = 0


func gap(one, other):
	return one.global_position.distance_to(other.global_position)


## A list that gains the last argument of each emission, or true if there is none.
func record(source):
	var list = []
	source.connect(func(...arguments): list.append(arguments.back() if arguments else true))
	return list


## A list that gains the name of each move that the fighter starts.
func record_moves(fighter):
	var list = []
	fighter.attack_started.connect(func(started): list.append(started.name))
	return list
