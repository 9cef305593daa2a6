extends TestCase
## A weapon that is not attacking makes no physics query and allocates nothing.

const KNIGHT = preload("res://addons/melee_kit/models/knight.glb")
const SWORD = preload("res://addons/melee_kit/scenes/sword.tscn")

var _player
var _sword


func test_under_a_player():
	_add_knight()
	await _check_idle(func(): _player.play("attack_1"), func(): _player.play("run"))


func test_after_a_combo_of_its_own():
	_add_knight()
	await _check_idle(func(): _sword.attack(), func(): _player.play("run"))


func test_with_a_window_that_a_script_opens():
	_add_knight()
	var window = AttackTraceNotify.new()
	_sword.add_child(window)
	_player.play("run")
	await _check_idle(window.open, window.close)


func test_under_a_tree_with_a_blend_space():
	_add_knight()
	var moving = AnimationNodeBlendSpace2D.new()
	for point in [["idle", Vector2.ZERO], ["run", Vector2.UP], ["strafe_left", Vector2.LEFT]]:
		moving.add_blend_point(_leaf(point[0]), point[1])
	var machine = AnimationNodeStateMachine.new()
	machine.add_node("moving", moving)
	machine.add_node("attack", _leaf("attack_1"))
	var tree = AnimationTree.new()
	tree.tree_root = machine
	_player.add_sibling(tree)
	tree.anim_player = tree.get_path_to(_player)
	tree.set("parameters/moving/blend_position", Vector2(-0.2, -0.5))
	await ticks(2)
	var playback = tree.get("parameters/playback")
	await _check_idle(func(): playback.start("attack"), func(): playback.start("moving"))


func _check_idle(attack, rest):
	await ticks(2)
	var swing = await _cost_of(attack)
	check(swing.x > 0 and swing.y > 0, "a swing is counted")
	await _cost_of(rest)
	check_eq(await _cost_of(func(): pass), Vector2i.ZERO, "queries and allocations")


func _cost_of(act):
	var world = CombatWorld.of(self)
	var count = func():
		return Vector2i(CombatCounters.shape_queries(), CombatCounters.allocations())
	var before = count.call()
	act.call()
	await ticks(130)
	return count.call() - before


func _add_knight():
	var knight = KNIGHT.instantiate()
	var hand = BoneAttachment3D.new()
	hand.bone_name = "weapon.R"
	_sword = SWORD.instantiate()
	hand.add_child(_sword)
	knight.get_node("Skeleton3D").add_child(hand)
	_player = knight.get_node("AnimationPlayer")
	add_child(knight)


func _leaf(clip):
	var leaf = AnimationNodeAnimation.new()
	leaf.animation = clip
	return leaf
