## Makes the class reference from ClassDB and the source's comments.

const Api = preload("api.gd")

const FOLDER = "docs/reference/classes"
const NOTICE = "<!-- Made by `cargo xtask api` from the comments in rust/godot/src. Edit those. -->"
const INTRODUCTION = """# Class reference

The same text is in the editor's tooltips and under **Help > Search Help**.

- Lengths are world metres, whatever the rig's scale. Times are seconds.
- Scripts give angles in radians, unless the name ends in `_degrees`. The inspector shows degrees.
- `_scale` multiplies, `_ratio` is a share from 0 to 1, and `_mask` is a set of physics layers.
- A property `x` also has `get_x()`, and `set_x()` unless it is read-only.
- Whatever is not listed here is internal, and may change: see [Compatibility](../compatibility.md).
"""
const SECTIONS = {member = "properties", method = "methods", constant = "constants"}

## Members with no description, and references in descriptions that name nothing.
var problems = []

var _comments
var _classes = Api.classes()


## Takes what comments.gd reads.
func _init(comments):
	_comments = comments


## Maps paths from the repository's top to their text.
func pages():
	var made = {}
	var rows = []
	for type in _classes:
		var about = _describe("class", type)
		made["%s/%s.md" % [FOLDER, type]] = _page(type, about)
		var base = "`%s`" % ClassDB.get_parent_class(type)
		rows.append(["[%s](%s.md)" % [type, type], base, about.get_slice("\n", 0)])
	var index = [NOTICE, INTRODUCTION, _table(["Class", "Extends", "Job"], rows)]
	made[FOLDER + "/README.md"] = "\n".join(index)
	return made


func _page(type, about):
	var base = "Extends `%s`." % ClassDB.get_parent_class(type)
	var overrides = Api.overrides(type)
	for property in overrides:
		base += " Its `%s` starts at `%s`." % [property, Api.literal(overrides[property])]
	var parts = ["%s\n# %s\n\n%s\n\n%s\n" % [NOTICE, type, base, about]]
	parts.append_array(_properties(type))
	var lists = [
		["method", Api.methods(type), Api.method_signature],
		["signal", Api.signals(type), Api.signature],
		["constant", Api.constants(type), _constant],
	]
	for list in lists.filter(func(it): return it[1]):
		var rows = []
		for member in list[1]:
			rows.append(["`%s`" % list[2].call(member), _describe(list[0], type, member.name)])
		parts.append("## %ss\n" % list[0].capitalize())
		parts.append(_table([list[0].capitalize(), "Meaning"], rows))
	return "\n".join(parts)


func _constant(it):
	return "%s%s = %d" % [it.name, ": " + it.group if it.group else "", it.value]


func _properties(type):
	var groups = {"": []}
	for property in Api.properties(type):
		var kind = Api.enum_of(property).trim_prefix(type + ".")
		var name = "`%s: %s`" % [property.name, kind if kind else Api.type_of(property)]
		var row = [name, _default(type, property), _describe("member", type, property.name)]
		groups.get_or_add(property.group, []).append(row)
	var parts = []
	var for_scripts = groups.get("For scripts", [])
	groups.erase("For scripts")
	groups["For scripts"] = for_scripts
	for group in groups.keys().filter(func(it): return groups[it]):
		if group:
			parts.append("### %s\n" % group)
		parts.append(_table(["Property", "Default", "Meaning"], groups[group]))
	return ["## Properties\n"] + parts if parts else []


func _default(type, property):
	if not property.setter:
		return "read-only"
	var value = property.get("default")
	if value == null or Api.literal(value) in ['""', '&""', "[]"]:
		return ""
	var unit = Api.unit_of(property)
	if Api.is_radians(property):
		return "%s%s" % [String.num(rad_to_deg(value), 2), unit.replace("rad", "°")]
	if property.hint == PROPERTY_HINT_ENUM and value is int:
		for constant in Api.constants(type):
			if (
				constant.value == value
				and "%s.%s" % [type, constant.group] == Api.enum_of(property)
			):
				return "`%s`" % constant.name
		problems.append("%s.%s has no constants for its choices" % [type, property.name])
	if unit:
		return Api.literal(value) + ("" if unit[0] in "°/" else " ") + unit
	return "`%s`" % Api.literal(value)


func _describe(kind, type, name = ""):
	var key = "%s %s" % [kind, type + "." + name if name else type]
	var text = _comments.get(key, "")
	if text.is_empty():
		problems.append("%s has no /// comment" % key)
	var pattern = r"\[(?:(member|method|signal|constant) )?([\w.]+)\]"
	for found in RegEx.create_from_string(pattern).search_all(text):
		var link = _link(type, found.get_string(1), found.get_string(2))
		if link.is_empty():
			problems.append("%s refers to %s, which does not exist" % [key, found.get_string()])
		text = text.replace(found.get_string(), link)
	return text.replace("\n\n", " ") if name else text


## Markdown for a reference in a comment, or an empty string if it names nothing.
func _link(type, kind, target):
	if kind.is_empty():
		return "[`%s`](%s.md)" % [target, target] if target in _classes else ""
	var shown = "`%s%s`" % [target, "()" if kind == "method" else ""]
	var owner = target.get_slice(".", 0) if "." in target else type
	if "%s %s.%s" % [kind, owner, target.split(".")[-1]] not in _comments:
		return ""
	if owner == type:
		return shown
	return "[%s](%s.md#%s)" % [shown, owner, SECTIONS.get(kind, "signals")]


func _table(headings, rows):
	var text = "| %s |\n|%s\n" % [" | ".join(headings), "---|".repeat(headings.size())]
	for row in rows:
		text += "| %s |\n" % " | ".join(row)
	return text
