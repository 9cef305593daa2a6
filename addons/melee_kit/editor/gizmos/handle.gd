@tool
extends RefCounted
## A point in the viewport that sets one property when it is dragged.

## In world space.
var position: Vector3
var target: Object
var property: StringName
## Takes the mouse ray's origin and direction. Returns the property's value, or null to keep it.
var solve: Callable


func _init(at: Vector3, object: Object, property_name: StringName, solver: Callable) -> void:
	position = at
	target = object
	property = property_name
	solve = solver


## How many lengths of [param axis] from [param start] a ray passes nearest.
## NAN if the two are parallel.
static func along(start: Vector3, axis: Vector3, origin: Vector3, direction: Vector3) -> float:
	var across := axis.slide(direction)
	if across.length_squared() <= axis.length_squared() * 1e-4:
		return NAN
	return (origin - start).dot(across) / across.length_squared()
