extends Area3D
## The usual hitbox, counted beside the trace. It has the blade's capsule, is tested in every tick
## of the same windows, and counts a living target once a swing. It deals no damage.

signal counted(traced: int, overlapped: int)

@export var fighter: CombatCharacterBody

var traced := 0
var overlapped := 0

var _capsule := CapsuleShape3D.new()
var _struck: Array[Node] = []
var _touched: Array[Node] = []
var _is_due := false


func _ready() -> void:
	shape_owner_add_shape(create_shape_owner(self), _capsule)
	CombatWorld.of(self).hit_resolved.connect(_on_hit_resolved)
	for weapon in fighter.get_weapons():
		weapon.window_began.connect(_on_swing_began)


func _physics_process(_delta: float) -> void:
	# An area reports the overlaps of the tick before, so the last is read after the window closes.
	if not _is_due:
		return
	_is_due = false
	for body in get_overlapping_bodies():
		var vitals := body.get_node_or_null("Vitals") as CombatVitals
		if vitals and body != fighter and body not in _touched:
			if body in _struck or not vitals.is_dead():
				_touched.append(body)
				overlapped += 1
				counted.emit(traced, overlapped)


func reset() -> void:
	traced = 0
	overlapped = 0
	counted.emit(traced, overlapped)


func _on_swing_began(window: AttackTraceNotify) -> void:
	_struck.clear()
	_touched.clear()
	if not window.ticked.is_connected(_follow_blade):
		window.ticked.connect(_follow_blade)


func _follow_blade() -> void:
	var weapon := fighter.weapon
	if not weapon or not weapon.blade_tip:
		return
	var base := (weapon.blade_base if weapon.blade_base else weapon).global_position
	var tip := weapon.blade_tip.global_position
	var turn := Quaternion(Vector3.UP, base.direction_to(tip))
	global_transform = Transform3D(Basis(turn), base.lerp(tip, 0.5))
	collision_mask = weapon.target_mask
	_capsule.radius = weapon.blade_radius
	_capsule.height = base.distance_to(tip) + 2.0 * weapon.blade_radius
	_is_due = true


func _on_hit_resolved(hit: CombatHit) -> void:
	var is_alive := hit.outcome != CombatHit.OUTCOME_ALREADY_DEAD
	if hit.attacker == fighter and is_alive and hit.target and hit.target.has_node("Vitals"):
		if hit.target not in _struck:
			_struck.append(hit.target)
			traced += 1
			counted.emit(traced, overlapped)
