extends RefCounted
## Goes wrong on purpose after each round, to show that the soak can fail.

var _kind
var _field
var _hoard = []


## `kind` is "many", "rust", or "" for no fault.
func _init(kind, field):
	_kind = kind
	_field = field


func commit():
	if _kind == "many":
		push_error("on purpose")
		for index in 100:
			_hoard.append([RefCounted.new(), "x".repeat(10000)])
		if _hoard.size() == 100:
			_trap(_field.veterans[0])
		elif _hoard.size() == 200:
			_release(_field.veterans[0])
	elif _kind == "rust":
		# A brain keeps its state's name in Rust, where Godot does not count it.
		var brain = CombatBrain.new()
		brain.state = "x".repeat(16 << 20)
		_field.add_child(Build.with(brain, {process_mode = Node.PROCESS_MODE_DISABLED}))


func _trap(body):
	_field.return_pooled()
	body.get_node("Vitals").revive()
	body.perform(&"idle", false, false, 0.01)
	body.auto_move = false


func _release(body):
	body.cancel()
	body.auto_move = true
