extends TraceCase
## A player that is copied, saved or pooled in mid-fight takes nothing of the moment with it.

const PLAYER = preload("res://addons/melee_kit/scenes/player.tscn")

var player


func test_a_duplicate_and_a_packed_scene_start_afresh():
	var fresh = await _begin_fight()
	var twin = player.duplicate()
	var scene = PackedScene.new()
	player.get_node("LockPoint/Mark").owner = player
	scene.pack(player)
	for copy in [twin, scene.instantiate()]:
		var camera = copy.get_node("Camera")
		check_eq([copy.velocity, copy.move_intent], [Vector3.ZERO, Vector3.ZERO])
		check_eq([camera.top_level, camera.transform], [false, Transform3D.IDENTITY])
		check_eq(camera.physics_interpolation_mode, PHYSICS_INTERPOLATION_MODE_INHERIT)
		for mesh in copy.find_children("", "MeshInstance3D", true, false):
			check(mesh.material_overlay == null and mesh.get_meta_list().is_empty())
		copy.position = Vector3.RIGHT * 30
		add(copy)
		await ticks(2)
		check(not copy.get_node("LockPoint/Mark").visible)
		check(not copy.get_node("Trail").is_drawing())
		check_eq([copy.get_node("LockOn").target, _count(copy)], [null, fresh])
		copy.free()


func test_a_pooled_player_comes_back_afresh():
	await _begin_fight()
	var listeners = get_window().get_child_count(true)
	remove_child(player)
	await ticks(10)
	check_eq(get_window().get_child_count(true), listeners - 1)
	player.position = Vector3.RIGHT * 30
	add(player)
	await ticks(2)
	check_eq(get_window().get_child_count(true), listeners)
	check_eq([player.velocity, player.get_node("LockOn").target], [Vector3.ZERO, null])
	check(
		not player.get_node("Trail").is_drawing() and not player.get_node("LockPoint/Mark").visible
	)
	check(player.get_node("Camera").global_position.distance_to(player.position) < 6.0)


func test_a_shift_of_the_level_does_not_smear_the_trail_or_the_blade():
	await _begin_fight()
	var bystander = add_target(Build.box(Vector3(1, 4, 20)), Vector3.LEFT * 50)
	await run_for(1.5)
	player.request(&"light")
	await until(player.get_node("Trail").is_drawing)
	await ticks(2)
	await get_tree().process_frame
	position.x += 100
	for frame in 6:
		await get_tree().create_timer(0.0).timeout
		var box = player.get_node("Trail/Ribbon").mesh.get_aabb()
		check(box.size.length() < 6.0, "frame %d: %s" % [frame, box])
	check_eq(vitals_of(bystander).health, 100.0)


## Leaves the player swinging, struck, locked on and locked on to. Returns its nodes at rest.
func _begin_fight():
	add_scenery(Vector3(90, 1, 90), Vector3.DOWN / 2)
	player = add(PLAYER.instantiate())
	var mark = Build.with(Node3D.new(), {name = "Mark"})
	player.get_node("LockPoint").add_child(mark)
	var lock = LockOnComponent.new()
	var foe = add(Build.alive(Build.with(Node3D.new(), {position = Vector3.FORWARD * 3}, [lock])))
	await ticks(3)
	var fresh = _count(player)
	lock.target = player
	player.get_node("LockOn").target = foe
	player.request(&"light")
	await until(player.get_node("Trail").is_drawing)
	Build.with(CombatHit.new(), {damage = 1.0}).deliver(player)
	await ticks(2)
	player.velocity = Vector3(3, 2, 0)
	check(mark.visible)
	return fresh


func _count(node):
	return node.get_children(true).reduce(func(sum, child): return sum + _count(child), 1)
