extends TestCase
## Legs that walk under an attack or a guard.

const FEET = ["LeftFoot", "RightFoot"]

var fighter
var skeleton


func add_fighter(style, walk_speed):
	add_child(Build.solid(StaticBody3D.new(), Build.box(Vector3(200, 1, 200)), Vector3.DOWN / 2))
	fighter = load("res://addons/melee_kit/library/%s.tscn" % style).instantiate()
	add_child(Build.with(fighter, {detail_off_screen = true}))
	fighter.get_node("Guard").walk_speed_scale = walk_speed
	skeleton = fighter.find_children("*", "Skeleton3D")[0]
	await ticks(10)
	fighter.weapon.moveset = fighter.weapon.moveset.duplicate_deep(Resource.DEEP_DUPLICATE_ALL)
	for move in fighter.weapon.moveset.moves:
		Build.with(move, {walk_speed = walk_speed, travel_distance = 0.0, lunge_distance = 0.0})


func place_of(bone):
	return skeleton.to_global(skeleton.get_bone_global_pose(skeleton.find_bone(bone)).origin)


## A bone's place on the fighter in each tick of an action.
func film(input, bone, way):
	fighter.request(input)
	await ticks(1)
	fighter.move_intent = way
	var places = []
	for tick in 25:
		await ticks(1)
		places.append(fighter.to_local(place_of(bone)))
	fighter.move_intent = Vector3.ZERO
	fighter.release(input)
	await ticks(150)
	return places


func test_a_foot_stays_planted_on_the_ground_while_the_fighter_walks_on():
	for input in [&"heavy", &"guard"]:
		await add_fighter("greatsword", 0.3)
		var sole = place_of(FEET[0]).y
		fighter.move_intent = fighter.get_facing()
		fighter.request(input)
		await ticks(15)
		var start = fighter.position
		var speeds = []
		for tick in 40:
			var before = FEET.map(place_of)
			await ticks(1)
			var now = FEET.map(place_of)
			speeds.append(minf(now[0].distance_to(before[0]), now[1].distance_to(before[1])) * 60.0)
			check(minf(now[0].y, now[1].y) > sole - 0.03, str(now))
		speeds.sort()
		check(
			fighter.position.distance_to(start) > 0.6 and fighter.action != fighter.ACTION_FREE,
			input
		)
		check(speeds[20] < 0.2, "%s: %s" % [input, speeds[20]])
		fighter.free()


func test_the_arm_swings_as_it_does_standing_and_a_kick_is_left_to_its_clip():
	for row in [["sword", "RightHand"], ["fists", "RightFoot"]]:
		await add_fighter(row[0], 0.4)
		var weapons = fighter.find_children("*", "MeleeWeapon")
		var striker = weapons.filter(func(it): return it.get_parent().get("bone_name") == row[1])[0]
		var clip = striker.find_children("*", "AttackTraceNotify")[0].animation
		var name = (
			fighter.weapon.moveset.moves.filter(func(it): return it.animation == clip)[0].name
		)
		var standing = await film(name, row[1], Vector3.ZERO)
		var walking = await film(name, row[1], fighter.get_facing())
		for tick in range(10, 25):
			check_near(walking[tick], standing[tick], 1e-3, row[0])
		check(fighter.position.length() > 0.3)
		fighter.free()
