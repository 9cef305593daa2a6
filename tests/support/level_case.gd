class_name LevelCase
extends AiCase
## Puts the ready scenes in levels with obstacles, gaps and floors.

const SCENES = "res://addons/melee_kit/scenes/%s.tscn"
const HEALTH = 1e5


func ready_scene(scene, properties = {}):
	var made = Build.with(load(SCENES % scene).instantiate(), properties)
	for part in ["Trail", "Feedback"]:
		made.get_node(part).free()
	return made


## A fighter of the player's team that stands still.
func add_victim(at = Vector3.ZERO, properties = {}):
	var made = ready_scene("fighter", properties)
	Build.with(vitals(made), {team = 1, max_health = HEALTH})
	return place(made, at)


func add_knight(at, settings = {}, properties = {}):
	var made = ready_scene("enemy", properties)
	Build.with(brain(made), settings)
	return place(made, at)


## A floor at `height`, between two places along X, and `width` metres along Z.
func add_floor(from, to, height = 0.0, width = 12.0):
	return add_block(Vector3(from, height - 1, -width / 2), Vector3(to, height, width / 2))


func add_link(from, to, properties = {}):
	var ends = {start_position = from, end_position = to}
	add_child(Build.with(NavigationLink3D.new(), properties.merged(ends)))


func is_hurt(victim):
	return vitals(victim).health < vitals(victim).max_health


func check_hurt(victim, label = "", seconds = 12):
	var enemies = find_children("Enemy*", "CombatCharacterBody", false, false)
	var hurt = await until(is_hurt.bind(victim), seconds * 60)
	check(hurt, "%s: enemies at %s" % [label, enemies.map(func(it): return it.position)])


## Empties the level for the next case.
func clear():
	for child in get_children():
		child.free()
	await ticks(2)
