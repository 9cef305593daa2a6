extends "main.gd"
## The soak between a server and two clients. Their line changes, falls silent and breaks, their
## levels are loaded again, and one of them sends rubbish. Then they must agree.

const SharedField = preload("shared_field.gd")
## Ticks after which all that was under way has arrived.
const AGREEING_TICKS = 120
## The byte that marks a packet of inputs.
const INPUTS = 1

var _wire = Wire.new()
## The server's first.
var _viewports = []
var _next_id = 2


func _build():
	for index in 3:
		var viewport = Build.with(SubViewport.new(), {own_world_3d = true})
		root.add_child(viewport, true)
		set_multiplayer(SceneMultiplayer.new(), viewport.get_path())
		_viewports.append(viewport)
		_connect(index)
	_lasting.free()
	_lasting = Node3D.new()
	_viewports[0].add_child(_lasting)


func _fill_pools():
	for viewport in _viewports:
		await _fill_pools_of(viewport)


func _connect(index):
	_viewports[index].multiplayer.multiplayer_peer = _wire.admit(_next_id) if index else _wire
	_next_id += 1


func _fields():
	return _viewports.map(func(viewport): return viewport.get_node("Field"))


func _change_scene():
	range(3).map(_load)


func _load(index):
	var viewport = _viewports[index]
	if viewport.has_node("Field"):
		viewport.get_node("Field").free()
	var field = Build.with(SharedField.new(), {name = "Field"})
	viewport.add_child(field)
	field.network.peer_joined.connect(_seat.bind(field))
	if index < 2 and not CombatWorld.of(field).hit_resolved.is_connected(_on_hit):
		CombatWorld.of(field).hit_resolved.connect(_on_hit.bind(index))


func _seat(id, field):
	field.network.assign(field.veterans.pick_random(), id)


func _abuse(seconds):
	for tick in int(seconds * TICK_RATE):
		await (physics_frame if randf() < 0.5 else process_frame)
		for field in _fields():
			Mischief.mash(field)
		if randf() < EVENT_CHANCE:
			_meddle(_fields()[0])
		if randf() < 3 * UPSET_CHANCE:
			_upset_line()
		_watch.look(_fields()[0])


## What a server's scripts do.
func _meddle(field):
	var body = field.fighters().pick_random()
	match randi() % 12:
		0, 1, 2, 3:
			Mischief.meddle(body, field.fighters().pick_random())
		4, 5:
			Mischief.interrupt(body, field.fighters().pick_random())
		6:
			body.global_position = field.random_place(body)
		7 when body in field.veterans:
			[body.drop_weapon, body.next_weapon].pick_random().call()
		8 when body in field.veterans and field.loot():
			body.pick_up(field.loot().pick_random())
		9:
			field.encounter.enemies_left = randi_range(1, 6)
			field.encounter.start()
		10:
			field.encounter.load_state(field.encounter.save_state())
		11:
			_seat(([1] + Array(field.network.get_peers())).pick_random(), field)


func _upset_line():
	var index = randi_range(1, 2)
	var end = _viewports[index].multiplayer.multiplayer_peer
	match randi() % 8:
		0, 1:
			Build.with(_wire, {delay = randi() % 8, jitter = randi() % 4, loss = randf() * 0.3})
		2, 3:
			end.is_deaf = true
			create_timer(randf() * 3).timeout.connect(end.set.bind("is_deaf", false))
		4:
			end.tamper = Callable() if end.tamper or index == 1 else _garble
		5:
			end.close()
			_connect(index)
		6, 7:
			_load(randi() % 3)


## It leaves the heading alone, and greetings, since a damaged one would have it refused.
func _garble(bytes):
	var copy = bytes.duplicate()
	if copy.size() > 12:
		copy[randi_range(10, copy.size() - 1)] = randi() % 256
	return [copy] if bytes[8] == INPUTS and randf() < 0.3 else [bytes]


func _on_hit(hit, index):
	_hits[index] += int(hit.damage_dealt > 0.0)


func _drill():
	Build.with(_wire, {delay = 2, jitter = 1, loss = 0.05})
	for viewport in _viewports.slice(1):
		Build.with(viewport.multiplayer.multiplayer_peer, {is_deaf = false, tamper = Callable()})
	# What it has sent may have put its inputs out of step for good.
	_load(2)
	var server = _fields()[0]
	server.spawner.enabled = false
	await Clock.ticks(AGREEING_TICKS)
	for fighter in server.fighters():
		fighter.process_mode = Node.PROCESS_MODE_INHERIT
		fighter.get_node("Vitals").invulnerable = true
		if fighter.has_node("Brain"):
			fighter.get_node("Brain").enabled = false
	for index in 3:
		var id = _viewports[index].multiplayer.get_unique_id()
		server.network.assign(server.veterans[index], id)
		server.veterans[index].get_node("Vitals").revive()
	for field in _fields():
		for fighter in field.veterans:
			Mischief.BUTTONS.map(fighter.release)
			fighter.move_intent = Vector3.ZERO
	await Clock.ticks(2 * AGREEING_TICKS)
	for index in [1, 2]:
		_compare(server, _fields()[index])
	for index in [1, 2]:
		await _walk(server.veterans[index], _fields()[index].veterans[index])


func _compare(server, client):
	var truth = server.fighters().map(_describe)
	var own = client.fighters().map(_describe)
	truth.sort()
	own.sort()
	if own != truth:
		_watch.report(client, "disagrees: it has %s, and the server %s" % [own, truth])
	for index in SharedField.SEATS:
		var gap = client.veterans[index].position - server.veterans[index].position
		# One that stands on the platform goes round with it.
		if gap.length() > 0.05 and not server.veterans[index].get_platform_angular_velocity():
			_watch.report(client.veterans[index], "is out of place by %s" % gap)


func _describe(fighter):
	var weapon = fighter.weapon.scene_file_path.get_file() if fighter.weapon else ""
	return str([fighter.get_node("Vitals").health, fighter.action, weapon])


func _walk(body, own):
	var start = body.position
	var has_moved = func(): return body.position.distance_to(start) > 0.3
	for direction in [Vector3.LEFT, Vector3.FORWARD, Vector3.RIGHT, Vector3.BACK]:
		if not has_moved.call():
			own.move_intent = direction
			await Clock.ticks(Drill.WALK_TICKS)
	own.move_intent = Vector3.ZERO
	if not has_moved.call():
		_watch.report(own, "cannot walk")


func _clear():
	_fields().map(func(field): field.free())
