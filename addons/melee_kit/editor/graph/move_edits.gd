@tool
extends RefCounted
## Adds and removes the links and conditions of moves. Each method returns a sentence for the user.

const EditedScene := preload("../edited_scene.gd")
const Edits := preload("../edits.gd")
const Routes := preload("routes.gd")
const Words := preload("words.gd")

var _edits: Edits


func _init(edits: Edits) -> void:
	_edits = edits


## [param moves] is the moveset that has both.
func add_link(moves: Array[CombatMove], from: CombatMove, to: CombatMove) -> String:
	var link := to.get_move_name()
	if to.kind == CombatMove.KIND_GUARD:
		return "A link cannot lead to a guard."
	if link.is_empty() or Routes.find(moves, link) != moves.find(to):
		return "A link goes by name. Give that move a Name of its own."
	if link in from.links:
		return "%s already links to %s." % [from.get_move_name(), link]
	var links := from.links + PackedStringArray([link])
	return _change("Add Link", from, &"links", links, "Linked to %s." % link)


func remove_link(from: CombatMove, link: String) -> String:
	var links := PackedStringArray()
	for other: String in from.links:
		if other != link:
			links.append(other)
	return _change("Remove Link", from, &"links", links, "Removed the link to %s." % link)


func add_condition(move: CombatMove, condition: CombatCondition) -> String:
	var conditions := move.conditions.duplicate()
	conditions.append(condition)
	var report := "Added a condition to %s. Set it in the inspector." % move.get_move_name()
	return _change("Add Condition", move, &"conditions", conditions, report)


func remove_condition(move: CombatMove, condition: CombatCondition) -> String:
	var conditions := move.conditions.duplicate()
	conditions.erase(condition)
	var report := 'Removed "%s".' % Words.condition(condition)
	return _change("Remove Condition", move, &"conditions", conditions, report)


func _change(
	title: String, move: CombatMove, property: StringName, value: Variant, report: String
) -> String:
	if not EditedScene.can_edit(move):
		return EditedScene.FOREIGN
	_edits.begin(title)
	_edits.change(move, property, value)
	_edits.commit()
	return report
