@tool
extends RefCounted
## Makes changes through the open scene's undo history.

const EditedScene := preload("edited_scene.gd")

var _history: EditorUndoRedoManager


func _init(history: EditorUndoRedoManager) -> void:
	_history = history


## Starts one step of the history. Nothing changes until [method commit].
func begin(title: String) -> void:
	_history.create_action(title, UndoRedo.MERGE_DISABLE, EditedScene.root())
	# A resource in a file of its own would otherwise ask for the global history.
	_history.force_fixed_history()


func commit() -> void:
	_history.commit_action()


func change(object: Object, property: StringName, value: Variant) -> void:
	_history.add_do_property(object, property, value)
	_history.add_undo_property(object, property, object.get(property))


func add_node(parent: Node, node: Node) -> void:
	_history.add_do_method(parent, &"add_child", node, true)
	_history.add_do_property(node, &"owner", EditedScene.root())
	_history.add_do_reference(node)
	_history.add_undo_method(parent, &"remove_child", node)


func remove_node(node: Node) -> void:
	var parent := node.get_parent()
	_history.add_do_method(parent, &"remove_child", node)
	_history.add_undo_method(parent, &"add_child", node, true)
	_history.add_undo_method(parent, &"move_child", node, node.get_index())
	for part: Node in [node] + node.find_children("*", "", true, false):
		if part.owner == EditedScene.root():
			_history.add_undo_property(part, &"owner", part.owner)
	_history.add_undo_reference(node)


## Records a drag that has already changed the object. [param before] has the old values by name.
func record(title: String, object: Object, before: Dictionary) -> void:
	if before.keys().all(func(key: StringName) -> bool: return object.get(key) == before[key]):
		return
	begin(title)
	for property: StringName in before:
		_history.add_do_property(object, property, object.get(property))
		_history.add_undo_property(object, property, before[property])
	commit()


## Gives a fighter a ragdoll. Returns the error, or "".
func make_ragdoll(fighter: CombatCharacterBody) -> String:
	var was_used := fighter.use_ragdoll
	var error := CombatAuthoring.make_ragdoll(fighter)
	if not error.is_empty():
		return error
	var ragdoll := fighter.find_children("*", "PhysicalBone3D")[0].get_parent()
	var skeleton := ragdoll.get_parent()
	var parts: Array[Node] = ragdoll.find_children("*")
	skeleton.remove_child(ragdoll)
	fighter.use_ragdoll = was_used
	begin("Make Ragdoll")
	add_node(skeleton, ragdoll)
	for part: Node in parts:
		_history.add_do_property(part, &"owner", EditedScene.root())
	change(fighter, &"use_ragdoll", true)
	commit()
	return ""


## Loads a file of moves into a fighter. Returns the error, or "".
func load_moves(fighter: Node, path: String) -> String:
	var before := CombatAuthoring.export_moves(fighter)
	# The text alone would not bring back a dropped move's sound, or the lack of a moveset.
	var resources: Array[Array] = []
	for weapon: MeleeWeapon in CombatAuthoring.find_weapons(fighter):
		resources.append([weapon, &"moveset", weapon.moveset])
		if weapon.moveset != null:
			resources.append([weapon.moveset, &"moves", weapon.moveset.moves.duplicate()])
	var error := CombatAuthoring.load_moves(fighter, path)
	var after := CombatAuthoring.export_moves(fighter)
	if error.is_empty() and after != before:
		begin("Import Moves")
		for held: Array in resources:
			_history.add_do_property(held[0], held[1], held[0].get(held[1]))
			_history.add_undo_property(held[0], held[1], held[2])
		_history.add_do_method(self, &"_restore_moves", fighter, after)
		_history.add_undo_method(self, &"_restore_moves", fighter, before)
		commit()
	return error


func _restore_moves(fighter: Node, text: String) -> void:
	var error := CombatAuthoring._restore_moves(fighter, text)
	if not error.is_empty():
		push_error(error)
