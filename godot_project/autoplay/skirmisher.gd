extends "duellist.gd"
## The bot for the shield line: it stabs the sentry, fights the archers from afar, and closes in.

## Metres from the nearest archer at which it stands while the shields have not noticed it.
const STAND_OFF := 11.5

## Seconds until each arrow that is on its way arrives.
var _arrows: Array[float] = []
var _has_parried := false

@onready var _sentry: CombatCharacterBody = $"../Line/Sentry"


func _ready() -> void:
	player.get_node("Guard").parried.connect(func(_hit: CombatHit) -> void: _has_parried = true)
	for cue: CombatCue in $"../Line".find_children("*", "CombatCue"):
		cue.reached.connect(_on_shot.bind(cue))


func _physics_process(delta: float) -> void:
	_arrows.assign(_arrows.map(func(due: float) -> float: return due - delta))
	_arrows = _arrows.filter(func(due: float) -> bool: return due > -0.1)
	super(delta)


func _fight(foes: Array[CombatCharacterBody]) -> void:
	var due: float = (_arrows + [_next_blow(foes)]).min()
	var archers := foes.filter(_is_archer)
	pad.hold(JOY_BUTTON_LEFT_SHOULDER, due < PARRY_LEAD)
	if not _lock_nearest(foes) or due < 0.45:
		return
	var target := _lock.target as CombatCharacterBody
	if _is_doing(&"drink") or vitals.health < THIRST and vitals.stamina > 50.0:
		_drink(foes[0])
	elif archers and not _has_parried and _sentry not in foes:
		if distance_to(archers[0]) > STAND_OFF:
			approach(archers[0].global_position)
	elif target != _sentry and absf(distance_to(target) - 7.0) < 3.0 and vitals.stamina > 60.0:
		press(JOY_BUTTON_DPAD_RIGHT)
	elif distance_to(target) > 2.1:
		approach(target.global_position)
	elif vitals.stamina > 20.0:
		press(JOY_BUTTON_X)


func _is_archer(foe: CombatCharacterBody) -> bool:
	return foe.weapon.name == &"Bow"


func _on_shot(cue: CombatCue) -> void:
	var gap := (cue.global_position - player.global_position).slide(Vector3.UP).length() - 0.4
	_arrows.append(gap / cue.projectile.speed)
