extends MovementCase
## Ramps, slopes and walls.


func test_a_steep_ramp_is_refused():
	add_ground()
	add_ramp(Vector3.ZERO, 60)
	await check_refused(add_slow_and_fast_walkers(), 240)


func test_a_steep_ramp_is_climbed_when_floor_max_angle_allows():
	add_ground()
	add_ramp(Vector3.ZERO, 60)
	var walker = add_fighter(Vector3.LEFT, {floor_max_angle = 1.1, move_intent = Vector3.RIGHT})
	await ticks(40)
	check(walker.position.y > 2.0 and walker.is_on_floor())
	check_near(walker.get_floor_angle(), deg_to_rad(60), 0.02)


func test_a_steep_ramp_cannot_be_jumped_up_or_clung_to():
	add_ground()
	add_ramp(Vector3.ZERO, 50)
	var walker = add_fighter(Vector3.LEFT, {move_intent = Vector3.RIGHT})
	for attempt in 12:
		walker.request(&"jump")
		check(await apex(walker, 15) < 1.3)
	await ticks(120)
	check_near(walker.position.y, 0.0, 0.01)


func test_walking_over_a_slope_never_falls():
	add_ground()
	add_ramp(Vector3.ZERO, 40, 2.0 / sin(deg_to_rad(40)))
	add_block(Vector3(2.0 / tan(deg_to_rad(40)), 0, -20), Vector3(30, 2, 20))
	var down = add_walkers(Vector3(4, 2, -10), 7.0, Vector3.LEFT)
	await check_walk(down, 60, 0.0)
	await check_walk(add_walkers(Vector3.LEFT, 7.0), 60, 2.0)


func test_it_does_not_creep_on_a_slope():
	add_ramp(Vector3.ZERO, 35)
	var standers = add_walkers(Vector3(3, 2.7, 0), 0.0)
	await ticks(60)
	var before = standers.map(func(stander): return stander.position)
	await ticks(120)
	for index in standers.size():
		check(standers[index].is_on_floor())
		check_near(standers[index].position, before[index], 0.001, standers[index].name)


func test_it_stands_in_a_cleft_between_steep_slopes():
	add_ramp(Vector3.ZERO, 60)
	var other = add_ramp(Vector3.ZERO, 60)
	other.transform = other.transform.rotated(Vector3.UP, PI)
	var fighter = add_fighter(Vector3(0.2, 2, 0))
	await ticks(90)
	check_eq(fighter.locomotion, IDLE)


func test_it_slides_along_a_wall_and_stops_in_a_corner():
	add_ground()
	add_block(Vector3(1, 0, -20), Vector3(2, 3, 20))
	for kind in SHAPES:
		var lane = SHAPES.find(kind) * 6.0
		add_block(Vector3(-5, 0, lane + 3), Vector3(2, 3, lane + 4))
		var properties = {move_intent = Vector3(1, 0, 1), turn_speed = 0.0}
		var walker = add_fighter(Vector3(0, 0, lane), properties, kind)
		await check_walk([walker], 80, 0.0)
		check_near(walker.position, Vector3(0.6, 0, lane + 2.6), 0.01, kind)
		check_near(walker.get_real_velocity(), Vector3.ZERO, 0.1, kind)
