extends SceneTree
## One process of an online fight: its server, some of its clients, or the same fight offline.
## Its argument is JSON from cargo xtask, and it prints what it sees as lines of JSON.

const Level = preload("level.gd")
const ADDRESS = "127.0.0.1"
const TICK_USEC = 1_000_000.0 / 60
## Ticks in one measurement of their cost.
const BATCH = 30

var _levels = []


func _initialize():
	var job = JSON.parse_string(OS.get_cmdline_user_args()[0])
	await physics_frame
	for seat in job.seats:
		_levels.append(_add_level(job, int(seat)))
	await _play()
	quit()


func _finalize():
	preload("res://harness/setup.gd").let_sounds_end()


func _add_level(job, seat):
	var viewport = SubViewport.new()
	viewport.own_world_3d = true
	root.add_child(viewport, true)
	if seat != Level.OFFLINE:
		var api = SceneMultiplayer.new()
		set_multiplayer(api, viewport.get_path())
		api.multiplayer_peer = _connect(job, seat == Level.SERVER)
	var level = load(get_script().resource_path.get_base_dir().path_join(job.fight + ".gd")).new()
	level.job = job
	level.seat = seat
	level.name = "Level"
	viewport.add_child(level)
	return level


func _connect(job, is_server):
	var peer
	if job.websocket:
		peer = WebSocketMultiplayerPeer.new()
		if is_server:
			peer.create_server(int(job.port), ADDRESS)
		else:
			peer.create_client("ws://%s:%d" % [ADDRESS, job.port])
	else:
		peer = ENetMultiplayerPeer.new()
		peer.set_bind_ip(ADDRESS)
		if is_server:
			peer.create_server(int(job.port), 64)
		else:
			peer.create_client(ADDRESS, int(job.port))
	if is_server:
		Level.say("listening")
	return peer


## Keeps 60 frames a second by sleeping, so that the rest of each is work. The bots' is left out.
func _play():
	var due = Time.get_ticks_usec()
	var costs = []
	while not _levels.all(func(level): return level.is_over):
		due = maxf(due + TICK_USEC, Time.get_ticks_usec() - 8 * TICK_USEC)
		if _levels[0].is_measured() and Time.get_ticks_usec() > due + TICK_USEC:
			Level.say("late")
		OS.delay_usec(maxi(0, due - Time.get_ticks_usec()))
		for level in _levels:
			level.tick()
		var start = Time.get_ticks_usec()
		await physics_frame
		if _levels[0].seat < 0 and _levels[0].is_measured():
			costs.append((Time.get_ticks_usec() - start) / 1000.0)
		if costs.size() == BATCH:
			Level.say({tick = costs.reduce(func(sum, cost): return sum + cost) / BATCH})
			costs.clear()
