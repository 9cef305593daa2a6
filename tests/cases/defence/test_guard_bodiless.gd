extends "res://cases/defence/test_guard.gd"
## The same rules on a controller of the user's.


func _init():
	with_body = false


func test_guard_follows_the_weapons_front_before_any_attack():
	await begin()
	rig.weapon.wielder_front = MeleeWeapon.FRONT_PLUS_Z
	guard.raise()
	await run_for(0.5)
	check_eq(strike({direction = Vector3.FORWARD}), CombatHit.OUTCOME_BLOCKED)
