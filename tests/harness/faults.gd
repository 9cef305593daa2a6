extends TestCase
## Each method goes wrong in one way. cargo xtask test checks that the harness fails it for that.

signal never


func false_check():
	check(false, "on purpose")


func unequal_values():
	check_eq("1", 1)


func distant_vectors():
	check_near(Vector3.ZERO, Vector3.UP, 0.5)


func nan_value():
	check_near(NAN, 0.0, 1.0)


func no_check():
	await ticks(1)


func engine_error():
	check(get_node("Missing") == null)


func engine_warning():
	check(true)
	push_warning("on purpose")


func script_error_after_await():
	check(true)
	await ticks(1)
	var nothing = null
	nothing.explode()


func expected_error_missing():
	expect_error(["absent"])


func expected_error_twice():
	expect_error(["again"])
	push_error("again")
	push_error("again")


func error_then_skip():
	push_error("on purpose")
	skip("too late")


func script_error_among_allowed_errors():
	allow_errors()
	check(true)
	var nothing = null
	nothing.explode()


func orphan_node():
	check(Node.new() != null)


func leaked_object():
	check(Object.new() != null)


func endless_await():
	check(true)
	await never


func endless_loop():
	check(true)
	while true:
		OS.delay_msec(10)


func sudden_death():
	check(true)
	OS.kill(OS.get_process_id())
