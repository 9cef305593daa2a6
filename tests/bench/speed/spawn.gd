extends "work.gd"
## What spawning the ready enemy adds to the ticks that follow, against its model alone.

const TRIES = 40
## Enough to take in what either puts off until its first tick is over.
const TICKS = 2


func run(_size, rounds):
	var plain = _plain_enemy()
	var makers = {enemy = enemy.bind(2), model = _model, floor = plain.instantiate}
	# Neither is the first of its kind, nor the first thing in its world.
	for make in makers.values():
		var resident = make.call()
		resident.position.x = 5.0
		add_child(resident)
	for attempt in TRIES * rounds:
		for contender in makers:
			var idle = await time_idle_tick(5)
			var start = Time.get_ticks_usec()
			var made = makers[contender].call()
			add_child(made)
			await time_ticks(TICKS)
			report.call(contender, milliseconds_since(start) - idle * TICKS)
			made.free()


func _model():
	var knight = KNIGHT.instantiate()
	knight.get_node("AnimationPlayer").autoplay = "idle"
	return knight


## The ready enemy, with each of the kit's nodes replaced by the engine's class that it extends.
func _plain_enemy():
	var made = ENEMY.instantiate()
	made.get_node("Knight/AnimationPlayer").autoplay = "idle"
	made.get_node("Bars").set_script(null)
	var nodes = [made] + made.find_children("*", "", true, false)
	for index in nodes.size():
		var node = nodes[index]
		node.scene_file_path = ""
		if ClassDB.class_get_api_type(node.get_class()) == ClassDB.API_EXTENSION:
			nodes[index] = ClassDB.instantiate(ClassDB.get_parent_class(node.get_class()))
			nodes[index].name = node.name
			node.replace_by(nodes[index])
			node.free()
	for node in nodes.slice(1):
		node.owner = nodes[0]
	var scene = PackedScene.new()
	scene.pack(nodes[0])
	nodes[0].free()
	return scene
