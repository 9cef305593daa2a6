extends TraceCase

const SCENES = "res://addons/melee_kit/scenes/%s.tscn"


func test_bars_that_hide_show_only_while_the_fighter_is_hurt_or_tired_and_alive():
	var changes = [{}, {health = 50.0}, {health = 100.0}, {stamina = 50.0}, {health = 0.0}]
	for scene in ["floating_bars", "screen_bars"]:
		for hides in [true, false]:
			var target = add_ball(Vector3.ZERO)
			var bars = Build.with(load(SCENES % scene).instantiate(), {auto_hide = hides})
			target.add_child(bars)
			var shown = []
			for change in changes:
				Build.with(vitals_of(target), change)
				await ticks(2)
				shown.append(bars.visible)
			check_eq(shown, [not hides, true, not hides, true, not hides], scene)
			target.free()


func test_hiding_can_be_switched_in_a_running_game():
	var bars = load(SCENES % "floating_bars").instantiate()
	var target = add_ball(Vector3.ZERO)
	target.add_child(bars)
	await ticks(2)
	bars.auto_hide = false
	await ticks(2)
	check(bars.visible, "unhurt")
	vitals_of(target).health = 50.0
	await ticks(2)
	check(bars.visible, "hurt")
