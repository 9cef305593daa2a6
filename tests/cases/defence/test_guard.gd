extends FighterCase
## Blocks, parries and guard breaks.


func test_block_costs_stamina_inside_the_arc_only():
	await _hold_guard()
	var blocked = []
	guard.blocked.connect(blocked.append)
	check_eq(strike({direction = _from(65)}), CombatHit.OUTCOME_BLOCKED)
	check_eq([vitals.health, vitals.stamina, blocked.size()], [100.0, 90.0, 1])
	await _check_shows(&"guard_hit")
	await run_for(0.4)
	await _check_shows(&"guard")
	check_eq(strike({direction = _from(75)}), CombatHit.OUTCOME_HIT)
	check_eq([vitals.health, guard.is_raised()], [90.0, false])


func test_a_hit_from_nowhere_passes_a_guard_and_a_parry():
	for wait in [0, 60]:
		await begin()
		guard.raise()
		await ticks(2 + wait)
		var outcome = strike({direction = Vector3.ZERO, poise_damage = 0})
		check_eq([outcome, vitals.health], [CombatHit.OUTCOME_HIT, 90.0])
		await start_over()


func test_hit_that_empties_stamina_is_blocked_and_the_next_breaks_the_guard():
	await _hold_guard()
	check_eq(strike({damage = 150}), CombatHit.OUTCOME_BLOCKED)
	await run_for(0.4)
	check_eq(strike(), CombatHit.OUTCOME_GUARD_BROKEN)
	check_eq(vitals.health, 100.0)
	await _check_shows(&"guard_break")
	tap()
	await run_for(0.5)
	check_eq(strike(), CombatHit.OUTCOME_HIT)
	await run_for(0.4)
	check_eq([guard.is_raised(), story], [false, []])
	await run_for(0.2)
	check(guard.is_raised())


func test_parry_staggers_the_attacker_and_opens_a_counter():
	await begin()
	var counter = move(&"last", {name = &"riposte", situation = CombatMove.SITUATION_COUNTER})
	rig.weapon.moveset.moves.append(counter)
	var foe = await _parry_foe(0)
	check(not foe.weapon.is_attacking())
	await _check_shows(&"parry")
	tap()
	await ticks(2)
	check_eq([started(), vitals.health, vitals.stamina], [[&"riposte"], 100.0, 100.0])


func test_attacker_with_poise_rides_out_a_parry():
	await begin()
	var foe = await _parry_foe(80)
	check_eq([foe.weapon.is_attacking(), vitals_of(foe.root).poise], [true, 30.0])


func test_parried_arrow_leaves_the_archer_alone():
	await begin()
	var foe = add_foe(9)
	foe.weapon.attack()
	guard.raise()
	await ticks(2)
	check_eq(strike({attacker = foe.root, hit_stop_time = 5}), CombatHit.OUTCOME_PARRIED)
	await ticks(2)
	check(foe.weapon.is_attacking())
	await run_for(1.1)
	check(not foe.weapon.is_attacking())


func test_spamming_shrinks_the_parry_window_and_a_rest_restores_it():
	await begin()
	for row in [[3, CombatHit.OUTCOME_BLOCKED], [1, CombatHit.OUTCOME_PARRIED]]:
		for i in row[0]:
			guard.lower()
			await run_for(0.15)
			guard.raise()
			await run_for(0.1)
		check_eq(strike(), row[1])
		guard.lower()
		await run_for(1)


func test_unblockable_and_unparryable_are_separate():
	await begin()
	guard.raise()
	await ticks(2)
	check_eq(strike({unblockable = true, undodgeable = true}), CombatHit.OUTCOME_PARRIED)
	check_eq(strike({unparryable = true}), CombatHit.OUTCOME_BLOCKED)
	await run_for(0.5)
	check_eq(strike({unblockable = true}), CombatHit.OUTCOME_HIT)


func test_interruption_closes_parry_and_invulnerable_windows():
	var interruptions = [
		func(): rig.weapon.cancel(),
		func(): rig.weapon.enabled = false,
		func(): strike({undodgeable = true, unparryable = true}),
		_die_and_revive,
		func(): body.reparent(add(Node3D.new())),
		_play_something_else,
	]
	for row in [
		[CombatWindow.KIND_PARRY, CombatHit.OUTCOME_PARRIED],
		[CombatWindow.KIND_INVULNERABLE, CombatHit.OUTCOME_DODGED]
	]:
		for index in interruptions.size():
			await begin()
			first_move().windows.append(span(row[0], 0.0, 0.9))
			tap()
			await ticks(10)
			check_eq(strike(), row[1])
			await interruptions[index].call()
			await ticks(3)
			check_eq(strike(), CombatHit.OUTCOME_HIT, "interruption %d" % index)
			await start_over()


func test_guard_that_replaces_another_still_works_once_that_is_freed():
	await begin()
	guard.queue_free()
	guard = CombatGuard.new()
	body.add_child(guard)
	guard.raise()
	await run_for(0.5)
	check_eq(strike(), CombatHit.OUTCOME_BLOCKED)


func _die_and_revive():
	vitals.health = 0
	await ticks(1)
	vitals.revive()


func _play_something_else():
	if with_body:
		body.perform(&"fall")
	else:
		rig.player.play(&"fall")


func _hold_guard():
	await begin()
	guard.raise()
	await run_for(0.3)


func _from(degrees):
	return Vector3.BACK.rotated(Vector3.UP, deg_to_rad(degrees))


## Only a body shows the clips of its guard.
func _check_shows(clip):
	await ticks(1)
	if with_body:
		check_eq(shown(), clip)


func _parry_foe(poise):
	var foe = add_foe()
	vitals_of(foe.root).max_poise = poise
	var landed = Recorder.new().watch(foe.weapon)
	foe.weapon.attack()
	await run_for(0.35)
	guard.raise()
	await run_for(0.2)
	check_eq(landed.each("outcome"), [CombatHit.OUTCOME_PARRIED])
	check_eq(landed.each("direct"), [true])
	return foe
