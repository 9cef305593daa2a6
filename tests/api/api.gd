## Reads the addon's public API from ClassDB. A method whose name starts with "_" is not part of it.

const INTERNAL_CLASSES = ["CombatCounters", "CombatEditorPlugin", "CombatInputListener"]
const HEADINGS = PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP | PROPERTY_USAGE_CATEGORY


static func classes():
	var found = []
	for type in ClassDB.get_class_list():
		var api = ClassDB.class_get_api_type(type)
		if api in [ClassDB.API_EXTENSION, ClassDB.API_EDITOR_EXTENSION]:
			if type not in INTERNAL_CLASSES:
				found.append(type)
	found.sort()
	return found


## ClassDB's entries, each with its `group`, `getter`, `setter` and, where it has one, `default`.
static func properties(type):
	var defaults = _defaults(type)
	var found = []
	var group = ""
	for property in ClassDB.class_get_property_list(type, true):
		if property.usage & HEADINGS:
			group = property.name
			continue
		property.group = group if property.usage & PROPERTY_USAGE_EDITOR else "For scripts"
		property.getter = ClassDB.class_get_property_getter(type, property.name)
		property.setter = ClassDB.class_get_property_setter(type, property.name)
		if property.setter and property.name in defaults:
			property.default = defaults[property.name]
		found.append(property)
	return found


## The inherited properties that start with another value than in the base class.
static func overrides(type):
	var own = _defaults(type)
	var base = _defaults(ClassDB.get_parent_class(type))
	var found = {}
	for property in base:
		if property in own and own[property] != base[property]:
			found[property] = own[property]
	return found


## Without the accessors of properties.
static func methods(type):
	var accessors = []
	for property in properties(type):
		accessors.append_array([str(property.getter), str(property.setter)])
	var is_public = func(method): return method.name not in accessors and method.name[0] != "_"
	return _by_name(ClassDB.class_get_method_list(type, true).filter(is_public))


static func signals(type):
	return _by_name(ClassDB.class_get_signal_list(type, true))


## Each with a `name`, a `value` and its enum's name as `group`.
static func constants(type):
	var found = []
	for name in ClassDB.class_get_integer_constant_list(type, true):
		var value = ClassDB.class_get_integer_constant(type, name)
		var group = ClassDB.class_get_integer_constant_enum(type, name, true)
		found.append({name = name, value = value, group = group})
	var rank = func(constant): return "%s %9d" % [constant.name.get_slice("_", 0), constant.value]
	found.sort_custom(func(a, b): return rank.call(a) < rank.call(b))
	return found


## As GDScript would declare it. `count` leaves out the arguments after that many.
static func signature(callable, count = INF):
	var arguments = PackedStringArray()
	var required = callable.args.size() - callable.default_args.size()
	for index in min(callable.args.size(), count):
		var text = "%s: %s" % [callable.args[index].name, type_of(callable.args[index])]
		if index >= required:
			text += " = " + literal(callable.default_args[index - required])
		arguments.append(text)
	return "%s(%s)" % [callable.name, ", ".join(arguments)]


static func method_signature(method, count = INF):
	var prefix = "static func " if method.flags & METHOD_FLAG_STATIC else "func "
	var is_void = method.return.type == TYPE_NIL
	return (
		prefix + signature(method, count) + " -> " + ("void" if is_void else type_of(method.return))
	)


static func type_of(info):
	if info.type == TYPE_OBJECT:
		return str(info.class_name) if info.class_name else info.hint_string
	if info.type == TYPE_ARRAY and info.hint_string:
		return "Array[%s]" % element_of(info)
	return "Variant" if info.type == TYPE_NIL else type_string(info.type)


## The enum of a property, such as "CombatMove.Kind", or an empty string.
static func enum_of(info):
	return str(info.class_name) if info.usage & PROPERTY_USAGE_CLASS_IS_ENUM else ""


static func element_of(array_info):
	return array_info.hint_string.split(":")[-1]


static func is_radians(property):
	return "radians_as_degrees" in property.hint_string


## The unit of the stored value, or an empty string.
static func unit_of(property):
	var unit = ""
	for part in property.hint_string.split(","):
		if part.begins_with("suffix:"):
			unit = part.trim_prefix("suffix:")
	if is_radians(property):
		return "rad/s" if unit.ends_with("/s") else "rad"
	return "°" if unit.is_empty() and "degrees" in property.hint_string else unit


static func literal(value):
	if value is float:
		return String.num(value, 5)
	if value is Array or typeof(value) > TYPE_ARRAY:
		return str(Array(value))
	if value is Transform3D and value == Transform3D.IDENTITY:
		return "Transform3D.IDENTITY"
	return var_to_str(value)


static func _defaults(type):
	var found = {}
	if not ClassDB.can_instantiate(type):
		return found
	var object = ClassDB.instantiate(type)
	var is_saved = func(property): return property.usage & PROPERTY_USAGE_STORAGE
	var listed = ClassDB.class_get_property_list(type).filter(is_saved)
	if ClassDB.class_get_api_type(type) == ClassDB.API_EXTENSION:
		listed += ClassDB.class_get_property_list(type, true)
	for property in listed:
		found[property.name] = object.get(property.name)
	if object is not RefCounted:
		object.free()
	return found


static func _by_name(members):
	members.sort_custom(func(a, b): return a.name < b.name)
	return members
