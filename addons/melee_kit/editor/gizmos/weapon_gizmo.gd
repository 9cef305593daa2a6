@tool
## A weapon's blade and its shape, in the previewed pose if there is one.

const Handle := preload("handle.gd")
const Preview := preload("../timeline/preview.gd")
const ShapeGizmo := preload("shape_gizmo.gd")
const Sketch := preload("sketch.gd")

const COLOR := Color(0.1, 0.55, 1.0)


static func draw(sketch: Sketch, weapon: MeleeWeapon, preview: Preview) -> void:
	draw_blade(sketch, weapon, preview)
	draw_shape(sketch, weapon, preview)
	if not _has_blade(weapon):
		return
	var base := _base_of(weapon, preview)
	var tip := preview.transform_of(weapon.blade_tip).origin
	var frame := _blade_frame(weapon, base, tip, preview)
	sketch.length_handle(weapon, "blade_radius", frame.origin, frame.basis.x)
	for end: Node3D in [weapon.blade_base, weapon.blade_tip]:
		if end != null and end != weapon and end.is_inside_tree():
			_add_end_handle(sketch, end, frame.basis.y, preview)


static func draw_blade(sketch: Sketch, weapon: MeleeWeapon, preview: Preview) -> void:
	if not _has_blade(weapon):
		return
	var base := _base_of(weapon, preview)
	var tip := preview.transform_of(weapon.blade_tip).origin
	var axes := _blade_frame(weapon, base, tip, preview).basis
	var radius := weapon.blade_radius
	sketch.color = COLOR
	for side: Vector3 in [axes.x, axes.z, -axes.x, -axes.z]:
		sketch.line(base + side * radius, tip + side * radius)
	for end: Vector3 in [base, tip]:
		var inward := -axes.y if end == tip else axes.y
		sketch.sector(Transform3D(axes, end), radius)
		for side: Vector3 in [axes.x, axes.z]:
			sketch.sector(Transform3D(side, inward.cross(side), inward, end), radius, PI)


static func draw_shape(sketch: Sketch, weapon: MeleeWeapon, preview: Preview) -> void:
	sketch.color = COLOR
	ShapeGizmo.draw(sketch, weapon, preview.transform_of(weapon).orthonormalized(), 1.0)


static func _has_blade(weapon: MeleeWeapon) -> bool:
	return weapon.blade_tip != null and weapon.blade_tip.is_inside_tree()


static func _base_of(weapon: MeleeWeapon, preview: Preview) -> Vector3:
	var has_base := weapon.blade_base != null and weapon.blade_base.is_inside_tree()
	return preview.transform_of(weapon.blade_base if has_base else weapon).origin


## At the blade's middle, with Y along it.
static func _blade_frame(
	weapon: MeleeWeapon, base: Vector3, tip: Vector3, preview: Preview
) -> Transform3D:
	var axes := preview.transform_of(weapon).basis.orthonormalized()
	if base.distance_to(tip) > Sketch.MILLIMETRE and axes.y.is_normalized():
		axes = Basis(Quaternion(axes.y, base.direction_to(tip))) * axes
	return Transform3D(axes, (base + tip) / 2.0)


## Slides a marker along the blade.
static func _add_end_handle(sketch: Sketch, end: Node3D, axis: Vector3, preview: Preview) -> void:
	var start := preview.transform_of(end).origin
	var parent := end.get_parent_node_3d()
	var space := Basis() if parent == null else preview.transform_of(parent).basis
	if space.determinant() == 0.0:
		return
	var position := end.position
	var solve := func(origin: Vector3, direction: Vector3) -> Variant:
		var shift := snappedf(Handle.along(start, axis, origin, direction), Sketch.MILLIMETRE)
		if not is_finite(shift):
			return null
		return position + space.inverse() * axis * shift
	sketch.handle(start, end, &"position", solve)
