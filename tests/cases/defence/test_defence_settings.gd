extends FighterCase
## The numbers of a guard, a dodge, a knockback and the vitals.


func test_the_guard_tells_when_it_goes_up_and_when_it_comes_down_for_any_reason():
	await begin()
	var events = []
	guard.raised.connect(events.append.bind("up"))
	guard.lowered.connect(events.append.bind("down"))
	for ending in [guard.lower, strike.bind({unblockable = true})]:
		events.clear()
		guard.raise()
		await ticks(15)
		check_eq(events, ["up"])
		ending.call()
		await ticks(10)
		check_eq(events, ["up", "down"])


func test_a_counter_is_open_for_the_counter_time():
	await begin()
	guard.counter_time = 0.4
	guard.raise()
	await ticks(2)
	check_eq(strike(), CombatHit.OUTCOME_PARRIED)
	await ticks(21)
	check(body.can_counter())
	await ticks(6)
	check(not body.can_counter())


func test_a_parry_takes_its_poise_from_the_attacker_and_fills_as_much_posture():
	await begin()
	var foe = add_foe()
	var theirs = Build.with(vitals_of(foe.root), {max_poise = 100, max_posture = 100})
	guard.parry_poise_damage = 35.0
	foe.weapon.attack()
	await run_for(0.35)
	guard.raise()
	await run_for(0.2)
	check_eq([theirs.poise, theirs.posture], [65.0, 35.0])


func test_a_second_raise_within_the_spam_time_leaves_its_share_of_the_parry():
	for row in [
		[2.0, 0.25, 3, CombatHit.OUTCOME_PARRIED],
		[2.0, 0.25, 9, CombatHit.OUTCOME_BLOCKED],
		[2.0, 0.9, 18, CombatHit.OUTCOME_PARRIED],
		[0.05, 0.25, 18, CombatHit.OUTCOME_PARRIED],
	]:
		await begin()
		Build.with(guard, {parry_time = 0.4, spam_time = row[0], spam_scale = row[1]})
		tap(&"guard")
		await ticks(32)
		check(not guard.is_raised())
		body.request(&"guard")
		await ticks(row[2])
		check_eq(strike(), row[3], str(row))
		await start_over()


func test_a_dodge_takes_its_cost():
	await begin({dodge_stamina_cost = 40.0})
	tap(&"dodge")
	await ticks(2)
	check_eq([body.action, vitals.stamina], [CombatCharacterBody.ACTION_DODGE, 60.0])


func test_a_hit_knocks_back_from_the_threshold_up():
	await begin({knockback_threshold = 8.0})
	for row in [[7, &"hit"], [8, &"knockback"]]:
		strike({damage = row[0]})
		await ticks(2)
		check_eq(shown(), row[1])


func test_stamina_poise_and_posture_each_recover_after_their_own_delay_at_their_own_rate():
	await begin()
	Build.with(vitals, {stamina_regen_delay = 0.1, stamina_regen_rate = 20.0})
	Build.with(vitals, {max_poise = 100, poise_regen_delay = 0.3, poise_regen_rate = 50.0})
	Build.with(vitals, {max_posture = 100, posture_regen_delay = 0.5, posture_regen_rate = 40.0})
	vitals.stamina = 40.0
	strike({poise_damage = 60})
	for want in [
		Vector3(42, 40, 60), Vector3(46, 45, 60), Vector3(50, 55, 56), Vector3(54, 65, 48)
	]:
		await ticks(12)
		check_near(Vector3(vitals.stamina, vitals.poise, vitals.posture), want, 1.2)


func test_a_fighter_that_is_told_not_to_go_limp_plays_its_death():
	for limp in [true, false]:
		var bones = Rig.of_bones()
		var bone = Build.with(PhysicalBone3D.new(), {}, [Build.collision(Build.sphere(0.1))])
		bone.set("bone_name", "Arm")
		bones.skeleton.add_child(Build.with(PhysicalBoneSimulator3D.new(), {}, [bone]))
		bones.weapon.free()
		bones.player.free()
		var made = make_fighter()
		made.root.add_child(bones.root)
		await begin({use_ragdoll = limp}, made)
		vitals.health = 0.0
		await run_for(0.7)
		check_eq(bone.global_position.y < 0.5, limp, str(bone.global_position))
		check(limp or shown() == &"death")
		await start_over()
