extends Node3D
## Nobody stays down in the yard.

const REVIVE_DELAY := 3.0


func _ready() -> void:
	for vitals: CombatVitals in [$Player/Vitals, $Partner/Vitals]:
		vitals.died.connect(_revive_later.bind(vitals))


func _revive_later(vitals: CombatVitals) -> void:
	create_tween().tween_callback(vitals.revive).set_delay(REVIVE_DELAY)
