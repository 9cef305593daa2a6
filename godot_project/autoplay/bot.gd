extends Node
## Plays the level above it. It reads the scene, but acts only through gamepad events.

const Gamepad := preload("gamepad.gd")
## Metres from which it attacks.
const REACH := 2.4
## It drinks below this much health.
const THIRST := 55.0

var pad := Gamepad.new()

var _rest := 0.0

@onready var player: CombatCharacterBody = $"../Player"
@onready var vitals: CombatVitals = $"../Player/Vitals"
@onready var _encounters := get_parent().find_children("*", "CombatEncounter", false)


func _physics_process(delta: float) -> void:
	_rest -= delta
	var foes: Array[CombatCharacterBody] = []
	for encounter: CombatEncounter in _encounters:
		if encounter.is_running():
			foes.append_array(encounter.get_enemies())
	foes.sort_custom(func(a: Node3D, b: Node3D) -> bool: return distance_to(a) < distance_to(b))
	pad.tilt(Vector2.ZERO)
	if foes:
		_fight(foes)
	else:
		pad.hold(JOY_BUTTON_LEFT_SHOULDER, false)


func distance_to(other: Node3D) -> float:
	return player.global_position.distance_to(other.global_position)


## Taps no faster than a thumb does.
func press(button: JoyButton) -> void:
	if _rest <= 0.0:
		_rest = 0.15
		pad.tap(button)


func steer(direction: Vector3) -> void:
	var local := direction.rotated(Vector3.UP, -get_viewport().get_camera_3d().global_rotation.y)
	pad.tilt(Vector2(local.x, local.z).normalized())


func approach(place: Vector3) -> void:
	var from := player.global_position
	var map := player.get_world_3d().navigation_map
	for corner in NavigationServer3D.map_get_path(map, from, place, true):
		if (corner - from).slide(Vector3.UP).length() > 0.3:
			steer(corner - from)
			return


func is_thirsty() -> bool:
	return vitals.health < THIRST and player.get_node("Flask").potions > 0


## `foes` has the nearest first.
func _fight(foes: Array[CombatCharacterBody]) -> void:
	var near := foes.filter(func(foe: Node3D) -> bool: return distance_to(foe) < REACH + 0.6)
	if is_thirsty():
		press(JOY_BUTTON_DPAD_UP)
	elif near.size() >= 4 and vitals.stamina >= 60.0:
		press(JOY_BUTTON_Y)
	elif near:
		steer(foes[0].global_position - player.global_position)
		press(JOY_BUTTON_X)
