extends InputCase
## The input and the lock on a CombatCharacterBody.


func test_blocked_hit_locks_on_and_the_body_faces_the_attacker():
	add_wall(Vector3(0, -0.5, 0), Vector3(40, 1, 40))
	lock = LockOnComponent.new()
	player = Build.alive(upright(CombatCharacterBody.new(), Vector3.ZERO), {team = 1})
	add(Build.with(player, {}, [lock, CombatGuard.new(), CombatPlayerInput.new()]))
	var enemy = add_enemy(Vector3(1, 0, -2))
	press(click(MOUSE_BUTTON_RIGHT))
	await ticks(40)
	check_eq(strike(enemy, player), CombatHit.OUTCOME_BLOCKED)
	await ticks(60)
	check_eq(lock.target, enemy)
	check_near(player.get_facing(), enemy.position.normalized(), 0.05)
