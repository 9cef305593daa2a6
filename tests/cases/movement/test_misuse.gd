extends MovementCase

const SETTINGS = [
	"run_speed",
	"acceleration",
	"braking",
	"turn_speed",
	"step_offset",
	"jump_height",
	"gravity_scale",
	"air_control",
	"coyote_time",
	"jump_buffer_time",
	"max_fall_speed",
	"floor_max_angle",
	"safe_margin",
]


class Subclass:
	extends CombatCharacterBody

	var saw_floor = false

	func _ready():
		move_intent = Vector3.RIGHT

	func _physics_process(_delta):
		saw_floor = is_on_floor()


func test_no_setting_spoils_the_transform():
	add_ground()
	add_block(Vector3(0.6, 0, -9), Vector3(9, 0.2, 9))
	for value in [NAN, INF, -INF, -1.0, 0.0, 1e30]:
		for setting in SETTINGS:
			var fighter = add_fighter(Vector3.ZERO, {move_intent = Vector3.RIGHT})
			fighter.set(setting, value)
			await ticks(6)
			fighter.request(&"jump")
			await ticks(3)
			var finite = fighter.transform.is_finite() and fighter.velocity.is_finite()
			check(finite, "%s = %s" % [setting, value])
			fighter.free()


func test_huge_vectors_are_cut_down():
	add_ground()
	var huge = Vector3(3e38, 0, 3e38)
	var fighter = add_fighter(Vector3.ZERO, {move_intent = huge, velocity = huge})
	fighter.knock(huge)
	fighter.face(huge)
	fighter.move(huge)
	await ticks(3)
	check(fighter.transform.is_finite())


func test_an_intent_that_is_not_finite_is_reported_once():
	add_ground()
	expect_error(["move_intent", "not finite"])
	var fighter = add_fighter(Vector3.ZERO, {move_intent = Vector3(NAN, 0, 0)})
	await ticks(5)
	check_near(fighter.position, Vector3.ZERO, 0.005)


func test_a_handler_may_move_or_free_any_fighter():
	add_ground()
	var first = add_fighter()
	var second = add_fighter(Vector3.RIGHT * 3)
	var third = add_fighter(Vector3.RIGHT * 6)
	var handler = func():
		second.free()
		first.move(Vector3.BACK)
		third.position = Vector3.LEFT * 5
	first.jumped.connect(handler)
	for fighter in [first, second, third]:
		fighter.request(&"jump")
	await ticks(5)
	check_near(first.position.z, 1.0, 0.01)
	check_near(third.position.x, -5.0, 0.01)


func test_a_subclass_with_its_own_callbacks_still_moves():
	add_ground()
	var fighter = Build.solid(Subclass.new(), Build.capsule(0.4, 1.8), Vector3.UP * 0.9)
	add_child(fighter)
	await ticks(30)
	check(fighter.position.x > 1.5 and fighter.saw_floor)


func test_a_pooled_fighter_works_as_new():
	add_ground()
	var fighter = add_fighter()
	await ticks(2)
	fighter.knock(Vector3.RIGHT * 20)
	fighter.request(&"jump")
	await ticks(5)
	remove_child(fighter)
	fighter.position = Vector3.ZERO
	add_child(fighter)
	await ticks(5)
	check_near(fighter.position, Vector3.ZERO, 0.005)
	check_eq(fighter.locomotion, IDLE)


func test_what_is_asked_before_the_first_step_counts():
	add_ground()
	var fighter = add_fighter()
	fighter.knock(Vector3.RIGHT * 8)
	await ticks(60)
	check_near(fighter.position.x, 1.0, 0.02)
