extends DemoCase
## The top-down hero among four dummies.

const PLACES = [Vector3(0, 0, -2.4), Vector3(2.6, 0, 0), Vector3(0, 0, 2.4), Vector3(-2.2, 0, 0)]

var _dummies = []


func test_cone_goes_in_the_last_direction_moved():
	await _enter()
	press(key(KEY_D))
	await ticks(3)
	let_go(key(KEY_D))
	await ticks(20)
	tap(click(MOUSE_BUTTON_LEFT))
	await ticks(40)
	check_eq(_dummies.map(func(vitals): return vitals.health), [100.0, 88.0, 100.0, 100.0])


func test_whirl_hits_everyone_three_times():
	await _enter()
	tap(key(KEY_E))
	await ticks(90)
	check_eq(_dummies.map(func(vitals): return vitals.health), [73.0, 73.0, 73.0, 73.0])


func _enter():
	var level = load_level("top_down/top_down.tscn")
	level.get_node("Horde").auto_start = false
	for place in PLACES:
		var dummy = Build.with(
			load("res://demo/dummy/dummy.tscn").instantiate(), {position = place}
		)
		level.add_child(dummy)
		_dummies.append(dummy.get_node("Vitals"))
	add(level)
	await ticks(5)
