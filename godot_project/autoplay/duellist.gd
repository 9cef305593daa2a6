extends "bot.gd"
## The bot for the arena: it locks on, blocks and parries by turns, and avoids what no guard stops.

## Seconds before a blow at which it raises its guard to block, and to parry.
const BLOCK_LEAD := 0.45
const PARRY_LEAD := 0.1

var _parries := false

@onready var _lock: LockOnComponent = $"../Player/LockOn"


func _ready() -> void:
	var guard: CombatGuard = player.get_node("Guard")
	guard.blocked.connect(func(_hit: CombatHit) -> void: _parries = true)
	guard.parried.connect(func(_hit: CombatHit) -> void: _parries = false)


func _fight(foes: Array[CombatCharacterBody]) -> void:
	var target := _lock.target as CombatCharacterBody
	if not is_thirsty() and _defend(foes):
		return
	pad.hold(JOY_BUTTON_LEFT_SHOULDER, false)
	if is_thirsty():
		press(JOY_BUTTON_DPAD_UP)
	elif not target:
		press(JOY_BUTTON_RIGHT_STICK)
	elif distance_to(foes[0]) > 5.5:
		approach(Vector3.ZERO)
	elif distance_to(target) > distance_to(foes[0]) + 2.0:
		press(JOY_BUTTON_DPAD_DOWN)
	elif (target.weapon.name == &"Maul") != (player.weapon.name == &"Hammer"):
		press(JOY_BUTTON_DPAD_RIGHT)
	elif distance_to(target) > REACH:
		approach(target.global_position)
	elif player.can_counter() or vitals.stamina > 30.0:
		press(JOY_BUTTON_X)


## Returns whether a blow is coming.
func _defend(foes: Array[CombatCharacterBody]) -> bool:
	for foe in foes:
		var window := _coming_window(foe)
		if not window or player.can_counter():
			continue
		var due := _seconds_until(foe, window.start_time)
		var is_in_front := player.get_facing().dot(foe.position - player.position) > 0.0
		if window.mode == AttackTraceNotify.MODE_CONE:
			if due < 0.05 and distance_to(foe) - window.cone_distance < 2.5:
				press(JOY_BUTTON_A)
		elif distance_to(foe) > 4.0:
			continue
		elif not window.unblockable and is_in_front:
			pad.hold(JOY_BUTTON_LEFT_SHOULDER, due < (PARRY_LEAD if _parries else BLOCK_LEAD))
		elif due < 0.1:
			steer(player.global_position - foe.global_position)
			press(JOY_BUTTON_B)
		return true
	return false


func _seconds_until(foe: CombatCharacterBody, clip_time: float) -> float:
	var speed := foe.get_current_move().speed * foe.attack_speed_scale
	return (clip_time - foe.get_action_time()) / speed


## Seconds until the first blow from a foe that is near. It is below 0 while that is struck.
func _next_blow(foes: Array[CombatCharacterBody]) -> float:
	var due := INF
	for foe in foes:
		var window := _coming_window(foe)
		if window and distance_to(foe) < 4.0:
			due = minf(due, _seconds_until(foe, window.start_time))
	return due


## Returns whether the lock is on the nearest foe, or on one that is almost as near.
func _lock_nearest(foes: Array[CombatCharacterBody]) -> bool:
	if not _lock.target:
		press(JOY_BUTTON_RIGHT_STICK)
	elif distance_to(_lock.target) > distance_to(foes[0]) + 2.0:
		press(JOY_BUTTON_DPAD_DOWN)
	else:
		return true
	return false


## Backs away with the flask at its lips.
func _drink(foe: Node3D) -> void:
	steer(player.global_position - foe.global_position)
	if not _is_doing(&"drink"):
		press(JOY_BUTTON_DPAD_UP)


func _is_doing(move: StringName) -> bool:
	return player.action == player.ACTION_ATTACK and player.get_current_move().name == move


func _coming_window(foe: CombatCharacterBody) -> AttackTraceNotify:
	if foe.action == CombatCharacterBody.ACTION_ATTACK:
		for node in foe.get_children() + foe.weapon.get_children():
			if node is AttackTraceNotify and node.animation == foe.get_current_move().animation:
				return node if foe.get_action_time() < node.end_time else null
	return null
