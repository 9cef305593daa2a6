extends TraceCase
## A script that extends a node of the kit and defines the usual callbacks does not switch it off.

const CALLBACKS = ["_enter_tree", "_ready", "_process", "_physics_process", "_exit_tree"]


func test_subclassed_weapon_hits():
	var made = Rig.of_nodes()
	await _check_subclass(made, made.weapon, _victim())


func test_subclassed_window_opens():
	var made = Rig.of_nodes()
	await _check_subclass(made, made.window, _victim())


func test_subclassed_vitals_take_damage():
	var victim = _victim()
	await _check_subclass(Rig.of_nodes(), vitals_of(victim), victim)


func test_subclassed_hurtbox_scales_damage():
	var victim = _victim()
	await _check_subclass(Rig.of_nodes(), victim.get_node("Head"), victim)


func _victim():
	var head = Build.with(CombatHurtbox.new(), {name = "Head", damage_scale = 2})
	Build.solid(head, Build.sphere(0.1), Rig.at(0.5))
	return Build.alive(Build.with(Node3D.new(), {}, [head]))


## A script for `node` that notes each of its callbacks in `called`.
func _subclass_of(node):
	var script = GDScript.new()
	script.source_code = "extends %s\nvar called: Dictionary = {}\n" % node.get_class()
	for callback in CALLBACKS:
		var parameter = "_delta: float" if callback.ends_with("process") else ""
		script.source_code += "func %s(%s) -> void:\n" % [callback, parameter]
		script.source_code += "\tcalled['%s'] = true\n" % callback
	script.reload()
	return script


func _check_subclass(made, node, victim):
	node.set_script(_subclass_of(node))
	add_rig(made)
	add(victim)
	await swing()
	check_events(ONE_HIT)
	check_eq(vitals_of(victim).health, 80.0)
	check(node.called.has_all(CALLBACKS.slice(0, 4)), "the script's own callbacks run too")
