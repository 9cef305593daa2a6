extends CrowdCase
## Fighters survive what Godot does to nodes.

const SWORD = preload("res://addons/melee_kit/scenes/sword.tscn")


func test_a_fighter_has_its_weapon_as_soon_as_it_is_in_the_tree():
	var knight = add_fighter(Vector3.ZERO)
	check_eq(knight.weapon, knight.get_node("Hand/Sword"))


func test_a_pooled_corpse_stands_up_when_it_is_revived():
	for revived_first in [false, true]:
		await start_battle(0, true)
		var knight = add_fighter(Vector3.ZERO)
		var bone = Build.solid(PhysicalBone3D.new(), Build.sphere(0.1))
		bone.set("bone_name", "hips")
		bone.collision_layer = 16
		var ragdoll = Build.with(PhysicalBoneSimulator3D.new(), {}, [bone])
		knight.get_node("Knight/Skeleton3D").add_child(ragdoll)
		await ticks(5)
		vitals_of(knight).health = 0
		await ticks(30)
		check(ragdoll.is_simulating_physics())
		remove_child(knight)
		await ticks(2)
		if revived_first:
			vitals_of(knight).revive()
		add_child(knight)
		vitals_of(knight).revive()
		await ticks(5)
		check(not ragdoll.is_simulating_physics())
		await start_over()


func test_a_copy_made_in_mid_swing_is_as_the_original_was_before_the_fight():
	for packs in [false, true]:
		await start_battle(0, true)
		var knight = add(FIGHTER.instantiate())
		var spare = SWORD.instantiate()
		knight.add_child(spare)
		spare.owner = knight if packs else null
		check(knight.pick_up(spare))
		var parts = knight.find_children("*", "", true, false).size()
		add_ball(Vector3(0, 1.2, -1.4), 0.3)
		await ticks(5)
		knight.request("light")
		await ticks(18)
		var copy = _pack(knight).instantiate() if packs else knight.duplicate()
		add(Build.with(copy, {position = Vector3(10, 0, 0)}))
		check_eq(copy.find_children("*", "", true, false).size(), parts, "packed: %s" % packs)
		var target = add_ball(Vector3(10, 1.2, -1.4), 0.3)
		await ticks(5)
		check_eq([copy.get_weapons().size(), copy.weapon.visible], [2, true])
		copy.request("light")
		await run_for(1.0)
		check_eq(vitals_of(target).health, 88.0)
		await start_over()


func test_a_fight_goes_on_when_its_viewport_is_given_another_world():
	var worlds = [World3D.new(), World3D.new()]
	var view = add(SubViewport.new())
	var ground = add_scenery(Vector3(20, 1, 20), Vector3.DOWN * 0.5)
	var knight = add_fighter(Vector3.ZERO)
	var foe = add_fighter(Vector3(0, 0, -1.3))
	Build.with(vitals_of(foe), {team = 1, max_health = 1000.0})
	foe.add_child(CombatBrain.new())
	for node in [ground, knight, foe]:
		node.reparent(view)
	for next in worlds + worlds:
		view.world_3d = next
		vitals_of(knight).health = 100.0
		check(await until(func(): return vitals_of(knight).health < 100.0))
		check(CombatWorld.of(knight) != CombatWorld.of(self))
	view.free()


func test_fighters_in_a_thread_group_fight_as_others_do():
	add_scenery(Vector3(20, 1, 20), Vector3.DOWN * 0.5)
	var group = add(Node3D.new())
	group.process_thread_group = PROCESS_THREAD_GROUP_SUB_THREAD
	var knight = load("res://addons/melee_kit/scenes/player.tscn").instantiate()
	var foe = Build.with(FIGHTER.instantiate(), {position = Vector3(0, 0, -1.3)})
	Build.with(group, {}, [knight, foe])
	await ticks(5)
	knight.request("light")
	await run_for(1.0)
	check_eq(vitals_of(foe).health, 88.0)


func test_a_step_that_is_run_again_does_not_push_a_prop_again():
	var speeds = []
	for repeats in [0, 5]:
		await start_battle(0)
		var knight = add_fighter(Vector3.ZERO)
		var crate = Build.with(RigidBody3D.new(), {gravity_scale = 0.0, collision_mask = 0})
		add(Build.solid(crate, Build.box(Vector3.ONE * 0.5), Vector3(0, 1.1, -1.8)))
		knight.request("light")
		var most = 0.0
		for tick in 40:
			await ticks(1)
			var snapshot = world.save_snapshot()
			world.step(TICK)
			for repeat in repeats:
				world.restore_snapshot(snapshot)
				world.step(TICK)
			most = maxf(most, crate.linear_velocity.length())
		speeds.append(most)
		await start_over()
	check(speeds[0] > 0.0)
	check_near(speeds[1], speeds[0], 0.01)


func _pack(node):
	var scene = PackedScene.new()
	check_eq(scene.pack(node), OK)
	return scene
