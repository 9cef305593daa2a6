@tool
## What a hit window covers: the ribbon that its blade sweeps, its volume or its cone.

const EditedScene := preload("../edited_scene.gd")
const Facing := preload("facing.gd")
const Preview := preload("../timeline/preview.gd")
const ShapeGizmo := preload("shape_gizmo.gd")
const Sketch := preload("sketch.gd")
const WeaponGizmo := preload("weapon_gizmo.gd")

const COLOR := Color(1.0, 0.45, 0.3)
const START_COLOR := Color(1.0, 0.9, 0.3)
const OPACITY := 0.3
const RIBBON_SAMPLES := 49
const SAMPLES_PER_RIB := 6


static func draw(sketch: Sketch, window: AttackTraceNotify, preview: Preview) -> void:
	var weapons: Array[MeleeWeapon] = CombatAuthoring.find_weapons(window)
	if window.mode in [AttackTraceNotify.MODE_BLADE, AttackTraceNotify.MODE_WEAPON_SHAPE]:
		for weapon: MeleeWeapon in weapons.filter(EditedScene.contains):
			_draw_ribbon(sketch, window, weapon)
			if window.mode == AttackTraceNotify.MODE_BLADE:
				WeaponGizmo.draw_blade(sketch, weapon, preview)
			else:
				WeaponGizmo.draw_shape(sketch, weapon, preview)
		return

	var carrier := EditedScene.spatial_of(window)
	var front := MeleeWeapon.FRONT_AUTO
	if not weapons.is_empty() and EditedScene.contains(weapons[0]):
		carrier = EditedScene.fighter_of(weapons[0])
		front = weapons[0].wielder_front
	if carrier == null:
		return
	sketch.color = COLOR
	if window.mode == AttackTraceNotify.MODE_VOLUME:
		ShapeGizmo.draw(sketch, window, Facing.frame_of(carrier, front), window.shape_scale)
	else:
		_draw_cone(sketch, window, Facing.frame_of(carrier, front))


static func _draw_ribbon(sketch: Sketch, window: AttackTraceNotify, weapon: MeleeWeapon) -> void:
	if window.animation not in CombatAuthoring._get_clip_names(weapon):
		return
	var samples: PackedVector3Array = CombatAuthoring._sample_blade(
		weapon, window.animation, window.start_time, window.end_time, RIBBON_SAMPLES
	)
	var points := EditedScene.fighter_of(weapon).global_transform * samples
	for at: int in range(0, points.size(), 2):
		sketch.color = START_COLOR.lerp(COLOR, float(at) / points.size())
		if at % (SAMPLES_PER_RIB * 2) == 0:
			sketch.line(points[at], points[at + 1])
		if at > 0:
			sketch.line(points[at - 2], points[at])
			sketch.line(points[at - 1], points[at + 1])
			sketch.triangle(points[at - 2], points[at - 1], points[at + 1], OPACITY)
			sketch.triangle(points[at - 2], points[at + 1], points[at], OPACITY)


static func _draw_cone(sketch: Sketch, window: AttackTraceNotify, feet: Transform3D) -> void:
	var up := feet.basis.y
	var middle := feet.translated(up * window.cone_elevation)
	var half := up * window.cone_height / 2.0
	var angle := deg_to_rad(window.cone_angle_degrees)
	var reach := window.cone_distance
	sketch.sector(middle, reach, angle, OPACITY)
	sketch.sector(middle.translated(half), reach, angle)
	sketch.sector(middle.translated(-half), reach, angle)
	sketch.line(middle.origin - half, middle.origin + half)
	for side: float in [-0.5, 0.0, 0.5]:
		var rim := middle.origin + Sketch.bearing(middle, angle * side) * reach
		sketch.line(rim - half, rim + half)
	var ahead := Sketch.bearing(middle, 0.0)
	sketch.length_handle(window, "cone_distance", middle.origin, ahead)
	sketch.length_handle(window, "cone_height", middle.origin + ahead * reach, up / 2.0)
	sketch.length_handle(window, "cone_elevation", feet.origin, up, -INF)
	sketch.angle_handle(window, &"cone_angle_degrees", middle, reach)
