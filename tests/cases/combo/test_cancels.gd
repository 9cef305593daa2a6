extends FighterCase
## A cancel window lets through what the body itself does, as well as other moves.


func test_jump_cancels_inside_its_window_and_not_outside():
	await _begin_with(["jump"])
	tap()
	await ticks(2)
	tap(&"jump")
	await ticks(26)
	check_eq([body.action, body.is_on_floor()], [CombatCharacterBody.ACTION_ATTACK, true])
	tap(&"jump")
	await ticks(1)
	check_eq([body.action, body.is_on_floor()], [CombatCharacterBody.ACTION_FREE, false])
	check_eq(story, [&"swing", &"finished"])


func test_jump_does_not_cancel_through_a_window_for_something_else():
	await _begin_with([])
	tap()
	await ticks(28)
	tap(&"jump")
	await ticks(2)
	check_eq([body.action, body.is_on_floor()], [CombatCharacterBody.ACTION_ATTACK, true])


func test_sprint_cancels_once_it_has_a_direction():
	await _begin_with(["sprint"])
	tap()
	body.request(&"sprint")
	await ticks(28)
	check_eq(body.action, CombatCharacterBody.ACTION_ATTACK)
	walk(Vector3.RIGHT)
	await ticks(1)
	check(body.is_sprinting())


func test_a_moves_name_cancels_into_that_move_by_name_or_by_its_input():
	await _begin_with(["again"])
	for input in [&"again", &"light"]:
		story.clear()
		tap()
		await ticks(28)
		tap(input)
		await ticks(1)
		check_eq(started(), [&"swing", &"again"], input)
		await run_for(1.5)


func test_a_name_that_nothing_starts_is_warned_of():
	await _begin_with(["jump", "sprint", "next_weapon", "guard", "dodge", "light", "last", "jmup"])
	var warnings = Array(CombatAuthoring.get_warnings(rig.weapon))
	warnings = warnings.filter(func(warning): return "cancels into" in warning)
	check(warnings.size() == 1 and "jmup" in warnings[0], str(warnings))


func _begin_with(names):
	await begin()
	var window = span(CombatWindow.KIND_CANCEL, 0.4, 0.6)
	window.cancel_into = names
	first_move().windows.append(window)
