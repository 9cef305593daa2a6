extends AuthoringCase

const SHAPE_MODE = {mode = AttackTraceNotify.MODE_WEAPON_SHAPE}
const WINDOW = "Hand/Weapon/attack_1"
## The node to spoil, how, the node that warns, and the cure that it names.
const MISTAKES = [
	[WINDOW, {animation = &"atack"}, WINDOW, "Set animation to one of its clips"],
	[WINDOW, {end_time = 0.0}, WINDOW, "Set end_time"],
	[WINDOW, {start_time = 5.0, end_time = 6.0}, WINDOW, "Set it below"],
	[WINDOW, {move = &"nope"}, WINDOW, "Choose one of its moves"],
	[WINDOW, {mode = AttackTraceNotify.MODE_VOLUME}, WINDOW, "Set shape"],
	[WINDOW, {mode = AttackTraceNotify.MODE_CONE, cone_angle_degrees = 0.0}, WINDOW, "above 0"],
	[WINDOW, SHAPE_MODE, "Hand/Weapon", "Set shape"],
	[WINDOW, {animation = &"idle"}, "Hand/Weapon", "Add an AttackTraceNotify"],
	["Hand/Weapon", {blade_tip = null}, "Hand/Weapon", "assign it to blade_tip"],
	["Hand/Weapon", {target_mask = 0}, "Hand/Weapon", "target_mask"],
	[".", {run_animation = &"jog"}, ".", "Choose another for run_animation"],
	[".", {idle_animation = &""}, ".", "Choose one for idle_animation"],
	["Vitals", {hurtboxes_only = true}, "Vitals", "Add a CombatHurtbox"],
]


func test_each_mistake_gets_a_warning_with_its_cure():
	for mistake in MISTAKES:
		var knight = make().fighter
		check_eq(_warnings(knight.get_node(mistake[2])), "")
		Build.with(knight.get_node(mistake[0]), mistake[1])
		var warnings = _warnings(knight.get_node(mistake[2]))
		check(mistake[3] in warnings, "%s: %s" % [mistake[1], warnings])
		knight.free()


func test_a_node_in_the_wrong_place_is_told_where_to_go():
	var cures = {
		AttackTraceNotify: "child of a MeleeWeapon",
		CombatVitals: "under a body",
		CombatHurtbox: "has CombatVitals",
		CombatGuard: "under a Node3D",
		CombatBrain: "child of a CombatCharacterBody",
		CombatSpawner: "Set scene",
	}
	for type in cures:
		var parent = Build.with(Node.new(), {}, [type.new()])
		check(cures[type] in _warnings(parent.get_child(0)), cures[type])
		parent.free()


func _warnings(node):
	return " ".join(CombatAuthoring.get_warnings(node))
