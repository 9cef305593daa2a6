extends FighterCase
## Flinches, poise, dodges, hit-stop and death.


func test_hit_clip_follows_the_side_that_was_struck():
	await begin()
	var clips = {
		Vector3.BACK: &"hit",
		Vector3.FORWARD: &"hit_back",
		Vector3.RIGHT: &"hit_left",
		Vector3.LEFT: &"hit_right"
	}
	for direction in clips:
		strike({direction = direction})
		await ticks(2)
		check_eq([body.action, shown()], [CombatCharacterBody.ACTION_STAGGER, clips[direction]])
		await run_for(0.4)
		check_eq(body.action, CombatCharacterBody.ACTION_FREE)


func test_knockback_goes_by_the_damage_after_a_script_has_changed_it():
	await begin()
	CombatWorld.of(self).hit_proposed.connect(_halve)
	for row in [[58, &"hit"], [60, &"knockback"]]:
		strike({damage = row[0]})
		await ticks(2)
		check_eq(shown(), row[1])
		await run_for(1)
	check_near(body.position, Vector3.BACK * 0.75, 0.1)


func test_vetoed_and_harmless_hits_do_not_interrupt():
	await begin()
	tap()
	await ticks(2)
	strike({damage = 0})
	CombatWorld.of(self).hit_proposed.connect(func(hit): hit.veto(), CONNECT_ONE_SHOT)
	check_eq(strike(), CombatHit.OUTCOME_VETOED)
	check_eq([body.action, vitals.health], [CombatCharacterBody.ACTION_ATTACK, 100.0])


func test_poise_resists_until_it_breaks():
	await begin()
	vitals.max_poise = 25
	for action in [
		CombatCharacterBody.ACTION_FREE,
		CombatCharacterBody.ACTION_FREE,
		CombatCharacterBody.ACTION_STAGGER
	]:
		strike()
		check_eq(body.action, action)


func test_stamina_and_poise_come_back_after_their_delays():
	await begin()
	Build.with(vitals, {max_poise = 50, poise = 10, stamina = 10})
	await run_for(0.95)
	check_eq([vitals.stamina, vitals.poise], [10.0, 10.0])
	await run_for(1.55)
	check_near(vitals.stamina, 55.0, 1.0)
	check_near(vitals.poise, 20.0, 1.0)


func test_dodge_travels_costs_stamina_and_is_invulnerable_for_a_while():
	await begin({dodge_invulnerable_start = 0.05})
	walk(Vector3.LEFT)
	tap(&"dodge")
	await ticks(1)
	walk(Vector3.ZERO)
	await run_for(0.2)
	check_eq([strike({unblockable = true}), vitals.stamina], [CombatHit.OUTCOME_DODGED, 85.0])
	await run_for(0.5)
	check_near(body.position, Vector3.LEFT * 3, 0.05)
	for row in [[0.2, true], [0.4, false], [0.01, false]]:
		tap(&"dodge")
		await run_for(row[0])
		check_eq(strike({undodgeable = row[1]}), CombatHit.OUTCOME_HIT, str(row))
		await run_for(0.6)


func test_blade_passes_through_a_dodge():
	await begin({dodge_distance = 0.0, dodge_invulnerable_end = 0.5})
	add_foe().weapon.attack()
	await run_for(0.25)
	tap(&"dodge")
	await run_for(1)
	check_eq(vitals.health, 100.0)


func test_hit_stop_freezes_only_the_two_fighters():
	await begin({hit_stop_time = 0.2})
	var fighters = [body, add_foe().root, add_foe(9).root]
	fighters[2].request(&"light")
	tap()
	await rig.weapon.hit_landed
	await ticks(1)
	var times = fighters.map(func(it): return it.get_action_time())
	var bearing = arm()
	await ticks(6)
	for index in 3:
		check_near(fighters[index].get_action_time() - times[index], [0.0, 0.0, 0.1][index], 0.001)
	check_eq([arm(), Engine.time_scale], [bearing, 1.0])
	await run_for(1)
	check_eq([body.action, heard.hits.size()], [CombatCharacterBody.ACTION_FREE, 1])


func test_overlapping_hit_stops_end_when_one_owner_is_freed():
	await begin()
	var foes = [add_foe(5).root, add_foe(9).root]
	for foe in foes:
		strike({attacker = foe, direct = true, hit_stop_time = 0.2})
		await ticks(6)
	foes[1].free()
	await ticks(12)
	check_near(body.get_action_time(), 0.1, 0.02)
	await ticks(6)
	check_near(body.get_action_time(), 0.2, 0.02)


func test_blows_at_one_moment_trade_in_either_tree_order():
	for index in [0, -1]:
		await begin()
		var foe = add_foe()
		move_child(foe.root, index)
		await ticks(15)
		tap()
		foe.weapon.attack()
		await run_for(1.2)
		check_eq([vitals.health, vitals_of(foe.root).health], [90.0, 90.0])
		await start_over()


func test_earlier_blow_in_a_tick_cancels_the_later():
	set_tick_rate(10)
	for index in [0, -1]:
		await begin()
		var foe = add_foe()
		foe.root.attack_speed_scale = 1.02
		move_child(foe.root, index)
		await ticks(3)
		tap()
		foe.weapon.attack()
		await run_for(1.2)
		check_eq([vitals.health, vitals_of(foe.root).health], [90.0, 100.0])
		await start_over()


func test_dead_fighter_holds_its_last_pose_until_revived():
	await begin()
	check_eq(strike({damage = 500}), CombatHit.OUTCOME_KILLED)
	walk(Vector3.FORWARD)
	tap()
	await run_for(2)
	check_eq([body.action, shown(), story], [CombatCharacterBody.ACTION_DEAD, &"death", []])
	check_near(body.position, Vector3.ZERO, 0.01)
	check(not body.perform(&"fall"))
	vitals.revive()
	await ticks(10)
	check_eq([body.action, shown()], [CombatCharacterBody.ACTION_FREE, &"run"])


func test_ragdoll_takes_over_at_death_and_lets_go_on_revival():
	var bones = Rig.of_bones()
	var shape = Build.collision(Build.sphere(0.1))
	var bone = Build.with(PhysicalBone3D.new(), {}, [shape])
	bone.set("bone_name", "Arm")
	var simulator = Build.with(PhysicalBoneSimulator3D.new(), {}, [bone])
	bones.skeleton.add_child(simulator)
	bones.weapon.free()
	bones.player.free()
	var made = make_fighter()
	made.root.add_child(bones.root)
	await begin({}, made)
	walk(Vector3.FORWARD)
	await run_for(1)
	check(body.position.z < -4, "its own bones are not in its way")
	walk(Vector3.ZERO)
	await run_for(0.3)
	strike({damage = 500})
	await run_for(1.5)
	check(simulator.is_simulating_physics())
	check_near(bone.global_position.y, 0.1, 0.05)
	vitals.revive()
	await ticks(3)
	check(not simulator.is_simulating_physics())
	check_near(bone.global_position.y, 1.0, 0.05)


func _halve(hit):
	hit.damage /= 2
