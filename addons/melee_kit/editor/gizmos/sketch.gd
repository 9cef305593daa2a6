@tool
extends RefCounted
## The lines, faces and handles of one gizmo, in world space.

const EditedScene := preload("../edited_scene.gd")
const Handle := preload("handle.gd")

const ARC_STEP := TAU / 64.0
const MILLIMETRE := 0.001

## What is drawn next has this colour.
var color := Color.WHITE
var lines := PackedVector3Array()
var line_colors := PackedColorArray()
var faces := PackedVector3Array()
var face_colors := PackedColorArray()
var handles: Array[Handle] = []


## The direction at an angle from a frame's -Z, round its Y.
static func bearing(frame: Transform3D, angle: float) -> Vector3:
	return frame.basis * Vector3.FORWARD.rotated(Vector3.UP, angle)


func line(from: Vector3, to: Vector3) -> void:
	if from.is_finite() and to.is_finite():
		lines.append_array([from, to])
		line_colors.append_array([color, color])


func triangle(a: Vector3, b: Vector3, c: Vector3, opacity: float) -> void:
	if a.is_finite() and b.is_finite() and c.is_finite():
		var tint := Color(color, opacity)
		faces.append_array([a, b, c])
		face_colors.append_array([tint, tint, tint])


## A slice of a disc in a frame's XZ plane, centred on its -Z.
func sector(frame: Transform3D, radius: float, angle := TAU, opacity := 0.0) -> void:
	if not is_finite(angle):
		return
	angle = clampf(angle, 0.0, TAU)
	var steps := maxi(ceili(angle / ARC_STEP), 1)
	var first := frame.origin + bearing(frame, -angle / 2.0) * radius
	var last := first
	for step: int in steps:
		var next := frame.origin + bearing(frame, angle * ((step + 1.0) / steps - 0.5)) * radius
		line(last, next)
		if opacity > 0.0:
			triangle(frame.origin, last, next, opacity)
		last = next
	if angle < TAU:
		line(frame.origin, first)
		line(frame.origin, last)


func handle(at: Vector3, target: Object, property: StringName, solve: Callable) -> void:
	if at.is_finite() and EditedScene.can_edit(target):
		handles.append(Handle.new(at, target, property, solve))


## A handle at [param start] + [param axis] * the property, which may be a part such as "size:x".
func length_handle(
	target: Object, path: String, start: Vector3, axis: Vector3, least := 0.0
) -> void:
	var property := StringName(path.get_slice(":", 0))
	var whole: Variant = target.get(property)
	var solve := func(origin: Vector3, direction: Vector3) -> Variant:
		var length := Handle.along(start, axis, origin, direction)
		if not is_finite(length):
			return null
		var value: Variant = maxf(snappedf(length, MILLIMETRE), least)
		if whole is Vector3:
			var vector: Vector3 = whole
			vector[path.get_slice(":", 1)] = value
			value = vector
		return value
	handle(start + axis * float(target.get_indexed(path)), target, property, solve)


## A handle on the edge of a sector, for a property that is its full angle in degrees.
func angle_handle(target: Object, property: StringName, frame: Transform3D, radius: float) -> void:
	var solve := func(origin: Vector3, direction: Vector3) -> Variant:
		var point: Variant = Plane(frame.basis.y, frame.origin).intersects_ray(origin, direction)
		if point == null:
			return null
		return roundf(rad_to_deg(bearing(frame, 0.0).angle_to(point - frame.origin)) * 2.0)
	var edge := bearing(frame, deg_to_rad(target.get(property)) / 2.0)
	handle(frame.origin + edge * radius, target, property, solve)
