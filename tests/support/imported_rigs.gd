class_name ImportedRigs
## Arms the third-party models, without touching their clips.

const KNIGHT = "kaykit_knight/Knight.glb"
const MANNEQUIN = "quaternius_ual/AnimationLibrary_Godot_Standard.gltf"
const BLOCKY = "kenney_blocky/character-a.glb"


static func knight(model):
	var clips = {attack = &"1H_Melee_Attack_Slice_Horizontal", idle = &"Idle"}
	return _arm(model, clips, _on_bone(model, "handslot.r"), Vector3.UP)


static func mannequin(model):
	var clips = {attack = &"Sword_Attack", idle = &"Sword_Idle"}
	return _arm(model, clips, _on_bone(model, "DEF-hand.R"), Vector3.BACK)


static func blocky(model):
	var clips = {attack = &"attack-melee-right", idle = &"idle"}
	return _arm(model, clips, model.find_child("arm-right", true, false), Vector3.DOWN * 1.5)


static func _on_bone(model, bone_name):
	var attachment = Build.with(BoneAttachment3D.new(), {bone_name = bone_name})
	model.find_children("*", "Skeleton3D", true, false)[0].add_child(attachment)
	return attachment


static func _arm(model, clips, hand, tip):
	var rig = Build.with(Rig.new(), clips.merged({root = model, hand = hand}))
	rig.player = model.find_children("*", "AnimationPlayer", true, false)[0]
	rig.equip(Rig.sword(tip))
	rig.set_window(rig.attack_clip().length * 0.2, rig.attack_clip().length * 0.7)
	return rig
