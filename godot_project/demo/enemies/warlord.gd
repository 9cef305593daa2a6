extends CombatCharacterBody
## The boss's grab, and his rage. His moveset says which moves each phase has.

signal enraged

const RAGE_SPEED := 1.15
## The moves that no guard stops.
const PERILOUS: Array[StringName] = [&"grab", &"slam"]

@onready var _rage: OmniLight3D = $Rage
@onready var _warning: Label3D = $Warning
@onready var _roar: AudioStreamPlayer = $Roar


func roar() -> void:
	perform(&"roar", false, true)
	create_tween().tween_callback(_roar.play).set_delay(0.6)


func _on_attack_started(attack: CombatMove) -> void:
	_warning.visible = attack.name in PERILOUS


func _on_hit_landed(hit: CombatHit) -> void:
	var victim := hit.target as CombatCharacterBody
	if victim and hit.window == $Grab and hit.outcome == CombatHit.OUTCOME_HIT:
		perform(&"grab_throw", false)
		victim.perform_at($Hold, &"grabbed")


func _on_health_changed(health: float, max_health: float) -> void:
	if health <= 0.0:
		_rage.hide()
	elif health <= max_health / 2.0 and not _rage.visible:
		_rage.show()
		attack_speed_scale = RAGE_SPEED
		roar()
		enraged.emit()
