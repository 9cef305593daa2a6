extends TestCase
## The manual's links, and that none of its snippets goes untested.

const Manual = preload("manual.gd")
const Repository = preload("res://api/repository.gd")

const UNTESTED_LANGUAGES = ["sh", "text", "python"]
const SAMPLE = """# A page
[good](hits.md#order) [no heading](hits.md#chaos) [no page](lost.md) <img src="images/none.png">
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


func test_every_link_leads_somewhere():
	for page in Manual.pages():
		check_eq(_dead(Manual.links(page)), [], page)


func test_the_readme_leads_to_every_page():
	var listed = Manual.links("../README.md") + Manual.links("reference/README.md")
	check_eq(Manual.pages().slice(1).filter(func(page): return page not in listed), [])


func test_every_snippet_has_a_test():
	for page in Manual.pages():
		var cure = "test these, or mark them as one of %s" % [UNTESTED_LANGUAGES]
		check_eq(_untested(Manual.blocks(page)), [], cure)


func test_dead_links_and_new_snippets_are_noticed():
	var dead = _dead(Manual.links("new.md", SAMPLE))
	check_eq(dead, ["hits.md#chaos", "lost.md", "images/none.png"])
	var blocks = Manual.blocks("new.md", SAMPLE)
	check_eq(_untested(blocks), ["new.md#its-new", "new.md#its-new 2", "new.md#its-new"])
	check_eq(blocks[1].code, "{}\n")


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
