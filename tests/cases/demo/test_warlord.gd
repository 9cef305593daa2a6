extends DemoCase
## The arena's boss, with his moves requested by name.

var _boss
var _vitals


func test_grab_goes_through_a_guard_holds_and_throws():
	await _enter(2.0)
	press(click(MOUSE_BUTTON_RIGHT))
	_boss.request(&"grab")
	check(await until(func(): return body.action == body.ACTION_SCRIPTED))
	await ticks(30)
	check_near(body.global_position, _boss.get_node("Hold").global_position, 0.01)
	check_eq(_vitals.health, 100.0)
	await ticks(120)
	check_eq(_vitals.health, 70.0)
	check(body.is_on_floor() and body.position.distance_to(_boss.position) > 2.0)


func test_each_axe_blow_lands_on_a_player_in_front():
	await _enter(2.2)
	for move in [&"forehand", &"backhand", &"overhead", &"whirl"]:
		_vitals.revive()
		body.position = Vector3(0, 0, 2.2)
		_boss.position = Vector3.ZERO
		_boss.request(move)
		await _boss.attack_finished
		check(_vitals.health < 100.0, move)


func test_shockwave_hits_once_at_a_distance():
	await _enter(6.0)
	_boss.request(&"slam")
	await _boss.attack_finished
	check_eq(_vitals.health, 80.0)


func test_shockwave_can_be_jumped_and_landed_behind():
	await _enter(3.0)
	_boss.request(&"slam")
	await _boss.get_node("Shockwave").began
	tap(key(KEY_SPACE))
	await body.landed
	check(_boss.get_node("Ring").visible)
	await _boss.attack_finished
	check_eq(_vitals.health, 100.0)


func test_half_health_enrages_him_once():
	await _enter(6.0)
	var rages = []
	_boss.enraged.connect(func(): rages.append(_boss.get_node("Vitals").health))
	for health in [261.0, 260.0, 100.0]:
		_boss.get_node("Vitals").health = health
	await ticks(2)
	check_eq([rages, _boss.action], [[260.0], _boss.ACTION_SCRIPTED])


func _enter(distance):
	var arena = load_level("arena/arena.tscn")
	arena.get_node("Waves").auto_start = false
	body.position = Vector3(0, 0, distance)
	_vitals = body.get_node("Vitals")
	_boss = load("res://demo/enemies/warlord.tscn").instantiate()
	_boss.get_node("Brain").enabled = false
	_boss.aim_target = body
	arena.add_child(_boss)
	add(arena)
	await ticks(40)
