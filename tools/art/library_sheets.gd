extends "contact_sheets.gd"
## Renders one PNG for each clip of the move library, with the weapons of its style.

const MANNEQUIN: PackedScene = preload("res://addons/melee_kit/library/mannequin.glb")
const WEAPONS := "res://addons/melee_kit/library/weapons/%s%s.tscn"
const SUFFIXES := {"RightHand": "", "LeftHand": "_left"}


func _sheet(clip: String) -> Image:
	for hand: Node in _skeleton.find_children("*", "BoneAttachment3D", false, false):
		hand.free()
	for bone: String in SUFFIXES:
		var path := WEAPONS % [clip.get_slice("_", 0), SUFFIXES[bone]]
		if ResourceLoader.exists(path):
			_hold(bone, load(path))
	return await super(clip)


func _tip() -> Vector3:
	return _skeleton.get_bone_global_pose(_skeleton.find_bone("RightHand")) * (Vector3.UP * 0.6)


func _make_model() -> Node:
	var mannequin := MANNEQUIN.instantiate()
	_skeleton = mannequin.get_node("%GeneralSkeleton")
	return mannequin
