extends InputCase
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
	await _enter(Vector3(-3, 0, -0.5))
	tap(key(KEY_TAB))
	await _partner.weapon.swing_began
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
	check_near(get_node("Yard/Player/Bars").bars_material.get_shader_parameter("health"), 0.7, 1e-4)


func test_every_clip_of_the_knight_but_the_boss_clips_is_in_use():
	await _enter(Vector3.ZERO)
	var used = body.weapon.moveset.moves.map(func(move): return move.animation) + [&"drink"]
	for property in body.get_property_list():
		if property.name.ends_with("_animation"):
			used.append(body.get(property.name))
	for clip in body.get_node("Knight/AnimationPlayer").get_animation_list():
		check(StringName(clip) in used + BOSS_CLIPS, clip)


func _enter(at):
	add_action(&"drink", [key(KEY_F)])
	add_action(&"toggle_debug_draw")
	var yard = load("res://demo/yard/yard.tscn").instantiate()
	body = Build.with(yard.get_node("Player"), {position = at})
	_partner = yard.get_node("Partner")
	add(yard)
	body.attack_started.connect(func(move): _moves.append(move.name))
	CombatWorld.of(self).hit_resolved.connect(_note_outcome)
	await ticks(5)


func _note_outcome(hit):
	_outcomes.append(hit.outcome)
