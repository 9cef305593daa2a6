extends RefCounted
## What a game's scripts do to a fight, at random.

const Cast = preload("cast.gd")

const BUTTONS = [&"light", &"light", &"heavy", &"guard", &"dodge", &"jump", &"sprint"]
const KEYS = [KEY_W, KEY_A, KEY_S, KEY_D, KEY_SPACE, KEY_SHIFT, KEY_TAB, KEY_Q, KEY_E]
const MOST_FIGHTERS = 6
const MOST_WEAPONS = 3


## Presses and releases the buttons of everyone who has no brain.
static func mash(field):
	for fighter in field.fighters():
		if fighter.has_node("Brain") or randf() > 0.3:
			continue
		if fighter is not CombatCharacterBody:
			_play_own_clips(fighter)
		elif fighter.has_node("Input") and randf() < 0.5:
			var key = Build.with(InputEventKey.new(), {physical_keycode = KEYS.pick_random()})
			Input.parse_input_event(Build.with(key, {pressed = randf() < 0.4}))
		elif randf() < 0.2:
			var other = field.fighters().pick_random()
			fighter.move_intent = (other.global_position - fighter.global_position) * randf()
		elif randf() < 0.4:
			fighter.request(BUTTONS.pick_random())
		else:
			fighter.release(BUTTONS.pick_random())


## One event. It befalls `fighter` if that is one of the field's. `elsewhere` may be another field.
static func cause(field, elsewhere, is_in_step, fighter = null):
	var all = field.fighters()
	if fighter not in all:
		fighter = all.pick_random() if all else null
	var kind = randi() % 8
	if kind == 0 or fighter == null:
		_change_field(field, is_in_step)
	elif kind < 3:
		_move_node(field, elsewhere, fighter)
	elif kind < 5 or fighter is not CombatCharacterBody:
		meddle(fighter, all.pick_random())
	elif kind < 7:
		_swap_weapons(field, fighter)
	else:
		interrupt(fighter, elsewhere.fighters().pop_back())


static func _play_own_clips(character):
	var tree = character.get_node_or_null("Tree")
	var player = character.get_node("Player")
	if tree:
		tree[Trees.PLAYBACK].travel(["Attack", "Idle"].pick_random())
	elif randf() < 0.1:
		player.stop()
	elif randf() < 0.1 and player.is_playing():
		player.seek(randf())
	elif randf() < 0.3:
		player.play(["swing", "swing", "idle"].pick_random(), randf() * 0.2, randf_range(1, 6))


static func _change_field(field, is_in_step):
	var world = CombatWorld.of(field)
	var has_room = field.fighters().size() + field.pool.size() < MOST_FIGHTERS
	match randi() % 8:
		0, 1, 2, 3 when has_room:
			field.admit(Cast.anyone())
		4 when has_room:
			field.spawner.spawn()
		5:
			field.encounter.enemies_left = randi_range(1, 6)
			field.encounter.start()
		6:
			for node in [field.spawner, field.encounter]:
				node.load_state(node.save_state())
		7 when not is_in_step:
			# Only a field with veterans is sure to have someone left from the snapshot.
			if field.snapshot and field.veterans and field.pool.is_empty():
				world.restore_snapshot(field.snapshot)
			field.snapshot = world.save_snapshot() if field.pool.is_empty() else PackedByteArray()


static func _move_node(field, elsewhere, fighter):
	var is_veteran = fighter in field.veterans
	match randi() % 10:
		0 when not is_veteran:
			fighter.queue_free()
		1 when not is_veteran:
			fighter.get_parent().remove_child(fighter)
			fighter.queue_free()
		2 when not is_veteran and elsewhere.fighters().size() < MOST_FIGHTERS:
			fighter.reparent(elsewhere.camps.pick_random())
		3:
			fighter.reparent(field.camps.pick_random())
		4:
			fighter.get_parent().remove_child(fighter)
			field.pool.append(fighter)
		5, 6, 7:
			field.return_pooled()
		8:
			fighter.global_position = field.random_place(fighter)
		9:
			var parts = fighter.get_children().filter(_is_of_the_kit)
			var part = parts.pick_random()
			fighter.remove_child(part)
			fighter.add_child(part)


static func _is_of_the_kit(node):
	return ClassDB.class_get_api_type(node.get_class()) == ClassDB.API_EXTENSION


static func meddle(fighter, other):
	var vitals = fighter.get_node("Vitals")
	var lock = fighter.get_node_or_null("LockOn")
	var brain = fighter.get_node_or_null("Brain")
	match randi() % 12:
		0:
			vitals.health = 0.0
		1, 2, 3:
			vitals.revive()
		4:
			var blow = {attacker = other, damage = randf() * 50, knockback = randf() * 8}
			Build.with(CombatHit.new(), blow).deliver(fighter)
		5:
			vitals.load_state(vitals.save_state())
		6 when randf() < 0.3:
			fighter.process_mode = (
				[Node.PROCESS_MODE_DISABLED, Node.PROCESS_MODE_ALWAYS].pick_random()
			)
		7, 8:
			fighter.process_mode = Node.PROCESS_MODE_INHERIT
		_ when lock:
			lock.call(["lock_next", "lock_left", "lock_right", "unlock"].pick_random())
		_ when brain:
			brain.state = [&"seeking", &"seeking", &"frozen", &"fleeing"].pick_random()
			brain.target = [null, other].pick_random()


static func _swap_weapons(field, body):
	var loot = field.loot()
	var has_room = body.get_weapons().size() < MOST_WEAPONS
	body.weapon_socket = body.get_node("Hand")
	match randi() % 8:
		0, 1 when has_room:
			body.pick_up(Cast.WEAPONS.pick_random().instantiate(), randf() < 0.7)
		2 when has_room and loot:
			body.pick_up(loot.pick_random())
		3 when loot.size() < MOST_WEAPONS:
			body.drop_weapon()
		4 when body.weapon:
			body.weapon.queue_free()
		5 when randf() < 0.3:
			body.weapon = null
		_:
			body.next_weapon()


static func interrupt(body, other):
	match randi() % 6:
		0:
			body.cancel()
		1:
			body.perform([&"attack_2", &"hit", &"idle"].pick_random(), randf() < 0.5)
		2:
			body.knock(Vector3(randf_range(-9, 9), randf() * 6, randf_range(-9, 9)))
		3:
			body.aim_target = [null, other].pick_random()
		4:
			body.attack_speed_scale = randf_range(0.6, 3.0)
		5 when body.can_process():
			body.move(Vector3(randf_range(-2, 2), 0, randf_range(-2, 2)))
