extends MovementCase
## Intents, jumps, facing and the engine's own properties.

const VARIANTS = ["fps144", "threaded", "interpolated"]


func add_standing(properties = {}):
	add_ground()
	var fighter = add_fighter(Vector3.ZERO, properties)
	await ticks(3)
	return fighter


func test_it_starts_idle_on_the_floor_without_a_signal():
	add_ground()
	var fighter = add_fighter(Vector3.UP * 0.05)
	var states = record_states(fighter)
	await ticks(5)
	check(fighter.is_on_floor() and fighter.is_on_floor_only())
	check_near(fighter.get_floor_normal(), Vector3.UP, 0.001)
	check_near(fighter.position, Vector3.ZERO, 0.005)
	check_eq(states, [])


func test_it_runs_sprints_and_stops():
	var fighter = await add_standing()
	var states = record_states(fighter)
	fighter.move_intent = Vector3(5, 3, 0)
	await ticks(20)
	check_near(fighter.velocity, Vector3.RIGHT * 4.5, 0.001)
	check_near(fighter.get_real_velocity(), Vector3.RIGHT * 4.5, 0.02)
	fighter.request(&"sprint")
	await ticks(20)
	check(fighter.is_sprinting())
	check_near(fighter.velocity.x, 7.0, 0.001)
	fighter.release(&"sprint")
	fighter.move_intent = Vector3.RIGHT / 2
	await ticks(20)
	check_near(fighter.velocity.x, 2.25, 0.001)
	fighter.move_intent = Vector3.ZERO
	await ticks(10)
	check_eq(fighter.velocity, Vector3.ZERO)
	check_eq(states, [RUN, IDLE])


func test_it_faces_where_it_moves_with_either_front():
	var fighter = await add_standing({move_intent = Vector3.RIGHT})
	var other = add_fighter(Vector3.BACK * 3, {move_intent = Vector3.RIGHT})
	other.front = CombatCharacterBody.FRONT_PLUS_Z
	await ticks(20)
	check_near(-fighter.basis.z, Vector3.RIGHT, 0.001)
	check_near(other.basis.z, Vector3.RIGHT, 0.001)
	check_near(other.get_facing(), fighter.get_facing(), 0.001)


func test_a_turn_made_by_a_script_stays():
	var fighter = await add_standing()
	fighter.rotation.y = PI / 2
	await ticks(10)
	check_near(fighter.get_facing(), Vector3.LEFT, 0.001)
	fighter.face(Vector3(0, 5, 2))
	check_near(fighter.get_facing(), Vector3.BACK, 0.001)
	await ticks(10)
	check_near(fighter.get_facing(), Vector3.BACK, 0.001)


func test_a_jump_reaches_its_height_and_lands():
	var fighter = await add_standing({gravity_scale = 2.0})
	var events = record_states(fighter)
	fighter.jumped.connect(func(): events.append("jumped"))
	fighter.landed.connect(func(): events.append("landed"))
	fighter.request(&"jump")
	check_near(await apex(fighter, 60), 1.2, 0.01)
	check_eq(events, ["jumped", JUMP, FALL, "landed", IDLE])
	check_near(fighter.get_landing_speed(), sqrt(4 * 9.8 * 1.2), 0.4)


func test_a_ceiling_ends_a_jump():
	var fighter = await add_standing()
	add_block(Vector3(-2, 2.2, -2), Vector3(2, 3, 2))
	fighter.request(&"jump")
	check_near(await apex(fighter, 30), 0.4, 0.01)
	check(fighter.is_on_floor())


func test_a_velocity_written_by_a_script_moves_it():
	var fighter = await add_standing()
	for tick in 30:
		fighter.velocity = Vector3.RIGHT * 2
		await ticks(1)
	check_near(fighter.position.x, 1.0, 0.005)
	fighter.velocity = Vector3.UP * 4.9
	check_near(await apex(fighter, 40), 1.225, 0.01)


func test_a_knock_dies_away():
	var fighter = await add_standing()
	fighter.knock(Vector3.RIGHT * 8)
	await ticks(60)
	check_near(fighter.position, Vector3.RIGHT, 0.02)
	check_near(fighter.get_facing(), Vector3.FORWARD, 0.001)


func test_an_areas_gravity_applies():
	var area = Build.solid(Area3D.new(), Build.box(Vector3.ONE * 20))
	add_child(
		Build.with(area, {gravity_space_override = Area3D.SPACE_OVERRIDE_REPLACE, gravity = 2})
	)
	var fighter = await add_standing()
	await ticks(3)
	fighter.request(&"jump")
	await ticks(30)
	check_near(fighter.velocity.y, sqrt(2 * 2 * 1.2) - 1.0, 0.01)


func test_setting_the_position_teleports_it_cleanly():
	var fighter = await add_standing()
	add_block(Vector3(2, 0, -5), Vector3(12, 3, 5))
	var states = record_states(fighter)
	fighter.position = Vector3(10, 3, 0)
	await ticks(1)
	check_near(fighter.position, Vector3(10, 3, 0), 0.005)
	check_near(fighter.get_real_velocity(), Vector3.ZERO, 0.1)
	check_eq(states, [])
	fighter.position = Vector3(-10, 3, 0)
	fighter.request(&"jump")
	await ticks(1)
	check_eq(states, [FALL])


func test_it_falls_when_its_floor_is_freed():
	var ground = add_ground()
	var fighter = add_fighter()
	await ticks(10)
	ground.free()
	await ticks(2)
	check_eq(fighter.locomotion, FALL)


func test_the_mask_and_exceptions_let_it_through_walls():
	var fighter = await add_standing({move_intent = Vector3.RIGHT})
	add_block(Vector3(1, 0, -5), Vector3(1.2, 3, 5)).collision_layer = 2
	fighter.add_collision_exception_with(add_block(Vector3(2, 0, -5), Vector3(2.2, 3, 5)))
	add_block(Vector3(4, 0, -5), Vector3(4.2, 3, 5))
	await ticks(70)
	check_near(fighter.position.x, 3.6, 0.01)
	check_near(fighter.get_wall_normal(), Vector3.LEFT, 0.01)


func test_it_stands_still_while_disabled_or_time_is_stopped():
	var fighter = await add_standing({move_intent = Vector3.RIGHT})
	var before = fighter.position
	fighter.process_mode = PROCESS_MODE_DISABLED
	await ticks(5)
	check_eq(fighter.position, before)
	Engine.time_scale = 0.0
	await ticks(2)
	fighter.process_mode = PROCESS_MODE_INHERIT
	await ticks(5)
	check_eq(fighter.position, before)
	Engine.time_scale = 1.0
	await ticks(10)
	check(fighter.position.x > before.x + 0.3)


func test_standing_and_walking_spend_few_motion_tests():
	add_ground()
	var world = CombatWorld.of(self)
	for kind in SHAPES:
		var fighter = add_fighter(Vector3.ZERO, {}, kind)
		await ticks(10)
		var before = CombatCounters.motion_tests()
		await ticks(120)
		var standing = CombatCounters.motion_tests() - before
		fighter.move_intent = Vector3.RIGHT
		await ticks(120)
		var walking = CombatCounters.motion_tests() - before - standing
		check(standing <= 21, "%s stood with %d" % [kind, standing])
		check(walking <= 150, "%s walked with %d" % [kind, walking])
		fighter.free()
