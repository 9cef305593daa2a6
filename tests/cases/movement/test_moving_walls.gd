extends MovementCase
## Scenery that moves into a fighter pushes it along, however little the fighter is doing.

const VARIANTS = ["threaded"]
const IDLERS = [{}, {detail_distance = 1.0}, {auto_move = false}]


func test_a_thin_panel_pushes_it_at_any_speed():
	for speed in [3.0, 8.0, 15.0]:
		for kind in ["synced", "static", "frozen", "csg"]:
			add_ground()
			var panel = _add_panel(kind)
			var fighters = _add_idlers()
			await ticks(12 + int(speed))
			every_tick(func(): panel.position.x += speed / 60)
			await ticks(int(300 / speed))
			for fighter in fighters:
				check(fighter.position.x > panel.position.x, "%s at %s m/s" % [kind, speed])
				check_near(fighter.position.y, 0.0, 0.01)
			clear()


func test_a_swinging_door_sweeps_it_round():
	for properties in IDLERS:
		add_ground()
		var door = AnimatableBody3D.new()
		door.add_child(Build.collision(Build.box(Vector3(4, 2.9, 0.1)), Vector3(2, 1.5, 0)))
		add_child(door)
		var fighter = add_fighter(Vector3(1.5, 0, -1), properties)
		await ticks(13)
		every_tick(func(): door.rotate_y(0.07))
		await ticks(18)
		check(door.to_local(fighter.position).z < 0.0, str(properties))
		clear()


func test_a_floor_that_rises_through_the_ground_lifts_it():
	add_ground()
	var lift = add_block(Vector3(-3, -0.6, -3), Vector3(3, -0.5, 9), AnimatableBody3D.new())
	var fighters = _add_idlers()
	await ticks(13)
	every_tick(func(): lift.position.y += 0.12)
	await ticks(40)
	for fighter in fighters:
		check_near(fighter.position.y, lift.position.y + 0.05, 0.02)
		check(fighter.is_on_floor())


func test_fighters_far_from_what_moves_make_no_more_tests():
	add_ground()
	var panel = _add_panel("synced")
	add_fighter(Vector3.RIGHT * 20)
	every_tick(func(): panel.position.x -= 0.1)
	await ticks(10)
	var before = CombatCounters.motion_tests()
	await ticks(60)
	check(CombatCounters.motion_tests() - before <= 11)


func _add_idlers():
	return range(3).map(func(index): return add_fighter(Vector3.BACK * 2 * index, IDLERS[index]))


func _add_panel(kind):
	var box = AABB(Vector3(-2, 0.05, -3), Vector3(0.1, 2.9, 10))
	if kind == "csg":
		var properties = {size = box.size, position = box.get_center(), use_collision = true}
		var panel = Build.with(CSGBox3D.new(), properties)
		add_child(panel)
		return panel
	if kind == "frozen":
		return add_block(box.position, box.end, Build.with(RigidBody3D.new(), {freeze = true}))
	var body = AnimatableBody3D.new() if kind == "synced" else StaticBody3D.new()
	return add_block(box.position, box.end, body)
