@tool
extends EditorDebuggerPlugin
## Hears from the running game which move each kind of fighter is in.

signal changed

const PREFIX := "melee_kit"
const MESSAGE := "melee_kit:move"

## The name of the move, or "", by the paths of the fighter's scene and of its moveset.
var _moves: Dictionary[PackedStringArray, String] = {}


func _has_capture(prefix: String) -> bool:
	return prefix == PREFIX


func _capture(message: String, data: Array, _session_id: int) -> bool:
	if message != MESSAGE or data.size() != 3:
		return false
	_moves[PackedStringArray([data[0], data[1]])] = str(data[2])
	changed.emit()
	return true


func _setup_session(session_id: int) -> void:
	get_session(session_id).stopped.connect(forget)


func forget() -> void:
	_moves.clear()
	changed.emit()


## The moves of a moveset that are playing. Other fighters that share it count only while none from
## [param scene] has been heard, or enemies would light up the player's graph.
func find(scene: String, moveset: String) -> PackedStringArray:
	var own := PackedStringArray()
	var shared := PackedStringArray()
	for paths: PackedStringArray in _moves:
		var is_same_moveset := not moveset.is_empty() and paths[1] == moveset
		# A moveset that is local to its scene, or that a script has copied, has no path.
		if not scene.is_empty() and paths[0] == scene and (is_same_moveset or paths[1].is_empty()):
			own.append(_moves[paths])
		elif is_same_moveset:
			shared.append(_moves[paths])
	return shared if own.is_empty() else own
