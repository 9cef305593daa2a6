extends RefCounted
## Which clips are attacks, and which limbs strike in them.

const Rigs = preload("res://harness/rigs.gd")
const Swing = preload("res://bench/accuracy/swing.gd")

const DEMO_RIG = "demo_knight"
const SCENES = {
	DEMO_RIG: "res://addons/melee_kit/models/knight.glb",
	"kaykit_knight": Rigs.FOLDER + "/kaykit_knight/Knight.glb",
	"quaternius_ual": Rigs.FOLDER + "/quaternius_ual/AnimationLibrary_Godot_Standard.gltf",
	"kenney_blocky": Rigs.FOLDER + "/kenney_blocky/character-a.glb",
}
## Rigs that Make Fighter gives the library's attacks to: each one's source, and its style.
const RETARGETED = {
	"retargeted_knight": [DEMO_RIG, "greatsword"],
	"retargeted_kaykit": ["kaykit_knight", "spear"],
	"retargeted_quaternius": ["quaternius_ual", "sword"],
}
## Clip pattern, limb, blade base and blade tip. A clip makes a swing for each row it matches.
const BLADES = {
	DEMO_RIG: [["attack_*", "weapon.R", Vector3(0, 0.1, 0), Vector3(0, 1, 0)]],
	"kaykit_knight":
	[
		["1H_Melee_Attack_*", "handslot.r", Vector3(0, 0.2, 0), Vector3(0, 1.41, 0)],
		["2H_Melee_Attack_*", "handslot.r", Vector3(0, 0.2, 0), Vector3(0, 1.9, 0)],
		["Dualwield_Melee_Attack_*", "handslot.r", Vector3(0, 0.2, 0), Vector3(0, 1.41, 0)],
		["Dualwield_Melee_Attack_*", "handslot.l", Vector3(0, 0.2, 0), Vector3(0, 1.41, 0)],
		["Block_Attack", "handslot.l", Vector3(0, -0.4, 0), Vector3(0, 0.4, 0)],
		["Unarmed_Melee_Attack_Punch_*", "hand.r", Vector3.ZERO, Vector3(0, 0.15, 0)],
		["Unarmed_Melee_Attack_Kick", "foot.r", Vector3.ZERO, Vector3(0, 0.25, 0)],
	],
	"quaternius_ual":
	[
		["Sword_Attack*", "DEF-hand.R", Vector3(0, 0.08, 0.1), Vector3(0, 0.08, 1)],
		["Punch_Cross", "DEF-hand.R", Vector3.ZERO, Vector3(0, 0.12, 0)],
		["Punch_Jab", "DEF-hand.L", Vector3.ZERO, Vector3(0, 0.12, 0)],
	],
	"kenney_blocky":
	[
		["attack-melee-right", "arm-right", Vector3(0, -1, 0), Vector3(0, -1, 1)],
		["attack-melee-left", "arm-left", Vector3(0, -1, 0), Vector3(0, -1, 1)],
		["attack-kick-right", "leg-right", Vector3(0, -0.4, 0), Vector3(0, -1, 0)],
		["attack-kick-left", "leg-left", Vector3(0, -0.4, 0), Vector3(0, -1, 0)],
	],
}


static func is_available(rig: String) -> bool:
	return RETARGETED.get(rig, [rig])[0] == DEMO_RIG or Rigs.available()


static func swings(rig: String) -> Array[Swing]:
	if rig in RETARGETED:
		return _retargeted_swings(rig)
	var scene: PackedScene = load(SCENES[rig])
	var model := scene.instantiate()
	var clips := Array(Swing.player_of(model).get_animation_list())
	model.free()
	var found: Array[Swing] = []
	for row: Array in BLADES[rig]:
		var matching := clips.filter(func(clip: String) -> bool: return clip.match(row[0]))
		if matching.is_empty():
			push_error("%s has no clip like %s." % [SCENES[rig], row[0]])
		for clip: String in matching:
			var swing := Swing.new()
			swing.rig = rig
			swing.scene = scene
			swing.clip = clip
			swing.limb = row[1]
			swing.base = row[2]
			swing.tip = row[3]
			found.append(swing)
	return found


static func _retargeted_swings(rig: String) -> Array[Swing]:
	var model: Node3D = load(SCENES[RETARGETED[rig][0]]).instantiate()
	var player := Swing.player_of(model)
	var scene := PackedScene.new()
	player.remove_animation_library("")
	scene.pack(model)
	var made := CombatAuthoring.make_fighter_with(scene, {style = RETARGETED[rig][1]})
	player.add_animation_library("fitted", made.fighter.clip_library)
	scene.pack(model)
	model.free()
	var found: Array[Swing] = []
	var weapon := CombatAuthoring.find_weapons(made.fighter)[0]
	for move: CombatMove in weapon.moveset.moves:
		var swing := Swing.new()
		swing.rig = rig
		swing.scene = scene
		swing.clip = move.animation
		swing.limb = weapon.get_parent().bone_name
		swing.base = weapon.transform * weapon.blade_base.position
		swing.tip = weapon.transform * weapon.blade_tip.position
		found.append(swing)
	made.fighter.free()
	return found
