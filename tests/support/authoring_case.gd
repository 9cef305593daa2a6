class_name AuthoringCase
extends TraceCase
## A test of fighters that CombatAuthoring makes.

const OWN_KNIGHT = "res://addons/melee_kit/models/knight.glb"


## What make_fighter() returns for a shared rig or a resource path, or null after skipping the test.
func make(path = OWN_KNIGHT, role = CombatAuthoring.ROLE_ENEMY):
	if not path.begins_with("res://"):
		var model = load_rig(path)
		if model == null:
			return null
		path = model.scene_file_path
		model.free()
	return CombatAuthoring.make_fighter(load(path), role)


## The own knight as a fighter that stands still, in the tree.
func add_knight():
	var knight = make().fighter
	knight.get_node("Brain").free()
	return add(knight)


func weapon_of(fighter):
	return CombatAuthoring.find_weapons(fighter).filter(func(it): return it.moveset)[0]


func clips_of(fighter):
	return weapon_of(fighter).moveset.moves.map(func(move): return move.animation)


func skeleton_of(fighter):
	return fighter.find_children("*", "Skeleton3D", true, false)[0]


func place_of(fighter, bone):
	var skeleton = skeleton_of(fighter)
	return skeleton.to_global(skeleton.get_bone_global_pose(skeleton.find_bone(bone)).origin)


## Saves a made fighter as a user would, and stands a copy with no input and no brain on a floor.
func add_saved(made):
	var scene = PackedScene.new()
	scene.pack(made.fighter)
	made.fighter.free()
	var fighter = scene.instantiate()
	for driver in fighter.find_children("PlayerInput") + fighter.find_children("Brain"):
		driver.free()
	fighter.detail_off_screen = true
	add_scenery(Vector3(400, 1, 400), Vector3.DOWN * 0.5)
	add(fighter)
	for node in fighter.find_children("*") + [fighter]:
		check_eq(CombatAuthoring.get_warnings(node), PackedStringArray(), node.name)
	await ticks(3)
	return fighter


## Checks that each move that needs no run, jump or parry hits the practice dummy.
func check_moves_land(fighter, dummy):
	var target = add_target(Build.capsule(dummy.radius, dummy.height), Vector3.ZERO)
	var hits = []
	vitals_of(target).hit_taken.connect(hits.append)
	var moves = weapon_of(fighter).moveset.moves.filter(func(move): return not move.situation)
	for move in moves:
		hits.clear()
		var distance = dummy.distance if move == moves[0] else move.lunge_gap + dummy.radius / 2
		target.position = fighter.position + fighter.get_facing() * distance
		target.position.y = dummy.height / 2
		fighter.aim_target = target
		vitals_of(target).revive()
		vitals_of(fighter).revive()
		await ticks(2)
		fighter.request(move.get_move_name())
		fighter.release(move.get_move_name())
		await ticks(3)
		await until(func(): return fighter.action == CombatCharacterBody.ACTION_FREE)
		var windows = fighter.find_children("*", "AttackTraceNotify").filter(
			func(it): return it.animation == move.animation
		)
		check(
			hits.size() in range(1, windows.size() + 1),
			"%s hit %d times" % [move.animation, hits.size()]
		)
	check(not moves.is_empty())
	fighter.aim_target = null
	target.free()


## The median speed over the ground of a bone while it is down, over two seconds of going one way.
func slide_of(fighter, bone, way):
	fighter.move_intent = way
	await run_for(0.8)
	var places = []
	for tick in 120:
		await ticks(1)
		places.append(place_of(fighter, bone))
	fighter.move_intent = Vector3.ZERO
	var lowest = places.map(func(place): return place.y).min()
	var speeds = []
	for tick in range(1, places.size()):
		if maxf(places[tick].y, places[tick - 1].y) < lowest + 0.01:
			speeds.append(((places[tick] - places[tick - 1]) * Vector3(60, 0, 60)).length())
	speeds.sort()
	return speeds[speeds.size() / 2]
