extends RefCounted
## The kinds of fighter and weapon that take part.

const FIGHTER = preload("res://addons/melee_kit/scenes/fighter.tscn")
const PLAYER = preload("res://addons/melee_kit/scenes/player.tscn")
const ENEMY = preload("res://addons/melee_kit/scenes/enemy.tscn")
const WEAPONS = [
	preload("res://addons/melee_kit/scenes/sword.tscn"),
	preload("res://demo/weapons/axe.tscn"),
	preload("res://demo/weapons/hammer.tscn"),
	preload("res://demo/weapons/spear.tscn"),
]


static func anyone():
	return [puppet, puppet, enemy, enemy, own_character].pick_random().call()


## A fighter whose buttons the soak presses.
static func puppet():
	var body = FIGHTER.instantiate()
	body.get_node("Vitals").team = randi() % 3
	body.get_node("Vitals").max_poise = [0.0, 30.0].pick_random()
	body.use_root_motion = randf() < 0.3
	body.add_child(Build.with(LockOnComponent.new(), {name = "LockOn"}))
	if randf() < 0.5:
		body.add_child(Build.solid(CombatHurtbox.new(), Build.sphere(0.5), Vector3.UP * 1.5))
	return body


static func enemy():
	var body = ENEMY.instantiate()
	body.get_node("Vitals").team = randi_range(1, 2)
	body.detail_distance = [0.0, 3.0].pick_random()
	return body


## A character with a controller of its own, whose clips a script plays on a player or a tree.
static func own_character():
	var rig = Rig.of_bones() if randf() < 0.5 else Rig.of_nodes()
	Build.with(rig.window, {mode = [0, 3].pick_random(), hit_count = randi_range(1, 3)})
	Build.with(rig.weapon, {target_mask = 7, wielder = rig.root})
	rig.root.add_child(Build.solid(CombatHurtbox.new(), Build.sphere(0.4), Vector3.UP))
	if randf() < 0.5:
		rig.use_tree(Trees.machine({Idle = "idle", Attack = "swing"}, 0.1))
	return Build.alive(rig.root)
