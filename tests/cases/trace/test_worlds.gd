extends TraceCase
## Each World3D has its own CombatWorld.


func test_nodes_share_a_combat_world_when_they_share_a_world_3d():
	var split_screen = add(SubViewport.new())
	var nodes = [self, split_screen, _add_world()].map(_add_node_under)
	check_eq(CombatWorld.of(nodes[0]), CombatWorld.of(self))
	check_eq(CombatWorld.of(nodes[1]), CombatWorld.of(self))
	check(CombatWorld.of(nodes[2]) != CombatWorld.of(self))


func test_swings_in_two_worlds_hit_only_their_own_targets():
	var balls = [add_ball_at(0.4), add_ball_at(0.6)]
	var other = _add_world()
	balls[1].reparent(other)
	add_rig(Rig.of_nodes(), other)
	var visitor = rig
	rig.player.play("swing")
	add_rig()
	await swing()
	check_hits(balls)
	check_eq(heard.each("attacker"), [rig.root, visitor.root])


func test_veto_in_one_world_leaves_the_other_alone():
	var other = _add_world()
	CombatWorld.of(_add_node_under(other)).hit_proposed.connect(func(hit): hit.veto())
	add_rig()
	add_ball_at(0.5)
	await swing()
	check_events(ONE_HIT)


func test_wielder_moved_to_another_world_hits_there():
	add_rig()
	var balls = [add_ball_at(0.4), add_ball_at(0.6)]
	var other = _add_world()
	balls[1].reparent(other)
	await swing()
	rig.root.reparent(other)
	await swing()
	check_hits(balls)


func test_freeing_a_world_in_mid_swing_leaves_the_other_running():
	var other = _add_world()
	add_rig(Rig.of_nodes(), other)
	await swing_until(0.5)
	other.free()
	add_rig()
	add_ball_at(0.5)
	await swing()
	check_events(NO_HIT + ONE_HIT)


func _add_world():
	return add(Build.with(SubViewport.new(), {own_world_3d = true}))


func _add_node_under(parent):
	var node = Node3D.new()
	parent.add_child(node)
	return node
