extends StaticBody3D
## A target that rocks when struck, falls when its health is gone and stands up again.

const DAMAGE_NUMBER: PackedScene = preload("damage_number.tscn")
const STIFFNESS := 130.0
const DAMPING := 8.0
## Radians a second of rocking for each point of damage.
const KICK := 0.16
const FALLEN_ANGLE := 1.35

## Seconds that the dummy lies on the ground.
@export var revive_delay := 2.5

# Level vectors toward where the figure leans, whose length is the angle.
var _lean := Vector3.ZERO
var _lean_speed := Vector3.ZERO
var _push := Vector3.FORWARD

@onready var _vitals: CombatVitals = $Vitals
@onready var _figure: Node3D = $Model/Figure
@onready var _straw: CPUParticles3D = $Straw


func _physics_process(delta: float) -> void:
	if _vitals.is_dead():
		_lean_speed = Vector3.ZERO
		_lean = _lean.move_toward(_push * FALLEN_ANGLE, (2.0 + 4.0 * _lean.length()) * delta)
	else:
		# An implicit step keeps the spring stable at any tick rate.
		_lean_speed -= _lean * STIFFNESS * delta
		_lean_speed /= 1.0 + (DAMPING + STIFFNESS * delta) * delta
		_lean += _lean_speed * delta
	var axis := Vector3.UP.cross(_lean).normalized()
	_figure.basis = Basis(axis, _lean.length()) if axis.is_normalized() else Basis.IDENTITY


func _on_hit_taken(hit: CombatHit) -> void:
	var push := (hit.direction * 0.6 - hit.normal) * global_basis
	_push = push.slide(Vector3.UP).normalized()
	_lean_speed += _push * minf(hit.damage, 50.0) * KICK
	_straw.global_position = hit.position
	_straw.restart()
	var number: Label3D = DAMAGE_NUMBER.instantiate()
	number.text = str(roundi(hit.damage))
	add_child(number)


func _on_died() -> void:
	create_tween().tween_callback(_vitals.revive).set_delay(revive_delay)
