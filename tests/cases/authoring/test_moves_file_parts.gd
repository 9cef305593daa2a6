extends FighterCase
## Conditions, reactions, damage types and statuses in moveset files.

const BURN = preload("res://addons/melee_kit/statuses/burn.tres")


func test_they_go_to_another_fighter_whole_and_are_taken_off_again():
	await begin()
	var plain = CombatAuthoring.export_moves(body)
	var hold = condition(CombatCondition.KIND_HOLD, {seconds = 0.3})
	Build.with(give(first_move(), "conditions", [hold]), {stance = &"low", leap_height = 1.5})
	Build.with(
		give(rig.weapon, "statuses", [BURN]), {critical_chance = 0.25, damage_types = {"fire": 1.0}}
	)
	rig.window.reaction = reaction(CombatReaction.KIND_LAUNCH, {height = 3.0})
	var text = CombatAuthoring.export_moves(body)
	var other = add_foe(9.0)
	check_eq(CombatAuthoring.import_moves(other.root, text), "")
	check_eq(CombatAuthoring.export_moves(other.root), text)
	check_eq([other.window.reaction.height, other.weapon.statuses[0].effect], [3.0, BURN.effect])
	check_eq(CombatAuthoring.import_moves(other.root, plain), "")
	check_eq([CombatAuthoring.export_moves(other.root), other.window.reaction], [plain, null])


func test_a_change_to_one_number_leaves_the_rest_and_shared_resources_alone():
	await begin()
	var shared = reaction(CombatReaction.KIND_LAUNCH, {height = 3.0})
	give(Build.with(rig.window, {reaction = shared}), "statuses", [BURN])
	var changes = {
		reaction = {kind = "launch", hang_time = 1}, statuses = [{name = "burn", duration = 9}]
	}
	check_eq(_import(changes), "")
	check_eq([rig.window.reaction.height, rig.window.reaction.hang_time], [3.0, 1.0])
	check_eq([rig.window.statuses[0].duration, rig.window.statuses[0].damage_type], [9.0, &"fire"])
	check(BURN.duration == 3.0 and shared.hang_time < 1.0)


func test_a_file_of_version_1_leaves_them_as_they_are():
	await begin()
	rig.window.reaction = reaction(CombatReaction.KIND_PUSH)
	check_eq(_import({damage = 44}, 1), "")
	check_eq([rig.window.damage, rig.window.reaction.kind], [44.0, CombatReaction.KIND_PUSH])


func test_a_wrong_value_is_named():
	await begin()
	check("damage_types.fire" in _import({damage_types = {fire = "hot"}}))
	check("wall_impact" in _import({reaction = {kind = "fling"}}))
	check('"name"' in _import({statuses = [{duration = 1}]}))


func _import(changes, version = 2):
	var window = changes.merged({path = String(body.get_path_to(rig.window))})
	var file = {format = "melee_kit_moves", version = version, windows = [window]}
	return CombatAuthoring.import_moves(body, JSON.stringify(file))
