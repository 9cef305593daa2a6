extends TraceCase
## Targets are swept with their own motion.

const DASH = Vector3(3, 0, 0)


func test_victim_before_the_attacker_in_the_tree_is_hit_when_it_dashes_across_the_blade():
	var victim = _add_runner(DASH)
	add_rig()
	await _check_dash(victim, DASH, [victim])


func test_victim_after_the_attacker_in_the_tree_is_hit_when_it_dashes_across_the_blade():
	add_rig()
	var victim = _add_runner(DASH)
	await _check_dash(victim, DASH, [victim])


func test_hurtbox_that_dashes_across_the_blade_is_hit():
	add_rig()
	var victim = add(Build.alive(Node3D.new()))
	var hurtbox = Build.solid(CombatHurtbox.new(), Build.sphere(0.1), Rig.at(0.5) - DASH / 2)
	victim.add_child(hurtbox)
	await _check_dash(hurtbox, DASH, [victim])


func test_victim_that_dashes_past_the_tip_is_not_hit():
	add_rig()
	var victim = _add_runner(DASH)
	victim.position.z = -1.65
	await _check_dash(victim, DASH, [])


func test_victim_that_teleports_across_the_blade_is_not_hit():
	add_rig()
	await _check_dash(_add_runner(DASH * 3), DASH * 3, [])


func test_victim_that_keeps_ahead_of_the_blade_is_not_hit():
	set_tick_rate(10)
	add_rig()
	var victim = add_ball(Vector3(0.3, 1, -1), 0.1, CharacterBody3D.new())
	await open_window()
	for runner in [rig.root, victim]:
		Mover.shift(runner, DASH, 3)
	await ticks(5)
	check_hits([])


func test_victim_that_left_before_the_window_opened_is_not_hit_where_it_stood():
	add_rig()
	var victim = add_ball(Rig.at(0.5), 0.1, CharacterBody3D.new())
	await ticks(2)
	victim.position += DASH
	await ticks(1)
	rig.window.open()
	await ticks(3)
	check_events(["began"])


func test_dashing_victim_is_hit_where_and_when_it_meets_the_blade():
	add_rig()
	var victim = _add_runner(DASH)
	await open_window()
	var start = CombatWorld.of(self).time
	Mover.shift(victim, DASH)
	await ticks(2)
	var hit = only_hit()
	check_near(hit.position, Vector3(-Rig.BLADE_RADIUS, 1, -1), 0.005)
	check_near(hit.normal, Vector3.RIGHT, 0.02)
	check_near(hit.time - start, (1.5 - 0.1 - Rig.BLADE_RADIUS) / 3.0 / 60.0, 0.0002)


## A body that `step` takes from one side of the resting blade to the other.
func _add_runner(step):
	return add_ball(Rig.at(0.5) - step / 2, 0.1, CharacterBody3D.new())


func _check_dash(mover, step, targets):
	await open_window()
	Mover.shift(mover, step)
	await ticks(4)
	check_hits(targets)
