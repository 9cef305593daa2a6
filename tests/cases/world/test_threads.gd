extends TestCase
## Games load and build their levels in the background.

const FIGHTER = "res://addons/melee_kit/scenes/fighter.tscn"


func test_a_fighter_that_is_loaded_and_made_on_another_thread_lands_a_hit():
	var thread = Thread.new()
	var make = func():
		var fresh = ResourceLoader.CACHE_MODE_IGNORE_DEEP
		var moves = ResourceLoader.load("res://addons/melee_kit/scenes/sword_moves.tres", "", fresh)
		var made = load(FIGHTER).instantiate()
		made.get_node("Hand/Sword").moveset = moves
		made.get_node("Feedback").free()
		return made
	# The headless renderer cannot make meshes on another thread.
	var _scene = load(FIGHTER)
	thread.start(make)
	var fighter = thread.wait_to_finish()
	add_child(_solid(Vector3(20, 1, 20), Vector3.DOWN * 0.5))
	var post = _solid(Vector3(0.5, 2, 0.5), Vector3(0, 1, -1.2))
	post.collision_layer = fighter.get_node("Hand/Sword").target_mask
	var vitals = CombatVitals.new()
	post.add_child(vitals)
	add_child(post)
	add_child(fighter)
	await ticks(3)
	fighter.request("light")
	await ticks(60)
	check(vitals.health < vitals.max_health)


func test_a_moveset_can_be_loaded_with_a_threaded_request():
	var path = "res://addons/melee_kit/scenes/sword_moves.tres"
	ResourceLoader.load_threaded_request(path, "", true, ResourceLoader.CACHE_MODE_IGNORE)
	while ResourceLoader.load_threaded_get_status(path) == ResourceLoader.THREAD_LOAD_IN_PROGRESS:
		await ticks(1)
	# Godot leaks the request if it is collected before its thread has let go of it.
	OS.delay_msec(250)
	check_eq(ResourceLoader.load_threaded_get(path).moves.size(), load(path).moves.size())


func _solid(size, place):
	var body = StaticBody3D.new()
	var collision = CollisionShape3D.new()
	collision.shape = BoxShape3D.new()
	collision.shape.size = size
	body.add_child(collision)
	body.position = place
	return body
