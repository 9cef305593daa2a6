extends "brawl.gd"
## Many players spread over a field of enemies. So that one machine can run them all, each client
## has only its own fighter, and plays blind. The server sends it all that it would send to any.

const CROWD = 200
## Metres between players.
const SPACING = 12.0


func _write_cast():
	var spots = range(job.clients).map(func(it): return Vector3(it % 8, 0, it >> 3) * SPACING)
	for index in spots.size():
		enlist("Player%d" % index, FIGHTER, 1, spots[index], index, index)
	for index in CROWD:
		var at = (
			spots[index % spots.size()] + Vector3.RIGHT.rotated(Vector3.UP, TAU * index / CROWD) * 4
		)
		enlist("Enemy%d" % index, ENEMY, 2, at, SERVER, SERVER)


func _play(player):
	mash(player)
	if dice.randf() < 0.05:
		var home = (cast[player.name].at - player.position) / 4.0
		player.move_intent = Vector3.RIGHT.rotated(Vector3.UP, dice.randf() * TAU) + home
