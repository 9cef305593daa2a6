extends TestCase
## The manual's links, and that none of its snippets goes untested.

const Manual = preload("manual.gd")
const Repository = preload("res://api/repository.gd")

const UNTESTED_LANGUAGES = ["sh", "text", "python"]
const FILE = r"res://[\w/.-]*\w|(?<=`)\w[\w/-]*\.(?:gd|tscn|tres|glb|rs|py|wav|gdshader)(?=`)"
## Files that the reader makes or fetches.
const READERS_OWN = [
	"figure_player_practice.tscn",
	"figure_enemy.tscn",
	"kaykit_knight/Knight.glb",
	"kenney_blocky/character-a.glb",
]
const SAMPLE = """# A page
[good](guides/hits.md#order) [no heading](guides/hits.md#chaos)
[no page](lost.md) <img src="images/none.png">
## It's `new`
```gdscript
# Not a heading, nor a [link](lost.md)
```
- Indented:
  ```json
  {}
  ```
```
print()
```
"""

static var _files = []


func test_every_link_leads_somewhere():
	for page in Manual.pages():
		check_eq(_dead(Manual.links(page)), [], page)


func test_the_front_page_leads_to_every_page():
	var listed = Manual.links("index.md") + Manual.links("reference/classes/README.md")
	listed += ["../README.md", "index.md"]
	check_eq(Manual.pages().filter(func(page): return page not in listed), [])


func test_every_file_that_a_page_names_exists():
	for page in Manual.pages():
		check_eq(_missing(Manual.read(page)), [], page)


func test_a_missing_file_is_noticed():
	var text = "`res://demo/lost.gd`, res://demo/ui. `ui/menu.tscn` `ui/arena.tscn` `gone.tres`"
	check_eq(_missing(text), ["res://demo/lost.gd", "ui/arena.tscn", "gone.tres"])


func test_every_snippet_has_a_test():
	for page in Manual.pages():
		var cure = "test these, or mark them as one of %s" % [UNTESTED_LANGUAGES]
		check_eq(_untested(Manual.blocks(page)), [], cure)


func test_dead_links_and_new_snippets_are_noticed():
	var dead = _dead(Manual.links("new.md", SAMPLE))
	check_eq(dead, ["guides/hits.md#chaos", "lost.md", "images/none.png"])
	var blocks = Manual.blocks("new.md", SAMPLE)
	check_eq(_untested(blocks), ["new.md#its-new", "new.md#its-new 2", "new.md#its-new"])
	check_eq(blocks[1].code, "{}\n")


## A `res://` path is the demo's or the addon's. Any other is the end of a path in the repository.
func _missing(text):
	if _files.is_empty():
		for extension in ["gd", "tscn", "tres", "glb", "rs", "py", "wav", "gdshader"]:
			for folder in [
				"addons",
				"godot_project/demo",
				"godot_project/assets",
				"godot_project/autoplay",
				"rust",
				"tools",
				"tests/api",
				"tests/bench",
				"tests/cases",
				"tests/editor",
				"tests/harness"
			]:
				_files.append_array(Repository.files(folder, extension))
	var names = RegEx.create_from_string(FILE).search_all(text).map(
		func(it): return it.get_string()
	)
	return names.filter(func(path): return path not in READERS_OWN and not _exists(path))


func _exists(path):
	if path.begins_with("res://"):
		return FileAccess.file_exists(path) or DirAccess.dir_exists_absolute(path)
	return _files.any(func(file): return ("/" + file).ends_with("/" + path))


func _dead(links):
	return links.filter(func(link): return not Manual.leads_somewhere(link))


func _untested(blocks):
	var tests = "".join(Repository.files("tests/cases/manual", "gd").map(Repository.read))
	var ids = []
	for block in blocks.filter(func(it): return it.language not in UNTESTED_LANGUAGES):
		var is_code = block.language in ["gdscript", "json"]
		if not is_code or 'Manual.snippet("%s")' % block.id not in tests:
			ids.append(block.id)
	return ids
