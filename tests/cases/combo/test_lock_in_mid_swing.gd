extends CrowdCase


func test_a_lock_won_by_a_swing_does_not_turn_that_swing():
	await start_battle(0, true)
	var knight = add_fighter(Vector3.ZERO)
	var lock = LockOnComponent.new()
	knight.add_child(lock)
	var side = add_target(Build.capsule(0.3, 2.4), Vector3(1.3, 1.2, -0.3), CharacterBody3D.new())
	await ticks(5)
	knight.request("light")
	await knight.recovery_started
	check_eq(lock.target, side)
	check_near(knight.get_facing(), Vector3.FORWARD, 0.01)
