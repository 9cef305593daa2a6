extends TestCase
## Gives odd values to the engine's own properties that the kit reads. A node that a script has put
## nowhere is the script's fault, but that may not spread, nor outlast the node's being put back.

const Arena = preload("arena.gd")
const Values = preload("odd_values.gd")

const BODY = [
	"velocity",
	"floor_max_angle",
	"floor_snap_length",
	"safe_margin",
	"platform_on_leave",
	"platform_floor_layers",
	"collision_layer",
	"collision_mask",
]
## The nodes under a fighter whose place the kit reads.
const PLACED = [
	".", "Shape", "Knight", "Hand/Sword", "Hand/Sword/Tip", "LockPoint", "Camera", "LockOn"
]
const STRIKE_TICKS = 8

var _arena


func test_a_bodys_settings():
	for info in ClassDB.class_get_property_list("CharacterBody3D"):
		if info.name in BODY:
			await _sweep(".", info.name, Values.odd(info, []))


func test_positions():
	for path in PLACED:
		await _sweep(path, "position", [NAN, INF, 3e38, 1e9].map(func(x): return Vector3.ONE * x))


func test_scales():
	for path in PLACED:
		var scales = [NAN, -1.0, 1e-9, 1e9]
		# Jolt warns of a flat body by itself.
		if path not in [".", "Shape"] or not OS.has_feature("jolt"):
			scales.append(0.0)
		await _sweep(path, "scale", scales.map(func(x): return Vector3.ONE * x))


func test_rotations():
	for path in PLACED:
		await _sweep(
			path, "rotation", [Vector3.RIGHT * PI / 2, Vector3.BACK * PI, Vector3.UP * NAN]
		)


func test_a_players_speed():
	await _sweep("Knight/AnimationPlayer", "speed_scale", Values.MORE_FLOATS)


func _sweep(path, property, values):
	allow_errors()
	for role in ["player", "enemy"]:
		for value in values:
			await _start()
			var fighter = _arena.get(role)
			var node = fighter.get_node_or_null(path)
			if node == null:
				break
			var label = "%s's %s with %s %s" % [role, path, property, value]
			var original = node.get(property)
			var place = node.get("transform")
			node.set(property, value)
			await ticks(STRIKE_TICKS)
			var is_placed = property in ["position", "scale", "rotation"]
			var is_elsewhere = func(it): return not is_placed or not _is_under(node, it)
			check_eq(_arena.broken_transforms().filter(is_elsewhere), [], label)
			node.set(property, original)
			node.set("transform", place)
			await _check_recovery(label)


func _is_under(node, path):
	var other = _arena.get_node(path)
	var follows_the_model = node.name == "Knight" and "Hand" in String(path)
	return other == node or node.is_ancestor_of(other) or follows_the_model


func _start():
	if _arena == null:
		_arena = Arena.new()
		_arena.enemy.get_node("Brain").skill = 0.0
		_arena.enemy.get_node("Brain").aggressive = false
		add_child(_arena)
		await ticks(2)
	await get_tree().physics_frame
	_arena.start_attack()
	_arena.player.get_node("LockOn").target = _arena.enemy


func _check_recovery(label):
	await _start()
	await ticks(2)
	await _start()
	await ticks(STRIKE_TICKS * 2)
	var vitals = _arena.enemy.get_node("Vitals")
	var is_hit = vitals.health < vitals.max_health
	check(is_hit or _has_jolt_lost_the_enemy(), "the sword hits again after " + label)
	check_eq(_arena.broken_transforms(), [], "after " + label)
	if not is_hit:
		_arena.free()
		_arena = null


## Jolt's own queries miss a body that has been nowhere.
func _has_jolt_lost_the_enemy():
	var probe = PhysicsPointQueryParameters3D.new()
	probe.position = _arena.enemy.position + Vector3.UP
	return OS.has_feature("jolt") and not get_world_3d().direct_space_state.intersect_point(probe)
