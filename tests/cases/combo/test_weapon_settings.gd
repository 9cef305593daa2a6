extends FighterCase
## Where and when a hand takes a weapon, and what a critical hit is worth.


func test_a_weapon_is_picked_up_into_the_socket_and_sits_there_at_its_grip():
	await begin()
	var socket = Build.with(Node3D.new(), {position = Vector3(1, 2, 0), rotation = Vector3.UP})
	Build.with(body, {weapon_socket = socket}, [socket])
	var grip = Transform3D(Basis(Vector3.RIGHT, 0.5), Vector3(0, 0.1, -0.3))
	var axe = add(Build.with(Rig.sword(), {moveset = rig.weapon.moveset, grip_transform = grip}))
	check(body.pick_up(axe))
	await ticks(2)
	check_eq([body.weapon, axe.get_parent()], [axe, socket])
	check(axe.global_transform.is_equal_approx(socket.global_transform * grip))


func test_the_hand_leaves_and_takes_it_at_the_grip_time_of_either_clip():
	await begin()
	var clips = {draw_animation = &"fall", sheathe_animation = &"sprint"}
	Build.with(rig.weapon, clips.merged({grip_time = 0.2}))
	for held in [true, false]:
		tap(&"sheathe")
		await ticks(9)
		check_eq(rig.weapon.visible, held)
		await ticks(6)
		check_eq(rig.weapon.visible, not held)
		await run_for(0.9)


func test_a_critical_hit_is_multiplied_by_the_weapons_scale():
	await begin()
	Build.with(rig.weapon, {critical_chance = 1.0, critical_scale = 3.5})
	var ball = add_ball_at(0.4)
	tap()
	await run_for(0.5)
	check_eq(vitals_of(ball).health, 65.0)
