extends "level.gd"
## Players among ready enemies, who die and are revived. Each player runs at the nearest.

const ENEMIES = 30
## Seconds for which an enemy stays dead.
const CORPSE_TIME = 2.0

var _deaths = {}


func _write_cast():
	for index in int(job.clients):
		enlist("Player%d" % index, FIGHTER, 1, Vector3(index * 3, 0, 0), index, 0)
	for index in ENEMIES:
		var at = Vector3(4, 0, 0) + Vector3.RIGHT.rotated(Vector3.UP, TAU * index / ENEMIES) * 10
		enlist("Enemy%d" % index, ENEMY, 2, at, SERVER, 0)


func _drive():
	for fighter in fighters.filter(drives):
		if cast[fighter.name].scene == FIGHTER:
			_play(fighter)
		elif fighter.action != fighter.ACTION_DEAD:
			_deaths[fighter] = seconds()
		elif seconds() > _deaths.get(fighter, 0.0) + CORPSE_TIME:
			fighter.get_node("Vitals").revive()


func _play(player):
	mash(player)
	var nearest = Vector3.INF
	for other in fighters:
		var way = other.position - player.position
		if (
			other.has_node("Brain")
			and other.action != other.ACTION_DEAD
			and way.length() < nearest.length()
		):
			nearest = way
	if nearest.is_finite():
		player.move_intent = nearest.normalized()
		if nearest.length() < 1.8 and dice.randf() < 0.1:
			tap(player, &"light")
