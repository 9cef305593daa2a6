@tool
extends PopupMenu
## The menu of one move: its conditions and its links.

signal condition_asked(move: CombatMove, kind: int)
signal condition_picked(condition: CombatCondition)
signal condition_removal_asked(move: CombatMove, condition: CombatCondition)
signal link_removal_asked(move: CombatMove, link: String)

const Widgets := preload("../widgets.gd")
const Words := preload("words.gd")

var kinds := PopupMenu.new()

var _move: CombatMove


func _init() -> void:
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	for kind: String in Words.CONDITION_KINDS:
		kinds.add_item(kind)
	kinds.index_pressed.connect(_ask_for_condition)
	add_child(kinds)
	index_pressed.connect(_choose)


func fill(move: CombatMove) -> void:
	_move = move
	clear()
	add_submenu_node_item("Add Condition", kinds)
	set_item_icon(0, Widgets.icon(&"Add"))
	for condition: CombatCondition in move.conditions.filter(is_instance_valid):
		var words := Words.condition(condition)
		add_separator()
		_add('Edit "%s"' % words, &"Edit", condition_picked.emit.bind(condition))
		_add('Remove "%s"' % words, &"Remove", condition_removal_asked.emit.bind(move, condition))
	if not move.links.is_empty():
		add_separator()
	for link: String in move.links:
		_add("Remove Link to %s" % link, &"Unlinked", link_removal_asked.emit.bind(move, link))


func _add(text: String, icon_name: StringName, act: Callable) -> void:
	add_icon_item(Widgets.icon(icon_name), text)
	set_item_metadata(item_count - 1, act)


func _choose(index: int) -> void:
	if get_item_metadata(index) is Callable:
		get_item_metadata(index).call()


func _ask_for_condition(kind: int) -> void:
	condition_asked.emit(_move, kind)
