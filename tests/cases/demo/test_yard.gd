extends DemoCase
## Plays the demo's yard with key presses and clicks.

const BOSS_CLIPS = [&"grab", &"grab_throw", &"grabbed", &"roar", &"slam", &"spin"]

var _partner
var _moves = []
var _outcomes = []


func test_three_clicks_cut_the_dummy_three_times():
	await _enter(Vector3(0, 0, 0))
	for i in 3:
		tap(click(MOUSE_BUTTON_LEFT))
		await ticks(22)
	await ticks(110)
	check_eq(_moves, [&"forehand", &"backhand", &"spin"])
	check_eq(get_node("Yard/Dummies/Middle/Vitals").health, 100.0 - 12 - 14 - 22)
	check_eq(body.action, CombatCharacterBody.ACTION_FREE)


func test_charged_hammer_fells_the_dummy_in_one_blow():
	await _enter(Vector3(0, 0, 0))
	tap(key(KEY_R))
	press(key(KEY_E))
	await ticks(150)
	check_eq([body.weapon.name, _moves], [&"Hammer", [&"overhead"]])
	check(get_node("Yard/Dummies/Middle/Vitals").is_dead())


func test_sprinting_and_jumping_have_their_own_attacks():
	await _enter(Vector3(0, 0, 6))
	press(key(KEY_W))
	press(key(KEY_SHIFT))
	await ticks(20)
	tap(click(MOUSE_BUTTON_LEFT))
	await ticks(2)
	let_go(key(KEY_W))
	let_go(key(KEY_SHIFT))
	await ticks(70)
	tap(key(KEY_SPACE))
	await ticks(10)
	tap(click(MOUSE_BUTTON_LEFT))
	await ticks(5)
	check_eq(_moves, [&"rush", &"plunge"])


func test_partner_can_be_parried_and_countered():
	await _enter(Vector3(-4, 0, -0.5))
	_partner.get_node("Brain").skill = 0
	tap(key(KEY_TAB))
	await _partner.weapon.window_began
	press(click(MOUSE_BUTTON_RIGHT))
	await ticks(15)
	tap(click(MOUSE_BUTTON_LEFT))
	await ticks(40)
	check_eq(_outcomes, [CombatHit.OUTCOME_PARRIED, CombatHit.OUTCOME_HIT])
	check_eq(_moves, [&"riposte"])


func test_drinking_heals_and_the_bar_shows_it():
	await _enter(Vector3(0, 0, 4))
	body.get_node("Vitals").health = 20
	tap(key(KEY_F))
	await ticks(100)
	check_near(get_node("Yard/Player/Bars").bars_material.get_shader_parameter("health"), 0.8, 1e-4)


func test_area_keeps_up_with_the_trace_only_while_ticks_are_short():
	await _enter(Vector3(0, 0, 0))
	var comparison = get_node("Yard/Comparison")
	var counts = []
	for rate in [120, 10]:
		get_node("Yard/Hud/Tools/%Rate").value = rate
		check_eq(Engine.physics_ticks_per_second, rate)
		for swing in 3:
			tap(click(MOUSE_BUTTON_LEFT))
			await ticks(rate)
		counts.append([comparison.traced, comparison.overlapped])
	check(counts[0][0] >= 3 and counts[0][1] == counts[0][0], str(counts))
	check(counts[1][0] >= 3 and counts[1][1] < counts[1][0], str(counts))


func test_keys_work_the_panel_and_leaving_restores_the_clock():
	await _enter(Vector3(0, 0, 4))
	for code in [KEY_1, KEY_2, KEY_3]:
		tap(key(code))
	check(body.weapon.debug_draw)
	check_eq([Engine.time_scale, Engine.physics_ticks_per_second], [0.2, 11])
	get_node("Yard").free()
	check_eq([Engine.time_scale, Engine.physics_ticks_per_second], [1.0, 60])


func test_escape_and_start_pause_and_resume():
	await _enter(Vector3(0, 0, 4))
	for event in [key(KEY_ESCAPE), pad(JOY_BUTTON_START)]:
		for paused in [true, false]:
			tap(event)
			check_eq([get_tree().paused, get_node("Yard/Hud/%Overlay").visible], [paused, paused])


func test_every_clip_of_the_knight_but_the_boss_clips_is_in_use():
	await _enter(Vector3.ZERO)
	var used = body.weapon.moveset.moves.map(func(move): return move.animation) + [&"drink"]
	for property in body.get_property_list():
		if property.name.ends_with("_animation"):
			used.append(body.get(property.name))
	for clip in body.get_node("Knight/AnimationPlayer").get_animation_list():
		check(StringName(clip) in used + BOSS_CLIPS, clip)


func _enter(at):
	var yard = load_level("yard/yard.tscn")
	body.position = at
	_partner = yard.get_node("Partner")
	add(yard)
	body.attack_started.connect(func(move): _moves.append(move.name))
	CombatWorld.of(self).hit_resolved.connect(_note_outcome)
	await ticks(5)


func _note_outcome(hit):
	_outcomes.append(hit.outcome)
