extends TraceCase
## What stops a blade protects. Fighters and small props do not.

const DOOR = Vector3(1.2, 2.1, 0.06)


func test_a_closed_door_protects_whatever_kind_of_body_it_is():
	for kind in [StaticBody3D, AnimatableBody3D, RigidBody3D, CharacterBody3D]:
		for breakable in [false] if kind == CharacterBody3D else [false, true]:
			add_rig()
			var door = _add_thing(kind, Build.box(DOOR), 0.8)
			if breakable:
				Build.alive(door)
			var behind = add_ball(Rig.at(0.5, 1.2))
			await swing()
			check_eq(vitals_of(behind).health, 100.0, "%s, with vitals: %s" % [door, breakable])
			check(not breakable or vitals_of(door).health < 100.0)
			await start_over()


func test_a_door_that_has_opened_protects_no_more():
	add_rig()
	var door = Build.alive(_add_thing(StaticBody3D, Build.box(DOOR), 0.8))
	var behind = add_ball(Rig.at(0.5, 1.2))
	await swing()
	door.position.x = 5
	await swing()
	check_eq(vitals_of(behind).health, 90.0)


func test_fighters_and_small_props_do_not_shield():
	var things = [
		[CharacterBody3D, Build.capsule(0.3, 1.8)],
		[RigidBody3D, Build.box(Vector3(0.6, 0.6, 0.5))],
		[StaticBody3D, Build.cylinder(0.3, 1.0)],
	]
	for thing in things:
		add_rig()
		var near = Build.alive(_add_thing(thing[0], thing[1], 0.8))
		var behind = add_ball(Rig.at(0.5, 1.4))
		await swing()
		check_hit_set([near, behind], str(near))
		await start_over()


func _add_thing(kind, shape, distance):
	var thing = Build.solid(kind.new(), shape, Vector3(0, 1, -distance))
	if thing is RigidBody3D:
		Build.with(thing, {gravity_scale = 0.0, mass = 1000.0})
	return add(thing)
