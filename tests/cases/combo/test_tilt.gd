extends CrowdCase
## A swing leans toward a target that is higher or lower. Its exactness is in test_accuracy.gd.


func test_a_cut_reaches_a_target_below_and_above():
	for height in [-1.3, 2.0]:
		for degrees in [35.0, 0.0]:
			var foe = await _cut_at(height, {max_tilt_degrees = degrees})
			check_eq(vitals_of(foe).health < 100.0, degrees > 0.0, "%s m, %s°" % [height, degrees])
			await start_over()


func test_with_more_tilt_a_cut_reaches_a_target_that_is_knee_high():
	add_scenery(Vector3(8, 0.2, 8), Vector3(0, -0.1, 0))
	var knight = add_fighter(Vector3.ZERO, {max_tilt_degrees = 60.0})
	var foe = add_target(Build.capsule(0.25, 0.5), Vector3(0, 0.25, -1.4))
	await ticks(15)
	knight.aim_target = foe
	knight.request("light")
	await run_for(0.6)
	check(vitals_of(foe).health < 100.0)


func test_a_far_fighter_tilts_as_a_near_one_does():
	var places = []
	for distance in [0.0, 1.0]:
		await _cut_at(-1.3, {detail_distance = distance})
		places.append(only_hit().position)
		await start_over()
	check_near(places[1], places[0], 0.01)


func test_a_cut_at_a_target_on_the_same_floor_is_as_it_was_animated():
	var places = []
	for degrees in [35.0, 0.0]:
		await _cut_at(0.0, {max_tilt_degrees = degrees})
		places.append(only_hit().position)
		await start_over()
	check_near(places[1], places[0], 0.0001)


func test_a_lunge_goes_down_steep_stairs_from_any_place_on_a_tread():
	for rise in [0.25, 0.28]:
		for past_the_edge in [0.0, 0.01, 0.15]:
			for step in 16:
				var size = Vector3(4, (step + 1) * rise, 0.3)
				add_scenery(size, Vector3(0, size.y / 2, step * 0.3 + 0.15))
			var knight = add_fighter(Vector3(0, 11.5 * rise, 3.0 - past_the_edge))
			var foe = add_target(Build.capsule(0.4, 1.8), Vector3(0, 4 * rise + 0.9, 1.0))
			await ticks(30)
			knight.aim_target = foe
			knight.request("light")
			await run_for(0.6)
			check_near(knight.position.z, 2.1, 0.05, str([rise, past_the_edge]))
			check(vitals_of(foe).health < 100.0, str([rise, past_the_edge]))
			await start_over()


func _cut_at(height, properties):
	add_scenery(Vector3(4, 0.2, 1), Vector3(0, -0.1, 0))
	var knight = add_fighter(Vector3.ZERO, properties)
	var foe = add_target(Build.capsule(0.3, 1.6), Vector3(0, height + 0.8, -1.5))
	var moveset = CombatMoveset.new()
	moveset.moves.assign([Build.with(CombatMove.new(), {animation = &"attack_1"})])
	heard.watch(Build.with(knight.weapon, {moveset = moveset}))
	await ticks(15)
	knight.aim_target = foe
	knight.request("light")
	await run_for(1.0)
	return foe
