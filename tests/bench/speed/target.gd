extends StaticBody3D
## The least that a weapon takes for a target, and not for scenery.


func take_hit(_hit: CombatHit) -> void:
	pass
