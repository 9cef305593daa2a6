extends Node3D
## Builds a course's targets, swings through them with the kit set up as a user would, and scores.

const Clock = preload("res://harness/clock.gd")
const Course = preload("res://bench/accuracy/course.gd")
const Swing = preload("res://bench/accuracy/swing.gd")
const UsualMethods = preload("res://bench/accuracy/usual_methods.gd")

const TRACE = "Melee Kit"

var with_usual_methods := true
var animates_on_idle := false

var _course: Course
var _bodies: Array[StaticBody3D] = []


func _init(course: Course) -> void:
	_course = course
	for target in course.targets:
		var collider := CollisionShape3D.new()
		collider.shape = SphereShape3D.new()
		collider.shape.radius = target.radius
		var vitals := CombatVitals.new()
		# A dead target would hide a second hit.
		vitals.max_health = 1e9
		var body := StaticBody3D.new()
		body.position = target.centre
		body.add_child(collider)
		body.add_child(vitals)
		add_child(body)
		_bodies.append(body)


## Plays the clip once on a fresh model. Returns the trace's score, then the usual methods'.
func run(rate: int, speed: float) -> Array[Dictionary]:
	Engine.physics_ticks_per_second = rate
	await get_tree().process_frame

	var swing := _course.swing
	var model := swing.instantiate()
	var player := Swing.player_of(model)
	if not animates_on_idle:
		player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
	var limb := _limb_of(model)
	var weapon := _make_weapon()
	limb.add_child(weapon)
	var counts := {}
	weapon.hit_landed.connect(
		func(hit: CombatHit) -> void: counts[hit.target] = counts.get(hit.target, 0) + 1
	)
	var usual: UsualMethods = UsualMethods.new(swing) if with_usual_methods else null
	if usual:
		limb.add_child(usual)
	add_child(model)
	await Clock.ticks(2)

	player.speed_scale = speed
	player.play(swing.clip)
	await _follow(player, usual)

	var scores: Array[Dictionary] = [_score(TRACE, counts)]
	if usual:
		for method: String in usual.hits:
			scores.append(_score(method, usual.hits[method]))
	model.free()
	return scores


## The usual methods run as keys on a method track would have them: from the first tick at or
## after the window's start to the first at or after its end.
func _follow(player: AnimationPlayer, usual: UsualMethods) -> void:
	var closed := false
	var spare_ticks := 2
	while spare_ticks > 0:
		await Clock.ticks(1)
		var time := player.current_animation_position if player.is_playing() else INF
		if usual:
			usual.step(time > 0.0 and time >= _course.start_time and not closed)
		closed = time >= _course.end_time
		if not player.is_playing():
			spare_ticks -= 1


func _limb_of(model: Node3D) -> Node3D:
	var skeleton := Swing.skeleton_of(model)
	if skeleton == null:
		return model.find_child(_course.swing.limb)
	var attachment := BoneAttachment3D.new()
	attachment.bone_name = _course.swing.limb
	skeleton.add_child(attachment)
	return attachment


func _make_weapon() -> MeleeWeapon:
	var weapon := MeleeWeapon.new()
	weapon.blade_radius = Swing.BLADE_RADIUS
	weapon.blade_base = _add_socket(weapon, _course.swing.base)
	weapon.blade_tip = _add_socket(weapon, _course.swing.tip)
	var window := AttackTraceNotify.new()
	window.animation = _course.swing.clip
	window.start_time = _course.start_time
	window.end_time = _course.end_time
	window.damage = 0.01
	weapon.add_child(window)
	return weapon


func _add_socket(weapon: Node3D, place: Vector3) -> Marker3D:
	var socket := Marker3D.new()
	socket.position = place
	weapon.add_child(socket)
	return socket


func _score(method: String, counts: Dictionary) -> Dictionary:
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
