extends CombatCharacterBody
## Keeps his post, and swings on a timer at an opponent who comes near.

## Metres within which he faces the opponent.
const NOTICE := 5.0
## Metres within which he swings.
const REACH := 2.8

@export var opponent: CombatCharacterBody

@onready var _post := global_position


func _physics_process(_delta: float) -> void:
	aim_target = opponent if _is_within(NOTICE) else null
	var way_back := (_post - global_position).slide(Vector3.UP)
	var returns := not _is_within(REACH) and way_back.length() > 0.5
	move_intent = way_back.normalized() if returns else Vector3.ZERO


func _on_swing_timeout() -> void:
	if _is_within(REACH):
		request(&"light")
		release(&"light")


func _is_within(metres: float) -> bool:
	if not opponent or opponent.action == ACTION_DEAD:
		return false
	return global_position.distance_to(opponent.global_position) < metres
