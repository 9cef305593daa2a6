extends RefCounted
## Objects of the right classes that are empty, out of the tree or wired to the wrong things.


## Some are put under `parent`. The caller frees the other nodes.
static func make(parent):
	var stray = Node3D.new()
	var flat = Build.with(Node3D.new(), {transform = Transform3D.IDENTITY.scaled(Vector3.ZERO)})
	var far = Build.with(Node3D.new(), {position = Vector3.ONE * 3e38})
	var tree = AnimationTree.new()
	var knot = MeleeWeapon.new()
	Build.with(knot, {wielder = knot, blade_base = knot, blade_tip = stray, animation_mixer = tree})
	knot.moveset = CombatMoveset.new()
	knot.moveset.moves.assign([null, CombatMove.new()])
	knot.add_child(Build.with(AttackTraceNotify.new(), {animation = &"attack_1"}))
	for node in [flat, far, knot]:
		parent.add_child(node)
	var hit = Build.with(CombatHit.new(), {attacker = stray, weapon = knot, damage = 1.0})
	var models = [PackedScene.new(), _pack(Node2D.new(), []), _hollow_model()]
	return [stray, flat, far, tree, knot, MeleeWeapon.new(), hit, CombatMove.new()] + models


static func _hollow_model():
	var library = AnimationLibrary.new()
	library.add_animation(&"attack", Animation.new())
	var player = AnimationPlayer.new()
	player.add_animation_library(&"", library)
	return _pack(Node3D.new(), [Skeleton3D.new(), MeshInstance3D.new(), player])


static func _pack(root, children):
	for child in children:
		root.add_child(child)
		child.owner = root
	var scene = PackedScene.new()
	scene.pack(root)
	root.free()
	return scene
