extends TestCase
## The public API against api/listing.txt and docs/reference.

const Api = preload("res://api/api.gd")
const Comments = preload("res://api/comments.gd")
const Listing = preload("res://api/listing.gd")
const Reference = preload("res://api/reference.gd")
const Repository = preload("res://api/repository.gd")

const CURE = "run `cargo xtask api`"


func test_nothing_that_was_listed_is_removed_or_changed():
	check_eq(Listing.broken(Listing.recorded(), Listing.current()).map(Listing.blame), [])


func test_everything_public_is_listed():
	var recorded = Listing.recorded()
	check_eq(Listing.current().keys().filter(func(line): return line not in recorded), [], CURE)


func test_only_a_new_optional_argument_keeps_an_old_line_good():
	var broken = [
		"CombatVitals: func heal() -> void",
		"CombatVitals: func heal(amount: int) -> void",
		"CombatVitals: signal died(killer: Node)",
		"CombatCamera: const MODE_ORBIT = 1",
		'MeleeWeapon: func attack(input: StringName = &"heavy") -> void',
		"MeleeWeapon: var enabled: bool = false (get_enabled, set_enabled, saved)",
		"CombatBow: class extends Node",
	]
	var good = [
		"MeleeWeapon: func attack() -> void",
		"MeleeWeapon: var enabled: bool = true (get_enabled, set_enabled, saved)",
	]
	check_eq(Listing.broken(broken + good, Listing.current()), broken)


func test_the_reference_is_whole_and_up_to_date():
	var reference = Reference.new(Comments.read())
	var pages = reference.pages()
	check_eq(reference.problems, [])
	for page in pages:
		check(Repository.read(page) == pages[page], "%s is stale: %s" % [page, CURE])
	check_eq(Repository.files(Reference.FOLDER, "md").size(), pages.size(), CURE)


func test_a_missing_description_and_a_dead_reference_are_problems():
	var comments = Comments.read()
	comments.erase("method CombatVitals.heal")
	comments["signal CombatVitals.died"] = "See [member wounds]."
	var reference = Reference.new(comments)
	reference.pages()
	check_eq(reference.problems.size(), 2)
	check("CombatVitals.heal" in reference.problems[0])
	check("wounds" in reference.problems[1])


func test_argument_names_are_fit_for_the_handlers_that_the_editor_writes():
	for type in Api.classes():
		for member in Api.signals(type) + Api.methods(type):
			for argument in member.args:
				check(argument.name.is_valid_ascii_identifier(), type + "." + Api.signature(member))


func test_the_addons_scripts_take_no_global_names():
	var classes = ProjectSettings.get_global_class_list()
	check_eq(classes.filter(func(entry): return entry.path.begins_with("res://addons/")), [])


func test_every_property_with_choices_has_an_enum_of_as_many_constants():
	for type in Api.classes():
		for property in Api.properties(type):
			if property.hint == PROPERTY_HINT_ENUM and property.type == TYPE_INT:
				var parts = Api.enum_of(property).split(".")
				var constants = ClassDB.class_get_enum_constants(parts[0], parts[-1])
				check_eq(constants.size(), property.hint_string.split(",").size(), property.name)
				var is_getter = func(method): return method.name == property.getter
				var getter = ClassDB.class_get_method_list(type, true).filter(is_getter)[0]
				check_eq(Api.enum_of(getter.return), Api.enum_of(property))
