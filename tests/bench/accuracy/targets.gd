extends Node3D
## The spheres of a course, which may drift together, and the score of the hits on them.

const Course = preload("res://bench/accuracy/course.gd")

const TRACE = "Melee Kit"

var velocity := Vector3.ZERO

var _course: Course
var _bodies: Array[StaticBody3D] = []


func _init(course: Course, layer := 1) -> void:
	_course = course
	for target in course.targets:
		var collider := CollisionShape3D.new()
		collider.shape = SphereShape3D.new()
		collider.shape.radius = target.radius
		var vitals := CombatVitals.new()
		# A dead target would hide a second hit.
		vitals.max_health = 1e9
		var body := StaticBody3D.new()
		body.collision_layer = layer
		body.position = target.centre
		body.add_child(collider)
		body.add_child(vitals)
		add_child(body)
		_bodies.append(body)


func _physics_process(delta: float) -> void:
	if velocity != Vector3.ZERO:
		position += velocity * delta


## The weapon's hits on each target from now on.
static func count_hits(weapon: MeleeWeapon) -> Dictionary:
	var counts := {}
	weapon.hit_landed.connect(
		func(hit: CombatHit) -> void: counts[hit.target] = counts.get(hit.target, 0) + 1
	)
	return counts


func score_of(method: String, counts: Dictionary) -> Dictionary:
	var score := {missed_pierced = 0, missed_grazed = 0, false_hits = 0, doubled = 0}
	var faults := []
	for i in _bodies.size():
		var target := _course.targets[i]
		var count: int = counts.get(_bodies[i], 0)
		var wanted := 0 if target.kind == Course.Kind.CLEARED else 1
		if count == wanted:
			continue
		if count > 1:
			score.doubled += 1
		if wanted == 0:
			score.false_hits += 1
		elif count == 0:
			score["missed_pierced" if target.kind == Course.Kind.PIERCED else "missed_grazed"] += 1
		if method == TRACE:
			faults.append("%d hits, not %d, on the %s" % [count, wanted, target.describe()])
	return score.merged({method = method, faults = faults})
