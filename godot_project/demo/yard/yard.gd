extends Node3D
## What the yard adds to its fighters: a potion, a view of the traces, and getting up again.

const POTION_HEALTH := 50.0
const REVIVE_DELAY := 3.0

@onready var _player: CombatCharacterBody = $Player
@onready var _vitals: CombatVitals = $Player/Vitals


func _ready() -> void:
	for vitals: CombatVitals in [_vitals, $Partner/Vitals]:
		vitals.died.connect(_revive_later.bind(vitals))


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"drink"):
		if _player.action == CombatCharacterBody.ACTION_FREE and _player.is_on_floor():
			_player.perform(&"drink")
	elif event.is_action_pressed(&"toggle_debug_draw"):
		for weapon in _player.get_weapons():
			weapon.debug_draw = not weapon.debug_draw


func _on_performance_finished(animation: StringName, completed: bool) -> void:
	if animation == &"drink" and completed:
		_vitals.heal(POTION_HEALTH)


func _revive_later(vitals: CombatVitals) -> void:
	create_tween().tween_callback(vitals.revive).set_delay(REVIVE_DELAY)
