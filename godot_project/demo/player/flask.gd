extends Node
## Potions for the fighter above it, who can be hurt while he drinks, but not interrupted.

signal changed(potions: int)

@export var potions := 3:
	set(value):
		potions = value
		changed.emit(potions)
@export var healing := 60.0

@onready var _body: CombatCharacterBody = get_parent()
@onready var _vitals: CombatVitals = $"../Vitals"


func _ready() -> void:
	_body.performance_finished.connect(_on_performance_finished)


func _unhandled_input(event: InputEvent) -> void:
	var is_able := _body.action in [_body.ACTION_FREE, _body.ACTION_RECOVERY, _body.ACTION_GUARD]
	if event.is_action_pressed(&"drink") and is_able and _body.is_on_floor():
		if potions > 0 and _vitals.health < _vitals.max_health:
			_body.perform(&"drink", false, false, 1.5)


func _on_performance_finished(animation: StringName, completed: bool) -> void:
	if animation == &"drink" and completed:
		potions -= 1
		_vitals.heal(healing)
