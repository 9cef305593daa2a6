extends AttackTraceNotify
## Grows a low, full-circle cone while the window is open, and a ring of fire with it.

## Metres behind the fire at which it is safe to land.
const DEPTH := 1.2

@export var ring: Node3D
@export var sound: AudioStreamPlayer
@export var radius := 8.0

@onready var _body: CombatCharacterBody = get_parent()


func _ready() -> void:
	began.connect(ring.show)
	began.connect(sound.play)
	ticked.connect(_grow)
	ended.connect(_reset)
	CombatWorld.of(self).hit_proposed.connect(_spare_those_inside)


func _grow() -> void:
	cone_distance = remap(_body.get_action_time(), start_time, end_time, 1.0, radius)
	ring.scale = Vector3(cone_distance, 1.0, cone_distance)


func _reset() -> void:
	cone_distance = 1.0
	ring.scale = Vector3.ONE
	ring.hide()


func _spare_those_inside(hit: CombatHit) -> void:
	if hit.window == self:
		var target: Node3D = hit.target
		if target.global_position.distance_to(_body.global_position) < cone_distance - DEPTH:
			hit.veto()
