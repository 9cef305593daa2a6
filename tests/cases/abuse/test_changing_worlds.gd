extends TestCase
## A fighter that is moved to another parent or another world in the middle of a fight.

const Arena = preload("arena.gd")

var _here = Arena.new()
var _there = Arena.new()


func test_a_fighter_moved_in_mid_swing_ends_it_once_and_fights_on_there():
	await _begin()
	var player = _here.player
	var finished = []
	player.attack_finished.connect(finished.append.bind(true))
	check(_here.start_attack())
	_there.player.free()
	_there.player = player
	player.reparent(_there)
	await ticks(2)
	check_eq(finished.size(), 1)
	check_eq(player.weapon, player.get_node("Hand/Sword"))
	check(_there.start_attack())
	await ticks(12)
	check_eq([_health(_here.enemy), _health(_there.enemy)], [100.0, 88.0])


func test_a_restore_leaves_a_fighter_that_has_gone_to_another_world():
	await _begin()
	var bytes = CombatWorld.of(_here).save_snapshot()
	_here.player.reparent(_there)
	_here.player.position.x = 5.0
	check(CombatWorld.of(_here).restore_snapshot(bytes))
	check_eq(_here.player.position.x, 5.0)
	_here.player.request(&"light")
	await ticks(3)
	check_eq(_here.player.action, CombatCharacterBody.ACTION_ATTACK)


func test_a_restore_puts_a_fighter_with_a_new_parent_where_it_was():
	await _begin()
	var place = _here.enemy.global_position
	var bytes = CombatWorld.of(_here).save_snapshot()
	var cart = Build.with(Node3D.new(), {position = Vector3.ONE * 5})
	add_child(cart)
	_here.enemy.reparent(cart)
	check(CombatWorld.of(_here).restore_snapshot(bytes))
	check_near(_here.enemy.global_position, place, 1e-4)


func test_a_fighter_that_is_hit_as_it_arrives_plays_its_reaction():
	await _begin()
	var newcomer = Arena.ENEMY.instantiate()
	_there.add_child(Build.with(newcomer, {position = Vector3.RIGHT * 5}))
	Build.with(CombatHit.new(), {damage = 1.0}).deliver(newcomer)
	await ticks(2)
	check_eq(newcomer.get_node("Knight/AnimationPlayer").assigned_animation, "hit")


func _begin():
	add_child(_here)
	add_child(Build.with(SubViewport.new(), {own_world_3d = true}, [_there]))
	for arena in [_here, _there]:
		arena.enemy.get_node("Brain").enabled = false
	await ticks(2)
	await get_tree().physics_frame


func _health(fighter):
	return fighter.get_node("Vitals").health
