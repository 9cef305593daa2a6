@tool
extends RefCounted
## What the timeline shows: one clip of a weapon, and the move that plays it if there is one.

const EditedScene := preload("../edited_scene.gd")

const SPEED_SAMPLES := 241
## Cues nearer than this share of the clip would cover each other.
const CUE_SPACING := 0.04

var weapon: MeleeWeapon
var move: CombatMove
var clip: StringName
## 0 if the clip is missing.
var length := 0.0
var hit_windows: Array[AttackTraceNotify] = []
var move_windows: Array[CombatWindow] = []
var cues: Array[CombatCue] = []
## The row of each cue within their lane.
var cue_rows := PackedInt32Array()
var cue_row_count := 0
## Of the blade's tip in metres a second, over equal parts of the clip.
var speeds := PackedFloat32Array()


func _init(of_weapon: MeleeWeapon, of_move: CombatMove, of_clip: StringName) -> void:
	weapon = of_weapon
	move = of_move
	clip = of_clip
	var mixer: AnimationMixer = CombatAuthoring._find_mixer(weapon)
	if mixer == null or not mixer.has_animation(clip):
		return
	length = mixer.get_animation(clip).length
	for window: AttackTraceNotify in CombatAuthoring.find_windows(weapon, move):
		if window.animation == clip:
			hit_windows.append(window)
	if move != null:
		move_windows.assign(move.windows.filter(is_instance_valid))
	_find_cues()
	var samples: PackedVector3Array = CombatAuthoring._sample_blade(
		weapon, clip, 0.0, length, SPEED_SAMPLES
	)
	var points := EditedScene.fighter_of(weapon).global_transform * samples
	for tip: int in range(3, points.size(), 2):
		speeds.append(points[tip].distance_to(points[tip - 2]) * (SPEED_SAMPLES - 1) / length)


## False once the scene has lost one of its nodes.
func is_current() -> bool:
	for index: int in hit_windows.size():
		if not EditedScene.contains(hit_windows[index]):
			return false
	for index: int in cues.size():
		if not EditedScene.contains(cues[index]):
			return false
	return EditedScene.contains(weapon)


## Both kinds, in the order of the timeline's rows.
func windows() -> Array[Object]:
	var all: Array[Object] = []
	all.append_array(hit_windows)
	all.append_array(move_windows)
	return all


func has(object: Object) -> bool:
	return object in cues if object is CombatCue else object in windows()


func has_attack_phase() -> bool:
	return move != null and move.kind != CombatMove.KIND_GUARD


func attack_end() -> float:
	if move.attack_duration > 0.0:
		return minf(move.attack_duration, length)
	var end := length if hit_windows.is_empty() else 0.0
	for window: AttackTraceNotify in hit_windows:
		end = maxf(end, window.end_time)
	return minf(end, length)


func _find_cues() -> void:
	for cue: CombatCue in EditedScene.fighter_of(weapon).find_children("*", "CombatCue"):
		var is_for_move := move == null or cue.move in [&"", move.get_move_name()]
		if cue.animation == clip and is_for_move:
			cues.append(cue)
	cues.sort_custom(func(a: CombatCue, b: CombatCue) -> bool: return a.time < b.time)
	var free_from := PackedFloat64Array()
	for cue: CombatCue in cues:
		var row := 0
		while row < free_from.size() and free_from[row] > minf(cue.time, length):
			row += 1
		free_from.resize(maxi(free_from.size(), row + 1))
		free_from[row] = cue.time + length * CUE_SPACING
		cue_rows.append(row)
	cue_row_count = free_from.size()
