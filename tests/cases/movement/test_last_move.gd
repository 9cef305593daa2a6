extends MovementCase
## What a body tells of its last move.


func test_the_last_motion_is_how_far_it_got_and_not_how_far_it_was_sent():
	add_block(Vector3(1, -9, -9), Vector3(2, 9, 9))
	var fighter = add_fighter(Vector3.ZERO, {auto_move = false})
	await ticks(2)
	for row in [[Vector3.BACK, Vector3.BACK], [Vector3.RIGHT * 3, Vector3.RIGHT * 0.6]]:
		fighter.move(row[0])
		check_near(fighter.get_last_motion(), row[1], 0.02)


func test_it_is_on_a_wall_only_while_it_meets_one_and_no_floor():
	add_ground()
	add_block(Vector3(1, 0, -9), Vector3(2, 9, 9))
	var fighter = add_fighter(Vector3.UP * 2, {auto_move = false})
	await ticks(2)
	for row in [
		[Vector3.BACK, [false, false]],
		[Vector3.RIGHT, [true, true]],
		[Vector3(0.5, -3, 0), [true, false]],
	]:
		fighter.move(row[0])
		check_eq([fighter.is_on_wall(), fighter.is_on_wall_only()], row[1], str(row[0]))
