extends TestCase
## A public member that no test names has no test.

const Repository = preload("res://api/repository.gd")

const FOLDERS = ["tests/cases", "tests/editor", "tests/support"]


func test_every_public_member_is_named_by_a_test():
	var words = _words_of_other_tests()
	var member = RegEx.create_from_string(
		r"(?m)^(\S+): (?:static )?(?:var|func|signal|const) (\w+)"
	)
	var members = member.search_all(Repository.read("tests/api/listing.txt"))
	check(not members.is_empty(), "the listing has members")
	for found in members:
		var label = "%s.%s needs a test of what it does" % [found.strings[1], found.strings[2]]
		check(found.strings[2] in words, label)


func _words_of_other_tests():
	var own = get_script().resource_path.replace("res://", "tests/")
	var word = RegEx.create_from_string(r"\w+")
	var words = {}
	for folder in FOLDERS:
		for path in Repository.files(folder, "gd").filter(func(it): return it != own):
			for found in word.search_all(Repository.read(path)):
				words[found.get_string()] = true
	return words
