extends TestCase
## The move library's ready fighters.

const STYLES = ["sword", "shield", "greatsword", "spear", "daggers", "fists"]


func add_ground():
	add_child(Build.solid(StaticBody3D.new(), Build.box(Vector3(200, 1, 200)), Vector3.DOWN / 2))


func add_fighter(style, at = Vector3.ZERO):
	var fighter = load("res://addons/melee_kit/library/%s.tscn" % style).instantiate()
	fighter.position = at
	add_child(fighter)
	return fighter


## A fighter that stands `distance` ahead of `fighter`, and the moves that hit it.
func add_target(fighter, distance, hits):
	var target = add_fighter("fists", fighter.position + fighter.get_facing() * distance)
	target.position.y = 0.0
	target.face(-fighter.get_facing())
	var vitals = target.get_node("Vitals")
	vitals.team = 1
	vitals.hit_taken.connect(func(_hit): hits.append(fighter.get_current_move().name))
	return target


func press(fighter, input):
	fighter.request(input)
	fighter.release(input)


func finish(fighter):
	await ticks(3)
	check(await until(func(): return fighter.action == CombatCharacterBody.ACTION_FREE))


func check_every_move_lands_once(style):
	add_ground()
	for aimed in [false, true]:
		for index in 6:
			var fighter = add_fighter(style)
			await ticks(3)
			var move = fighter.weapon.moveset.moves[index]
			var hits = []
			if move.situation == CombatMove.SITUATION_RUNNING:
				fighter.move_intent = fighter.get_facing()
				fighter.request(&"sprint")
				await ticks(20)
			var distance = move.lunge_gap + move.travel_distance + (0.6 if aimed else 0.0)
			var target = add_target(fighter, distance, hits)
			fighter.aim_target = target if aimed else null
			if move.situation == CombatMove.SITUATION_AIR:
				press(fighter, &"jump")
				await ticks(16)
			press(fighter, move.input if move.situation else move.name)
			await ticks(2)
			fighter.move_intent = Vector3.ZERO
			await finish(fighter)
			check_eq(hits, [move.name], "aimed" if aimed else "not aimed")
			fighter.free()
			target.free()


func test_every_sword_move_lands_once():
	await check_every_move_lands_once("sword")


func test_every_shield_move_lands_once():
	await check_every_move_lands_once("shield")


func test_every_greatsword_move_lands_once():
	await check_every_move_lands_once("greatsword")


func test_every_spear_move_lands_once():
	await check_every_move_lands_once("spear")


func test_every_daggers_move_lands_once():
	await check_every_move_lands_once("daggers")


func test_every_fists_move_lands_once():
	await check_every_move_lands_once("fists")


func test_three_presses_land_the_whole_light_chain():
	add_ground()
	for style in STYLES:
		var fighter = add_fighter(style)
		var hits = []
		var opener = fighter.weapon.moveset.moves[0]
		var target = add_target(fighter, opener.lunge_gap + opener.travel_distance, hits)
		await ticks(3)
		for count in 3:
			press(fighter, &"light")
			await until(func(): return hits.size() > count, 120)
		await finish(fighter)
		check_eq(hits, [&"light_1", &"light_2", &"light_3"], style)
		fighter.free()
		target.free()


func test_every_clip_property_names_a_clip_and_nothing_warns():
	for style in STYLES:
		var fighter = add_fighter(style)
		var player = fighter.get_node("Mannequin/AnimationPlayer")
		for property in fighter.get_property_list():
			if property.name.ends_with("_animation"):
				check(player.has_animation(fighter.get(property.name)), property.name)
		for hand in ["RightHand", "LeftHand"]:
			check_eq(fighter.get_node(hand).bone_name, hand)
		for node in [fighter] + fighter.find_children("*"):
			check_eq(Array(CombatAuthoring.get_warnings(node)), [], "%s: %s" % [style, node.name])
		fighter.free()
