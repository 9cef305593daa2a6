extends "duellist.gd"
## The bot for the duel: it meets the master's blade with its own once, and then parries.

## Seconds before a blow at which a swing of its own meets it.
const CLASH_LEAD := 0.3

var _has_clashed := false
var _is_open := false

@onready var _master: CombatCharacterBody = $"../Fight/Master"


func _ready() -> void:
	player.get_weapons()[0].clashed.connect(func(_hit: CombatHit) -> void: _has_clashed = true)
	_master.get_node("Vitals").posture_broken.connect(func() -> void: _is_open = true)


func _fight(foes: Array[CombatCharacterBody]) -> void:
	var due := _next_blow(foes)
	var is_busy := _master.action == _master.ACTION_SCRIPTED
	_is_open = _is_open and _master.action == _master.ACTION_STAGGER
	pad.hold(JOY_BUTTON_LEFT_SHOULDER, _has_clashed and due < PARRY_LEAD)
	if not _lock_nearest(foes):
		return
	if not player.weapon and distance_to(_master) < 8.0:
		press(JOY_BUTTON_X)
	elif _is_doing(&"drink") or is_busy and _master.get_action_time() < 0.6 and _can_drink():
		_drink(_master)
	elif not _has_clashed and due < INF:
		if absf(due - CLASH_LEAD) < 0.01:
			press(JOY_BUTTON_X)
	elif due < INF or is_busy:
		return
	elif distance_to(_master) > REACH:
		approach(_master.global_position)
	elif _is_open or player.can_counter() and player.action != player.ACTION_ATTACK:
		press(JOY_BUTTON_X)


func _can_drink() -> bool:
	return player.action in [player.ACTION_FREE, player.ACTION_RECOVERY]
