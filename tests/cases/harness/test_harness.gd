extends TestCase

const VARIANTS = ["fps30", "fps144", "threaded", "interpolated"]

var steps := 0


func test_ticks_returns_after_the_calls_deferred_from_each_tick():
	get_tree().physics_frame.connect(_defer_step)
	await ticks(1)
	check_eq(steps, 1)
	await ticks(5)
	check_eq(steps, 6)
	get_tree().paused = true
	Engine.time_scale = 0.0
	await ticks(2)
	check_eq(steps, 8)


func test_tick_rate_sets_the_delta():
	set_tick_rate(10)
	await ticks(1)
	check_near(get_physics_process_delta_time(), 0.1, 1e-6)


func test_engine_state_is_fresh_for_each_test():
	await ticks(1)
	check_near(get_physics_process_delta_time(), 1.0 / 60.0, 1e-6)
	check(not get_tree().paused)


func test_an_expected_error_passes():
	expect_error(["first line", "second line"])
	push_error("first line\nsecond line")


func _defer_step():
	_step.call_deferred()


func _step():
	steps += 1


func test_allowed_errors_do_not_fail_a_test():
	allow_errors()
	push_error("on purpose")
	check_eq(get_node("Missing"), null)
