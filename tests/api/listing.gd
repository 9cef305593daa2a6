## The public API as lines of text, each of which is a promise to projects that use the addon.

const Api = preload("api.gd")

const FILE = "res://api/listing.txt"
const SCENES = "res://addons/melee_kit/scenes"


static func recorded():
	return Array(FileAccess.get_file_as_string(FILE).replace("\r", "").split("\n", false))


## Maps each line of today's API to the older forms that it still honours: those of a method from
## before it gained optional arguments.
static func current():
	var lines = {}
	for type in Api.classes():
		var kind = "class" if ClassDB.can_instantiate(type) else "abstract class"
		lines["%s: %s extends %s" % [type, kind, ClassDB.get_parent_class(type)]] = []
		for line in _data(type):
			lines["%s: %s" % [type, line]] = []
		for method in Api.methods(type):
			var form = func(count): return "%s: %s" % [type, Api.method_signature(method, count)]
			var all = method.args.size()
			lines[form.call(all)] = range(all - method.default_args.size(), all).map(form)
	for line in _ready_scenes():
		lines[line] = []
	return lines


## The lines of `promised` that `offered`, a result of current(), no longer honours.
static func broken(promised, offered):
	var honoured = offered.duplicate()
	for older in offered.values():
		for line in older:
			honoured[line] = []
	return promised.filter(func(line): return line not in honoured)


static func blame(line):
	return "`%s` was removed or changed. Put it back, or see docs/reference/compatibility.md" % line


static func _data(type):
	var lines = []
	for property in Api.properties(type):
		var line = "var %s: %s" % [property.name, Api.type_of(property)]
		if "default" in property:
			line += " = " + Api.literal(property.default)
		var facts = [Api.unit_of(property), property.getter, property.setter]
		facts.append("saved" if property.usage & PROPERTY_USAGE_STORAGE else "")
		lines.append("%s (%s)" % [line, ", ".join(facts.filter(func(fact): return fact != ""))])
	var overrides = Api.overrides(type)
	for property in overrides:
		lines.append("inherited %s = %s" % [property, Api.literal(overrides[property])])
	for entry in Api.signals(type):
		lines.append("signal " + Api.signature(entry))
	for constant in Api.constants(type):
		lines.append("const %s = %d" % [constant.name, constant.value])
	for name in ClassDB.class_get_enum_list(type, true):
		lines.append("enum " + name)
	return lines


## A scene that inherits a ready one names its nodes by path, and sets its scripts' exports.
static func _ready_scenes():
	var lines = []
	for file in DirAccess.get_files_at(SCENES):
		if file.get_extension() != "tscn":
			continue
		var root = load(SCENES.path_join(file)).instantiate()
		for node in [root] + Array(root.find_children("*")):
			lines.append("%s: node %s: %s" % [file, root.get_path_to(node), node.get_class()])
		for property in root.get_script().get_script_property_list() if root.get_script() else []:
			if property.usage & PROPERTY_USAGE_EDITOR:
				lines.append("%s: var %s: %s" % [file, property.name, Api.type_of(property)])
		root.free()
	return lines
