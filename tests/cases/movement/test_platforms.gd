extends MovementCase

const VARIANTS = ["threaded"]


func add_platform(synced = true):
	var body = Build.with(AnimatableBody3D.new(), {sync_to_physics = synced})
	return add_block(Vector3(-9, -1, -9), Vector3(9, 0, 9), body)


## Drives a platform from where it is, in metres and radians a second.
func drive(platform, velocity, spin = 0.0):
	var start = platform.position
	var place = func(time):
		platform.transform = Transform3D(Basis(Vector3.UP, spin * time), start + velocity * time)
	var tween = platform.create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	tween.tween_method(place, 0.0, 10.0, 10.0)


func test_it_rides_sideways_up_and_down():
	for velocity in [Vector3(3, 0, 1), Vector3(0, 4, 0), Vector3(1, -6, 0)]:
		var platform = add_platform()
		var riders = add_walkers(Vector3.ZERO, 0.0)
		var states = riders.map(record_states)
		await ticks(3)
		drive(platform, velocity)
		await ticks(60)
		for index in riders.size():
			var rider = riders[index]
			var label = "%s at %s" % [rider.name, velocity]
			check_near(platform.to_local(rider.position), Vector3(0, 0.5, 3 * index), 0.01, label)
			check_near(rider.get_platform_velocity(), velocity, 0.01, label)
			check_eq(states[index], [], label)
			rider.free()
		platform.free()


func test_it_turns_with_a_platform_without_drifting():
	var platform = add_platform()
	var rider = add_fighter(Vector3.RIGHT * 4)
	await ticks(3)
	drive(platform, Vector3.ZERO, 2.0)
	await ticks(200)
	check_near(platform.to_local(rider.position), Vector3(4, 0.5, 0), 0.01)
	check_near(rider.get_facing(), -platform.basis.z, 0.01)
	check_near(rider.get_platform_angular_velocity(), Vector3.UP * 2, 0.01)


func test_it_walks_on_a_rising_platform_that_is_not_synced():
	var platform = add_platform(false)
	var rider = add_fighter(Vector3.ZERO, {move_intent = Vector3.RIGHT})
	var states = record_states(rider)
	await ticks(3)
	drive(platform, Vector3.UP * 2)
	await ticks(60)
	check_near(platform.to_local(rider.position), Vector3(4.5, 0.5, 0), 0.08)
	check_eq(states, [RUN])


func test_a_jump_keeps_the_platforms_velocity_unless_told_not_to():
	var platform = add_platform()
	var rider = add_fighter()
	var other = add_fighter(Vector3.BACK * 3)
	other.platform_on_leave = CharacterBody3D.PLATFORM_ON_LEAVE_DO_NOTHING
	await ticks(3)
	drive(platform, Vector3.RIGHT * 3)
	await ticks(10)
	rider.request(&"jump")
	other.request(&"jump")
	await ticks(30)
	check_near(platform.to_local(rider.position).x, 0.0, 0.02)
	check_near(other.velocity.x, 0.0, 0.001)


func test_a_wall_holds_a_rider_back():
	var platform = add_platform()
	add_block(Vector3(1, 0.1, -5), Vector3(2, 3, 5))
	var rider = add_fighter()
	await ticks(3)
	drive(platform, Vector3.RIGHT * 3)
	await ticks(60)
	check_near(rider.position, Vector3(0.6, 0, 0), 0.01)


func test_a_conveyor_carries_it_unless_its_layer_is_left_out():
	add_ground().constant_linear_velocity = Vector3.RIGHT * 2
	var rider = add_fighter()
	var other = add_fighter(Vector3.BACK * 3, {platform_floor_layers = 2})
	await ticks(60)
	check_near(rider.position.x, 2.0, 0.07)
	check_near(other.position.x, 0.0, 0.001)


func test_a_body_moved_by_a_script_rides_too():
	var platform = add_platform()
	var rider = add_fighter(Vector3.ZERO, {auto_move = false})
	await ticks(3)
	drive(platform, Vector3(2, 2, 0))
	for tick in 30:
		await get_tree().physics_frame
		check_eq(rider.move(Vector3(0, -0.01, 0.1)), CombatCharacterBody.COLLISION_DOWN)
	check_near(platform.to_local(rider.position), Vector3(0, 0.5, 3), 0.01)


func test_a_moving_wall_pushes_a_standing_fighter():
	add_ground()
	var wall = add_block(Vector3(-2, 0, -3), Vector3(-1, 3, 3), AnimatableBody3D.new())
	var fighter = add_fighter()
	await ticks(3)
	drive(wall, Vector3.RIGHT * 2)
	await ticks(90)
	check_near(wall.to_local(fighter.position).x, 0.9, 0.05)
