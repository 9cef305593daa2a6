## Compares the text of a scene or resource with what loads from it. Godot drops a property that a
## class no longer has without a word, so only the text can tell.

const SECTION = r"(?m)^\[(node|sub_resource|resource)\b(.*)\]\n((?:[^\[\n].*\n?)*)"
const ASSIGNMENT = r"(?m)^([\w/]+) = (\{[^}]*\}|.*)$"


## Returns how many values were `compared`, and a list of those that were `lost`.
static func compare(path):
	var result = {compared = 0, lost = []}
	var loaded = load(path)
	var root = loaded.instantiate() if loaded is PackedScene else null
	var text = FileAccess.get_file_as_string(path).replace("\r", "")
	for section in RegEx.create_from_string(SECTION).search_all(text):
		var header = section.get_string(2)
		var object = loaded
		if section.get_string(1) == "sub_resource":
			object = ResourceLoader.get_cached_ref(path + "::" + _field(header, "id"))
		elif section.get_string(1) == "node":
			var parent = _field(header, "parent")
			object = root.get_node(parent.path_join(_field(header, "name"))) if parent else root
		if _field(header, "type") not in ["", object.get_class()]:
			result.lost.append("the class " + _field(header, "type"))
		for line in RegEx.create_from_string(ASSIGNMENT).search_all(section.get_string(3)):
			result.compared += 1
			if not _holds(object, line.get_string(1), line.get_string(2)):
				result.lost.append("%s.%s" % [object.get_class(), line.get_string()])
	if root:
		root.free()
	return result


static func _field(header, key):
	var found = RegEx.create_from_string(' %s="([^"]*)"' % key).search(header)
	return found.get_string(1) if found else ""


static func _holds(object, property, written):
	var value = object.get(property)
	if "Resource(" in written:
		var items = value if value is Array else [value]
		var resources = items.filter(func(item): return item is Resource)
		return resources.size() == written.count("Resource(")
	var want = str_to_var(written)
	if value is Node and want is NodePath:
		return value == object.get_node(want)
	if typeof(value) != typeof(want):
		return false
	if want is float:
		return is_equal_approx(value, want)
	return value.is_equal_approx(want) if want is Transform3D else value == want
