extends AiCase

const ONLY = {guard_weight = 0, parry_weight = 0, dodge_weight = 0}


## The health that a brain loses to some swings, and how it answered them.
func _spar(properties, swings = 3, detail_distance = 0.0):
	var hero = add_hero()
	var settings = properties.merged({aggressive = false, skill = 1, seed = 5})
	var enemy = add_enemy(Vector3(0, 0, -1.3), settings)
	hero.detail_distance = detail_distance
	enemy.detail_distance = detail_distance
	var cone = {mode = AttackTraceNotify.MODE_CONE, start_time = 0.6, cone_distance = 1.5}
	Build.with(hero.find_child("Window", true, false), cone)
	hero.aim_target = enemy
	var blocks = record(enemy.get_node("Guard").blocked)
	var parries = record(enemy.get_node("Guard").parried)
	var actions = record(enemy.action_changed)
	for swing in swings:
		await until(func(): return gap(hero, enemy) < 1.7 and enemy.action == 0)
		await ticks(20)
		hero.weapon.attack()
		await ticks(90)
	var dodges = actions.count(CombatCharacterBody.ACTION_DODGE)
	var result = [1000 - roundi(vitals(enemy).health), blocks.size(), parries.size(), dodges]
	hero.free()
	enemy.free()
	return result


func test_full_skill_guards_parries_or_dodges_every_swing():
	add_ground()
	check_eq(await _spar(ONLY.merged({guard_weight = 1}, true)), [0, 3, 0, 0])
	check_eq(await _spar(ONLY.merged({parry_weight = 1}, true)), [0, 0, 3, 0])
	check_eq(await _spar(ONLY.merged({dodge_weight = 1}, true)), [0, 0, 0, 3])


func test_it_times_its_answer_to_a_far_attacker_whose_clock_rests():
	add_child(Build.far_player())
	add_ground()
	check_eq(await _spar(ONLY.merged({parry_weight = 1}, true), 3, 1.0), [0, 0, 3, 0])
	check_eq(await _spar(ONLY.merged({dodge_weight = 1}, true), 3, 1.0), [0, 0, 0, 3])


func test_a_parry_is_timed_between_slow_thoughts():
	add_ground()
	var settings = ONLY.merged({parry_weight = 1, think_interval = 0.4}, true)
	check_eq(await _spar(settings), [0, 0, 3, 0])


func test_no_skill_answers_nothing():
	add_ground()
	check_eq(await _spar({skill = 0}), [30, 0, 0, 0])


func test_a_swing_quicker_than_the_reaction_time_gets_through():
	add_ground()
	check_eq(await _spar({reaction_time = 0.65}), [30, 0, 0, 0])


func test_half_skill_answers_about_half():
	add_ground()
	var result = await _spar(ONLY.merged({guard_weight = 1, skill = 0.5}, true), 30)
	check_near(float(result[1]), 15.0, 6.0)
	check_eq(result[0], 10 * (30 - result[1]))
