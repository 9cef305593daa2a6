extends "duellist.gd"
## The bot for the air combo: it launches, juggles and slams, throws now and then, and dodges late.

## Launches between two throws.
const ROUND := 2

var _launches := ROUND


func _ready() -> void:
	player.attack_started.connect(_on_attack_started)


func _fight(foes: Array[CombatCharacterBody]) -> void:
	if _is_doing(&"launcher") or _is_doing(&"air_1"):
		if not player.is_on_floor():
			press(JOY_BUTTON_X)
	elif _is_doing(&"air_2"):
		press(JOY_BUTTON_Y)
	elif _is_doing(&"drink"):
		_drink(foes[0])
	elif player.action != player.ACTION_ATTACK and player.is_on_floor() and _lock_nearest(foes):
		_open(foes, _lock.target)


func _open(foes: Array[CombatCharacterBody], target: CombatCharacterBody) -> void:
	var due := _next_blow(foes)
	var toward := target.global_position - player.global_position
	if player.can_counter():
		press(JOY_BUTTON_X)
	elif due < 0.08:
		steer(toward.cross(Vector3.UP))
		press(JOY_BUTTON_B)
	elif due < 0.5:
		return
	elif vitals.health < THIRST and vitals.stamina > 50.0 and distance_to(foes[0]) > 2.5:
		_drink(foes[0])
	elif distance_to(target) > 2.0:
		approach(target.global_position)
	elif player.get_facing().angle_to(toward) > 0.5:
		steer(toward)
	elif target.action != target.ACTION_STAGGER:
		steer(toward if _launches >= ROUND else -toward)
		press(JOY_BUTTON_Y)
	elif target.is_on_floor() and target.get_node("Vitals").get_status_stacks(&"stun") > 0:
		steer(-toward)
		press(JOY_BUTTON_Y)


func _on_attack_started(move: CombatMove) -> void:
	if move.name == &"launcher":
		_launches += 1
	elif move.name == &"throw":
		_launches = 0
