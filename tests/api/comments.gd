## Reads the `///` comments of the extension's source, which are also the editor's help.

const Repository = preload("repository.gd")

const SOURCE = "rust/godot/src"
## Comment lines, then attributes, then the item's keyword and name.
const ITEM = (
	r"(?m)((?:^ *///.*\n)+)((?:^ *#\[[^\]]*\]\n)+)"
	+ r" *(?:pub(?:\(\w+\))? )?(?:(struct|fn|const) )?(?:r#)?(\w+)"
)
const OWNER = r"(?m)^(?:pub(?:\(\w+\))? )?(?:struct|impl) (\w+)"
## The class of a `choices!` and its body, and one constant in that.
const CHOICES = r"(?ms)^choices! \{\n +(\w+)\.[\w ]+ \{\n(.*?)^\}"
const CHOICE = r"(?m)((?:^ *///.*\n)+) *(\w+) = "
const KINDS = {
	"#[class": "class",
	"#[signal": "signal",
	"#[func": "method",
	"#[constant": "constant",
	"#[export": "member",
	"#[var": "member",
}


## Maps keys such as "class MeleeWeapon" and "method MeleeWeapon.attack" to their comments.
static func read():
	var found = {}
	for file in Repository.files(SOURCE, "rs"):
		var text = Repository.read(file)
		var owners = RegEx.create_from_string(OWNER).search_all(text)
		for item in RegEx.create_from_string(ITEM).search_all(text):
			var attributes = item.get_string(2)
			var markers = KINDS.keys().filter(func(marker): return marker in attributes)
			if markers.is_empty():
				continue
			var rename = RegEx.create_from_string(r'rename = "?(?:r#)?(\w+)').search(attributes)
			var name = rename.get_string(1) if rename else item.get_string(4)
			if KINDS[markers[0]] != "class":
				var above = owners.filter(func(it): return it.get_start() < item.get_start())
				name = above[-1].get_string(1) + "." + name
			found[KINDS[markers[0]] + " " + name] = _paragraphs(item.get_string(1))
		for choices in RegEx.create_from_string(CHOICES).search_all(text):
			for item in RegEx.create_from_string(CHOICE).search_all(choices.get_string(2)):
				var key = "constant %s.%s" % [choices.get_string(1), item.get_string(2)]
				found[key] = _paragraphs(item.get_string(1))
	return found


static func _paragraphs(comment):
	var lines = Array(comment.split("\n", false))
	lines = lines.map(func(line): return line.strip_edges().trim_prefix("///").strip_edges())
	return "\n".join(lines).replace("\n\n", "\f").replace("\n", " ").replace("\f", "\n\n")
