@tool
## Builds the least that a new player can be tried in: a floor, a light and something to hit.

const BARS := "res://addons/melee_kit/scenes/%s_bars.tscn"
const FLOOR_SIZE := Vector3(40, 1, 40)
## On the team of made enemies, the dummy does not draw them away from the player.
const ENEMY_TEAM := 2
const DUMMY_COLOR := Color.PERU
const DUMMY_HEALTH := 1000.0


## [param place] is the [code]dummy[/code] of [method CombatAuthoring.make_fighter].
static func around(fighter_scene: PackedScene, place: Dictionary) -> Node3D:
	var level := Node3D.new()
	level.name = "Practice"
	var fighter: CombatCharacterBody = fighter_scene.instantiate(
		PackedScene.GEN_EDIT_STATE_INSTANCE
	)
	_add(level, fighter, fighter.name)
	_add_bars(fighter, "screen")
	_add_light(level)

	var ground: StaticBody3D = _add(level, StaticBody3D.new(), "Floor")
	var slab := BoxMesh.new()
	var box := BoxShape3D.new()
	var spread := maxf(place.height / 2.0, 1.0)
	slab.size = FLOOR_SIZE * Vector3(spread, 1, spread)
	box.size = slab.size
	_give_form(ground, slab, box, -FLOOR_SIZE.y / 2.0, Color.DARK_SLATE_GRAY)

	var dummy: CombatCharacterBody = _add(level, CombatCharacterBody.new(), "Dummy")
	dummy.collision_mask = fighter.collision_mask
	dummy.position = Vector3.FORWARD * place.distance
	var capsule := CapsuleShape3D.new()
	capsule.radius = place.radius
	capsule.height = place.height
	_give_form(dummy, dummy_mesh(place), capsule, capsule.height / 2.0, DUMMY_COLOR)
	var vitals: CombatVitals = _add(dummy, CombatVitals.new(), "Vitals")
	vitals.max_health = DUMMY_HEALTH
	vitals.team = ENEMY_TEAM
	var bars: Node3D = _add_bars(dummy, "floating")
	bars.position.y = place.height + 0.2
	return level


static func dummy_mesh(place: Dictionary) -> CapsuleMesh:
	var mesh := CapsuleMesh.new()
	mesh.radius = place.radius
	mesh.height = place.height
	return mesh


static func _add_bars(fighter: Node, kind: String) -> Node:
	var scene: PackedScene = load(BARS % kind)
	return _add(fighter, scene.instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE), "Bars")


static func _add_light(level: Node3D) -> void:
	var sun: DirectionalLight3D = _add(level, DirectionalLight3D.new(), "Sun")
	sun.rotation_degrees = Vector3(-55, 30, 0)
	sun.shadow_enabled = true
	var world: WorldEnvironment = _add(level, WorldEnvironment.new(), "Sky")
	world.environment = Environment.new()
	world.environment.background_mode = Environment.BG_COLOR
	world.environment.background_color = Color.LIGHT_STEEL_BLUE


static func _give_form(
	body: Node3D, mesh: PrimitiveMesh, shape: Shape3D, height: float, color: Color
) -> void:
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	mesh.material = material
	var visual: MeshInstance3D = _add(body, MeshInstance3D.new(), "Mesh")
	visual.mesh = mesh
	visual.position.y = height
	var collider: CollisionShape3D = _add(body, CollisionShape3D.new(), "Shape")
	collider.shape = shape
	collider.position.y = height


static func _add(parent: Node, node: Node, node_name: String) -> Node:
	node.name = node_name
	parent.add_child(node, true)
	node.owner = parent if parent.owner == null else parent.owner
	return node
