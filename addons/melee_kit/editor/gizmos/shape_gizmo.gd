@tool
## The [code]shape[/code] of a weapon or a volume, placed by its [code]shape_transform[/code].

const Sketch := preload("sketch.gd")


## [param carrier] is what the shape rides on, and [param growth] multiplies its size.
static func draw(sketch: Sketch, holder: Node, carrier: Transform3D, growth: float) -> void:
	var shape: Shape3D = holder.get(&"shape")
	if shape == null:
		return
	var placement: Transform3D = holder.get(&"shape_transform")
	var frame := (carrier * placement).scaled_local(Vector3.ONE * growth)
	var outline := shape.get_debug_mesh()
	if outline.get_surface_count() > 0:
		var points: PackedVector3Array = outline.surface_get_arrays(0)[Mesh.ARRAY_VERTEX]
		for index: int in range(0, points.size() - 1, 2):
			sketch.line(frame * points[index], frame * points[index + 1])

	var sizes := _sizes_of(shape)
	for path: String in sizes:
		var axis: Vector3 = frame.basis * sizes[path]
		sketch.length_handle(shape, path, frame.origin, axis, Sketch.MILLIMETRE)

	var move := func(origin: Vector3, direction: Vector3) -> Variant:
		var point := origin + (frame.origin - origin).project(direction)
		var place := (carrier.inverse() * point).snappedf(Sketch.MILLIMETRE)
		return Transform3D(placement.basis, place)
	sketch.handle(frame.origin, holder, &"shape_transform", move)


## Where each size's handle lies, for a size of 1.
static func _sizes_of(shape: Shape3D) -> Dictionary:
	if shape is BoxShape3D:
		return {
			"size:x": Vector3.RIGHT / 2, "size:y": Vector3.UP / 2, "size:z": Vector3.FORWARD / 2
		}
	if shape is CapsuleShape3D or shape is CylinderShape3D:
		return {"radius": Vector3.RIGHT, "height": Vector3.UP / 2}
	if shape is SphereShape3D:
		return {"radius": Vector3.RIGHT}
	return {}
