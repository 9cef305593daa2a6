extends Node3D
## Two teams with brains, a spawner that reinforces one, and a fighter for a script to drive.

const FIGHTER = preload("res://addons/melee_kit/scenes/fighter.tscn")
const ENEMY = preload("res://addons/melee_kit/scenes/enemy.tscn")

var spawner = Build.with(
	CombatSpawner.new(),
	{scene = ENEMY, position = Vector3(0, 0.1, 4), first_delay = 0.5, corpse_time = 0.2}
)


func _init():
	name = "Skirmish"
	add_child(Build.solid(StaticBody3D.new(), Build.box(Vector3(60, 1, 60)), Vector3.DOWN * 0.5))
	for index in 5:
		var fighter = (ENEMY if index > 0 else FIGHTER).instantiate()
		fighter.name = "Fighter%d" % index if index > 0 else "Player"
		fighter.position = Vector3(index * 1.3 - 3, 0, 2.5 * (index % 2) - 1)
		Build.with(fighter.get_node("Vitals"), {team = 1 + index % 2, max_health = 60.0})
		add_child(fighter)
	add_child(spawner)
