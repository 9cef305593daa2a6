@tool
## Distances on the ground round a fighter or a spawner, and the arc that a guard covers.

const EditedScene := preload("../edited_scene.gd")
const Facing := preload("facing.gd")
const Sketch := preload("sketch.gd")

## The properties that are drawn as rings, by class.
const RINGS := {
	"CombatBrain": ["attack_distance", "circle_distance", "chase_distance", "flee_distance"],
	"CombatSpawner": ["radius"],
	"LockOnComponent": ["soft_aim_distance", "max_distance"],
}
const COLORS: Array[Color] = [Color.TOMATO, Color.GOLD, Color.SKY_BLUE, Color.PALE_GREEN]
## Handles lie this far apart round their rings, so that equal rings can each be grabbed.
const HANDLE_SPACING := PI / 6.0
const GUARD_COLOR := Color(0.4, 0.7, 1.0)
const GUARD_RADIUS := 1.0
const GUARD_HEIGHT := 1.0


static func draw(sketch: Sketch, node: Node) -> void:
	var centre := EditedScene.spatial_of(node)
	if node is LockOnComponent and EditedScene.contains(node.find_fighter()):
		centre = node.find_fighter()
	if centre == null:
		return
	if node is CombatGuard:
		_draw_guard(sketch, node, centre)
	var frame := Facing.frame_of(centre, MeleeWeapon.FRONT_AUTO)
	var properties: Array = RINGS.get(node.get_class(), [])
	for index: int in properties.size():
		var property: String = properties[index]
		sketch.color = COLORS[index]
		sketch.sector(frame, node.get(property))
		var outward := Sketch.bearing(frame, HANDLE_SPACING * (index + 1))
		sketch.length_handle(node, property, frame.origin, outward)


static func _draw_guard(sketch: Sketch, guard: CombatGuard, fighter: Node3D) -> void:
	var front: int = guard.front
	var weapons: Array[MeleeWeapon] = CombatAuthoring.find_weapons(fighter)
	if fighter is CombatCharacterBody:
		front = fighter.front
	elif front == MeleeWeapon.FRONT_AUTO and not weapons.is_empty():
		front = weapons[0].wielder_front
	var frame := Facing.frame_of(fighter, front).translated(Vector3.UP * GUARD_HEIGHT)
	sketch.color = GUARD_COLOR
	sketch.sector(frame, GUARD_RADIUS, deg_to_rad(guard.arc_degrees), 0.3)
	sketch.angle_handle(guard, &"arc_degrees", frame, GUARD_RADIUS)
