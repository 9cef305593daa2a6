## Reads README.md and docs/. Pages are named by their paths from docs/.

const Repository = preload("res://api/repository.gd")

const FENCE = r"(?ms)^( *)```(\w*)\n(.*?)^ *```$"
const HEADING = r"(?m)^#+ (.*)$"
const LINK = r'\]\(([^)\s]+)\)|\b(?:src|href)="([^"]+)"'


static func pages():
	var paths = Repository.files("docs", "md").map(func(path): return path.trim_prefix("docs/"))
	return ["../README.md"] + paths


static func read(page):
	return Repository.read("docs".path_join(page))


## Each fenced block's `id`, `language` and `code`.
static func blocks(page, text = read(page)):
	var found = []
	var counts = {}
	for block in RegEx.create_from_string(FENCE).search_all(text):
		var id = "%s#%s" % [page, ([""] + anchors(text.left(block.get_start()))).back()]
		var code = ("\n" + block.get_string(3)).replace("\n" + block.get_string(1), "\n").substr(1)
		if block.get_string(2) in ["gdscript", "json"]:
			counts[id] = counts.get(id, 0) + 1
			id += " %d" % counts[id] if counts[id] > 1 else ""
		found.append({id = id, language = block.get_string(2), code = code})
	return found


static func snippet(id):
	for block in blocks(id.get_slice("#", 0)):
		if block.id == id and block.language in ["gdscript", "json"]:
			return block.code
	push_error("The manual has no snippet %s" % id)
	return ""


## Puts a snippet on `node` as its script, after the declarations that the page takes for granted.
static func attach(node, code, declarations = ""):
	var script = GDScript.new()
	var header = "" if code.begins_with("extends") else "extends %s\n" % node.get_class()
	script.source_code = header + declarations + "\n" + code
	script.reload()
	node.set_script(script)
	return node


## The anchors of a text's headings, as GitHub makes them.
static func anchors(text):
	var found = []
	for heading in RegEx.create_from_string(HEADING).search_all(_prose(text)):
		var words = RegEx.create_from_string(r"[^\w\- ]").sub(heading.get_string(1), "", true)
		found.append(words.to_lower().replace(" ", "-"))
	return found


## Where a text's links and pictures lead within the repository, as paths from docs/.
static func links(page, text = read(page)):
	var found = []
	for link in RegEx.create_from_string(LINK).search_all(_prose(text)):
		var target = link.get_string(1) + link.get_string(2)
		if target.begins_with("#"):
			found.append(page + target)
		elif ":" not in target:
			var path = "docs".path_join(page).get_base_dir().path_join(target).simplify_path()
			found.append(path.trim_prefix("docs/") if path.begins_with("docs/") else "../" + path)
	return found


static func leads_somewhere(link):
	var page = link.get_slice("#", 0)
	if not Repository.exists("docs".path_join(page)):
		return false
	return "#" not in link or link.get_slice("#", 1) in anchors(read(page))


static func _prose(text):
	return RegEx.create_from_string(FENCE).sub(text, "", true)
