@tool
## Questions about the scene that is open in the editor.

const FOREIGN := "That belongs to another scene. Open that scene to change it."


static func root() -> Node:
	# EditorInterface logs an error if it is asked while the editor starts or quits.
	return (Engine.get_main_loop() as SceneTree).edited_scene_root


## The node may have been freed.
static func contains(node: Variant) -> bool:
	if not is_instance_valid(node) or root() == null:
		return false
	return node == root() or root().is_ancestor_of(node)


## The selected node, or null unless there is exactly one.
static func selected() -> Node:
	var nodes := EditorInterface.get_selection().get_selected_nodes()
	return nodes[0] if nodes.size() == 1 and contains(nodes[0]) else null


static func select(node: Node) -> void:
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)


## False for what belongs to another scene, where a change would be lost on saving.
static func can_edit(object: Object) -> bool:
	if object is Resource:
		var path: String = object.resource_path
		var file := path.get_slice("::", 0)
		if path.is_empty() or (root() != null and file == root().scene_file_path):
			return true
		var is_imported := FileAccess.file_exists(file + ".import")
		return not is_imported and file.get_extension() not in ["tscn", "scn"]
	if not contains(object):
		return false
	var node: Node = object
	while node != root() and node.owner != root():
		if node.owner == null or not root().is_editable_instance(node.owner):
			return false
		node = node.owner
	return true


## The nearest Node3D at or above a node.
static func spatial_of(node: Node) -> Node3D:
	while contains(node) and node is not Node3D:
		node = node.get_parent()
	return node as Node3D


## The weapons that a node is, serves or holds, or else those of the fighter that it is part of.
static func weapons_near(node: Node) -> Array[MeleeWeapon]:
	while contains(node):
		var weapons: Array[MeleeWeapon] = CombatAuthoring.find_weapons(node)
		if not weapons.is_empty():
			return weapons
		node = node.get_parent()
	return []


## The weapon's wielder, or the weapon itself if nobody holds it.
static func fighter_of(weapon: MeleeWeapon) -> Node3D:
	var wielder := weapon.find_wielder()
	return wielder if contains(wielder) else weapon


## The weapon's moves, without the empty slots that the inspector leaves.
static func moves_of(weapon: MeleeWeapon) -> Array[CombatMove]:
	var moves: Array[CombatMove] = []
	if weapon.moveset != null:
		moves.assign(weapon.moveset.moves.filter(is_instance_valid))
	return moves
