class_name TestCase
extends Node3D
## The base of every test file. Each [code]test_*[/code] method gets a fresh one in the tree.

const Clock = preload("res://harness/clock.gd")
const Report = preload("res://harness/report.gd")
const Rigs = preload("res://harness/rigs.gd")

var _checks_made := 0


func check(condition: Variant, message := "") -> void:
	_record_check(true if condition else false, "check failed", message)


func check_eq(got: Variant, want: Variant, message := "") -> void:
	var detail := "got %s, want %s" % [_describe_value(got), _describe_value(want)]
	_record_check(_values_equal(got, want), detail, message)


## For floats and vectors. NaN is near nothing.
func check_near(got: Variant, want: Variant, tolerance: float, message := "") -> void:
	var distance: float = got.distance_to(want) if got is Vector3 else absf(got - want)
	var detail := "got %s, want %s within %s" % [got, want, tolerance]
	_record_check(distance <= tolerance, detail, message)


## Returns after [param count] whole combat steps, still inside the last one's physics tick.
func ticks(count: int) -> void:
	await Clock.ticks(count)


## Steps until [param condition] holds, and returns whether it did within [param limit] steps.
func until(condition: Callable, limit := 600) -> bool:
	for tick in limit:
		if condition.call():
			return true
		await ticks(1)
	return true if condition.call() else false


## Takes effect from the next frame, and is undone after the test.
func set_tick_rate(hertz: int) -> void:
	Engine.physics_ticks_per_second = hertz


## This test must log exactly one engine error that contains all of [param substrings].
func expect_error(substrings: Array) -> void:
	_checks_made += 1
	Report.send("expect", substrings.map(func(part: Variant) -> String: return str(part)))


## This test may log any number of plain errors. Panics, script errors and warnings still fail it.
func allow_errors() -> void:
	Report.send("allow_errors", true)


## Counts the test as skipped, unless it fails. The caller returns by itself.
func skip(reason: String) -> void:
	Report.send("skip", reason)


## Instantiates a model from MELEE_KIT_RIGS. Without that variable, skips and returns null.
func load_rig(relative_path: String) -> Node3D:
	if not Rigs.available():
		skip("MELEE_KIT_RIGS is not set")
		return null
	return load(Rigs.FOLDER.path_join(relative_path)).instantiate()


func _record_check(passed: bool, detail: String, message: String) -> void:
	_checks_made += 1
	if passed:
		return
	var places := PackedStringArray()
	for frame: Dictionary in get_stack().slice(2):
		if frame.source != "res://harness/runner.gd":
			places.append("%s:%d" % [frame.source.get_file(), frame.line])
	var text := detail if message.is_empty() else "%s: %s" % [message, detail]
	Report.send("fail", "%s (%s)" % [text, " < ".join(places)])


## Like ==, but false instead of an error for types that cannot be compared.
static func _values_equal(a: Variant, b: Variant) -> bool:
	var types := [typeof(a), typeof(b)]
	if types[0] == types[1] or TYPE_NIL in types:
		return a == b
	if types.min() >= TYPE_ARRAY:
		return Array(a) == Array(b)
	types.sort()
	return types in [[TYPE_INT, TYPE_FLOAT], [TYPE_STRING, TYPE_STRING_NAME]] and a == b


static func _describe_value(value: Variant) -> String:
	return '"%s"' % value if typeof(value) == TYPE_STRING else str(value)
