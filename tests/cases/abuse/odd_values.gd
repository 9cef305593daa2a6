extends RefCounted
## Values that no sensible script would pass, and ordinary ones to go beside them.

const FLOATS = [NAN, INF, 3e38, -1.0, 0.0]
## For sweeps that are cheap enough to try more.
const MORE_FLOATS = [NAN, INF, -INF, 3e38, 1e9, -1.0, 0.0]
const INTEGERS = [-1, 0, 2147483647, 9223372036854775807]


static func classes():
	return Array(ClassDB.get_class_list()).filter(
		func(type): return ClassDB.class_get_api_type(type) == ClassDB.API_EXTENSION
	)


## `info` describes a property or an argument. `objects` are the live objects to choose from.
static func odd(info, objects):
	match info.type:
		TYPE_BOOL:
			return [false, true]
		TYPE_INT:
			return INTEGERS
		TYPE_FLOAT:
			return FLOATS
		TYPE_STRING, TYPE_STRING_NAME, TYPE_NODE_PATH:
			return ["", "none/%s/:\n".repeat(500)].map(type_convert.bind(info.type))
		TYPE_VECTOR2:
			return FLOATS.map(func(x): return Vector2(x, x))
		TYPE_VECTOR3:
			return FLOATS.map(func(x): return Vector3(x, x, x))
		TYPE_COLOR:
			return FLOATS.map(func(x): return Color(x, x, x, x))
		TYPE_TRANSFORM3D:
			return FLOATS.map(
				func(x): return Transform3D(Basis.from_scale(Vector3.ONE * x), Vector3.ONE * x)
			)
		TYPE_OBJECT:
			return [null, freed()] + _of_class(info.class_name, objects)
		TYPE_NIL:
			return [null, freed(), NAN, -1] + objects
		TYPE_ARRAY:
			return [[], [null, null]]
		TYPE_DICTIONARY:
			return [{}, {null: null, "kind": freed(), "version": NAN}]
		TYPE_PACKED_BYTE_ARRAY, TYPE_PACKED_STRING_ARRAY, TYPE_PACKED_FLOAT32_ARRAY:
			return [[], [255, -1, NAN, INF]].map(type_convert.bind(info.type))
	return [type_convert(null, info.type)]


## A value that gets a call past its first checks.
static func ordinary(info, objects):
	match info.type:
		TYPE_BOOL, TYPE_INT, TYPE_FLOAT:
			return type_convert(1, info.type)
		TYPE_STRING_NAME:
			return &"attack_1"
		TYPE_VECTOR3:
			return Vector3.FORWARD
		TYPE_OBJECT:
			return _of_class(info.class_name, objects).pop_front()
	return odd(info, objects)[0]


static func freed():
	var node = Node3D.new()
	node.free()
	return node


static func _of_class(type, objects):
	return objects.filter(func(object): return is_instance_valid(object) and object.is_class(type))
