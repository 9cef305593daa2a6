extends FighterCase
## Which clip a body shows, and how it fades.


func test_clips_follow_a_run_and_a_jump():
	await begin()
	var seen = [shown()]
	for tick in 160:
		walk(Vector3.FORWARD if tick < 20 else Vector3.ZERO)
		if tick == 40:
			tap(&"jump")
		await ticks(1)
		if shown() != seen.back():
			seen.append(shown())
	check_eq(seen, [&"idle", &"run", &"idle", &"jump", &"fall", &"landing", &"idle"])


func test_locked_fighter_strafes_with_directional_clips():
	await begin()
	body.aim_target = add_ball(Vector3(0, 1, -35))
	var clips = {
		Vector3.LEFT: &"strafe_left",
		Vector3.RIGHT: &"strafe_right",
		Vector3.BACK: &"walk_back",
		Vector3.FORWARD: &"run"
	}
	for direction in clips:
		walk(direction)
		await ticks(20)
		check_eq(shown(), clips[direction])
		check_near(body.get_facing(), Vector3.FORWARD, 0.05)
	body.request(&"sprint")
	await ticks(5)
	check_eq(shown(), &"sprint")


func test_empty_clips_fall_back():
	await begin({sprint_animation = &"", hit_back_animation = &"", dodge_animation = &""})
	body.request(&"sprint")
	walk(Vector3.FORWARD)
	await ticks(10)
	check_eq(shown(), &"run")
	walk(Vector3.ZERO)
	strike({direction = Vector3.FORWARD})
	await ticks(2)
	check_eq(shown(), &"hit")
	await run_for(0.5)
	tap(&"dodge")
	await ticks(2)
	check_eq([body.action, shown()], [CombatCharacterBody.ACTION_DODGE, &"idle"])


func test_perform_plays_a_clip_and_tells_how_it_ended():
	await begin()
	var endings = []
	body.performance_finished.connect(func(clip, completed): endings.append([clip, completed]))
	for interruptible in [true, false]:
		check(body.perform(&"fall", interruptible))
		await ticks(10)
		check_eq([body.action, shown()], [CombatCharacterBody.ACTION_SCRIPTED, &"fall"])
		check_eq(strike(), CombatHit.OUTCOME_HIT)
		await run_for(1)
	check_eq(endings, [[&"fall", false], [&"fall", true]])


func test_invulnerable_performance_lets_nothing_through():
	await begin()
	body.perform(&"fall", true, true)
	check_eq(strike({undodgeable = true}), CombatHit.OUTCOME_INVULNERABLE)
	await run_for(1.1)
	check_eq(strike(), CombatHit.OUTCOME_HIT)


func test_anchored_performance_follows_its_anchor_and_then_lets_go():
	await begin()
	var anchor = add(Build.with(Node3D.new(), {rotation = Vector3.UP}))
	body.perform_at(anchor, &"fall")
	for height in [1, 2]:
		anchor.position = Vector3(3, height, 0)
		await ticks(10)
		check_near(body.position, anchor.position, 0.001)
		check_near(body.rotation.y, 1.0, 0.001)
	await run_for(2)
	check_near(body.position, Vector3(3, 0, 0), 0.01)
	check_near(body.rotation.y, 1.0, 0.001)
