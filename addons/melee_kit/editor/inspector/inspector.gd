@tool
extends EditorInspectorPlugin
## Gives a move drop-downs of clips and of other moves. A resource does not know its scene, so
## they come from the weapon that has it.

const EditedScene := preload("../edited_scene.gd")
const NamePicker := preload("name_picker.gd")


func _can_handle(object: Object) -> bool:
	return object is CombatMove


func _parse_property(
	object: Object,
	_type: Variant.Type,
	property: String,
	_hint: PropertyHint,
	_hint_text: String,
	_usage: int,
	_wide: bool
) -> bool:
	if property not in ["animation", "links"] or _choices(object, property).is_empty():
		return false
	add_property_editor(property, NamePicker.new(_choices.bind(object, property)))
	return true


func _choices(move: CombatMove, property: String) -> PackedStringArray:
	var names := PackedStringArray()
	var weapon := _weapon_with(move)
	if weapon == null:
		return names
	if property == "animation":
		return CombatAuthoring._get_clip_names(weapon)
	for other: CombatMove in EditedScene.moves_of(weapon):
		if not other.get_move_name().is_empty() and other.get_move_name() not in names:
			names.append(other.get_move_name())
	return names


## The selected fighter comes first, for a moveset that several share.
func _weapon_with(move: CombatMove) -> MeleeWeapon:
	for node: Node in [EditedScene.selected(), EditedScene.root()]:
		for weapon: MeleeWeapon in EditedScene.weapons_near(node):
			if move in EditedScene.moves_of(weapon):
				return weapon
	return null
