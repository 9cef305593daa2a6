extends InputCase
## Runs the manual's snippets about input and cameras.

const Manual = preload("manual.gd")


func test_own_body_is_told_of_the_controls():
	var code = Manual.snippet("guides/input.md#what-the-fighter-is-told")
	var own = Manual.attach(CharacterBody3D.new(), code)
	add(Build.with(own, {}, [CombatPlayerInput.new()]))
	await ticks(1)
	press(key(KEY_W))
	press(key(KEY_SHIFT))
	await ticks(2)
	check_near(own.move_intent, Vector3.FORWARD, 0.001)
	check(own.is_sprinting)
	let_go(key(KEY_SHIFT))
	await ticks(2)
	check(not own.is_sprinting)


func test_own_camera_turns_to_the_lock():
	add_action("lock_on", [key(KEY_L)])
	var own = Manual.attach(
		fighter(Vector3.ZERO, 1), Manual.snippet("guides/recipes.md#your-own-camera")
	)
	var arm = Build.with(SpringArm3D.new(), {}, [Camera3D.new()])
	add(Build.with(own, {}, [LockOnComponent.new(), arm]))
	var enemy = add_enemy(Vector3(5, 0, 0))
	await ticks(2)
	tap(key(KEY_L))
	await ticks(90)
	check_eq(own.lock.target, enemy)
	check_near(-arm.global_basis.z, Vector3.RIGHT, 0.02)
