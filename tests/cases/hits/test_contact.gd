extends TraceCase
## A hit tells where, when and how the blade met its target, at any tick rate.

const RATES = [10, 60, 240]
const CENTRE = Vector3(0, 1, -1)


func test_blade_meets_a_ball_where_it_is_tangent_to_it():
	for rate in RATES:
		await _swing_at(Build.sphere(0.2), rate)
		var angle = asin(0.2 + Rig.BLADE_RADIUS)
		_check_contact(CENTRE - _travel(angle) * 0.2, -_travel(angle), _travel(angle), angle)
		await start_over()


func test_blade_meets_a_box_at_its_near_edge():
	await _check_box_edge(Build.box(Vector3.ONE * 0.4))


func test_blade_meets_a_mesh_at_its_near_edge():
	await _check_box_edge(Build.box_mesh(Vector3.ONE * 0.4))


func test_tip_meets_a_face_with_the_normal_of_the_face():
	for shape in [Build.box(Vector3(4, 4, 1)), Build.box_mesh(Vector3(4, 4, 1))]:
		await _swing_at(shape, 10, Vector3(0, 1, -1.9))
		var angle = acos((1.4 - Rig.BLADE_RADIUS) / 1.5)
		_check_contact(Vector3(1.5 * sin(angle), 1, -1.4), Vector3.BACK, _travel(angle), angle)
		await start_over()


func test_glancing_blow_has_a_normal_that_leans_towards_the_blade():
	await _swing_at(Build.sphere(0.2), 10, CENTRE + Vector3.DOWN * 0.115)
	# The blade's axis is 0.23 m from the centre and 0.115 m above it: 30° above the level.
	var angle = asin(0.23 * cos(PI / 6))
	var normal = Vector3.UP / 2 - _travel(angle) * cos(PI / 6)
	_check_contact(CENTRE + Vector3.DOWN * 0.115 + normal * 0.2, normal, _travel(angle), angle)


func test_reverse_swing_meets_the_other_side():
	add_rig()
	add_ball(CENTRE, 0.2)
	await swing(-4.0)
	var angle = -asin(0.2 + Rig.BLADE_RADIUS)
	_check_contact(CENTRE + _travel(angle) * 0.2, _travel(angle), -_travel(angle), angle)


func test_time_of_a_hit_is_the_moment_of_contact_between_two_ticks():
	for rate in RATES:
		set_tick_rate(rate)
		add_rig()
		add_ball(CENTRE, 0.2)
		rig.player.speed_scale = 2.0
		await swing_until(0.1)
		var started = CombatWorld.of(self).time - rig.player.current_animation_position / 2
		await finish_swing()
		var contact = 0.5 - asin(0.2 + Rig.BLADE_RADIUS) / PI
		check_near(only_hit().time - started, contact / 2, 0.001, "%d Hz" % rate)
		await start_over()


func test_hit_names_everyone_involved():
	add_rig()
	Build.alive(rig.root, {team = 3})
	var ball = add_ball(CENTRE)
	await swing()
	var hit = only_hit()
	check_eq([hit.attacker, hit.weapon, hit.window], [rig.root, rig.weapon, rig.window])
	check_eq([hit.target, hit.collider], [ball, ball])
	check_eq([hit.team, hit.friendly_fire, hit.outcome], [3, false, CombatHit.OUTCOME_HIT])


func test_kept_hit_answers_null_for_nodes_that_were_freed():
	await _swing_at(Build.sphere(0.2), 60)
	var hit = only_hit()
	await start_over()
	for property in ["attacker", "target", "collider", "weapon", "window"]:
		check_eq(typeof(hit.get(property)), TYPE_NIL, property)
	check_eq(hit.damage, 10.0)


func test_knockback_is_an_impulse_on_a_rigid_body():
	add_rig()
	rig.window.knockback = 6.0
	var barrel = Build.with(RigidBody3D.new(), {mass = 2.0, gravity_scale = 0.0})
	barrel.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	add(Build.solid(barrel, Build.sphere(0.2), CENTRE))
	await swing()
	check_hits([barrel])
	check_near(barrel.linear_velocity, _travel(asin(0.2 + Rig.BLADE_RADIUS)) * 3.0, 0.1)


## Which way the blade travels when it is `angle` radians short of straight ahead.
func _travel(angle):
	return Vector3.LEFT.rotated(Vector3.UP, -angle)


func _swing_at(shape, rate, at = CENTRE):
	set_tick_rate(rate)
	add_rig()
	add_target(shape, at)
	await swing(4.0)


func _check_contact(point, normal, direction, angle):
	var hit = only_hit()
	var label = "%d Hz" % Engine.physics_ticks_per_second
	check_near(hit.position, point, 0.01, "position at " + label)
	check_near(hit.normal, normal, 0.02, "normal at " + label)
	check_near(hit.direction, direction, 0.03, "direction at " + label)
	check_near(hit.clip_time, 0.5 - angle / PI, 0.002, "clip time at " + label)


func _check_box_edge(shape):
	for rate in RATES:
		await _swing_at(shape, rate)
		var angle = atan2(0.2, 0.8) + asin(Rig.BLADE_RADIUS / Vector2(0.2, 0.8).length())
		_check_contact(Vector3(0.2, 1, -0.8), -_travel(angle), _travel(angle), angle)
		await start_over()
