extends MovementCase
## move(), for scripts that do the moving themselves.

const VARIANTS = ["threaded"]
const SIDES = CombatCharacterBody.COLLISION_SIDES
const UP = CombatCharacterBody.COLLISION_UP
const DOWN = CombatCharacterBody.COLLISION_DOWN


func add_manual(at = Vector3.ZERO, kind = "capsule"):
	var fighter = add_fighter(at, {auto_move = false}, kind)
	await ticks(2)
	return fighter


func test_it_returns_what_it_met_several_times_in_a_tick():
	add_ground()
	add_block(Vector3(2, 0, -5), Vector3(3, 5, 5))
	add_block(Vector3(-5, 3, -5), Vector3(5, 4, 5))
	check_eq([SIDES, UP, DOWN], [1, 2, 4])
	for kind in SHAPES:
		var fighter = await add_manual(Vector3.UP * 0.5, kind)
		check_eq(fighter.move(Vector3.RIGHT), 0, kind)
		check_eq(fighter.move(Vector3.UP * 2), UP, kind)
		check(fighter.is_on_ceiling_only(), kind)
		check_near(fighter.position, Vector3(1, 1.2, 0), 0.02, kind)
		check_eq(fighter.move(Vector3(2, -0.2, 1)), SIDES, kind)
		check_near(fighter.position, Vector3(1.6, 1, 1), 0.02, kind)
		check_eq(fighter.move(Vector3(-1, -3, 0)), DOWN, kind)
		check_near(fighter.position, Vector3(0.6, 0, 1), 0.02, kind)
		check_eq(fighter.move(Vector3(2, -0.1, 0)), SIDES | DOWN, kind)
		check_eq(fighter.move(Vector3.DOWN), DOWN, kind)
		check_eq(fighter.velocity, Vector3.ZERO, kind)
		fighter.free()


func test_a_displacement_below_min_distance_does_nothing():
	var fighter = await add_manual()
	check_eq(fighter.move(Vector3.RIGHT * 0.00005), 0)
	fighter.move(Vector3.RIGHT * 0.05, 0.1)
	check_eq(fighter.position, Vector3.ZERO)
	fighter.move(Vector3.RIGHT * 0.05)
	check_near(fighter.position.x, 0.05, 0.0001)


func test_without_auto_move_it_neither_falls_nor_walks():
	var fighter = await add_manual()
	fighter.move_intent = Vector3.RIGHT
	await ticks(10)
	check_eq(fighter.transform, Transform3D.IDENTITY)


func test_one_long_move_climbs_a_step_and_keeps_its_length():
	add_ground()
	add_block(Vector3(1, 0, -5), Vector3(9, 0.25, 5))
	for kind in SHAPES:
		var fighter = await add_manual(Vector3.ZERO, kind)
		check_eq(fighter.move(Vector3(2, -0.01, 0)), DOWN, kind)
		check_near(fighter.position, Vector3(2, 0.25, 0), 0.03, kind)
		fighter.free()


func test_locomotion_follows_its_moves():
	add_ground()
	var fighter = await add_manual()
	var states = record_states(fighter)
	for displacement in [Vector3.RIGHT, Vector3.UP, Vector3.DOWN / 2, Vector3.DOWN]:
		fighter.move(displacement)
		await ticks(1)
	check_eq(states, [RUN, JUMP, FALL, IDLE])


func test_another_fighter_blocks_it_where_that_one_now_stands():
	add_ground()
	var other = await add_manual(Vector3(5, 0, 9))
	var fighter = await add_manual()
	other.move(Vector3.FORWARD * 9)
	check_eq(fighter.move(Vector3.RIGHT * 20), SIDES | DOWN)
	check_near(fighter.position.x, 4.2, 0.01)


func test_a_displacement_that_is_not_finite_is_an_error():
	var fighter = await add_manual()
	expect_error(["move()", "finite"])
	check_eq(fighter.move(Vector3(NAN, 0, INF)), 0)
	check_eq(fighter.position, Vector3.ZERO)


func test_moving_outside_the_tree_is_an_error():
	var fighter = CombatCharacterBody.new()
	expect_error(["move()", "scene tree"])
	check_eq(fighter.move(Vector3.RIGHT), 0)
	fighter.free()
