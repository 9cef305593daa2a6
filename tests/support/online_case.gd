class_name OnlineCase
extends TestCase
## Runs a server and its clients in one tree, each in a world and with a multiplayer API of its own.
## The line has a round trip of 150 ms, jitter and loss, unless a test changes that.

const FIGHTER = preload("res://addons/melee_kit/scenes/fighter.tscn")
const PLAYER = preload("res://addons/melee_kit/scenes/player.tscn")
const ENEMY = preload("res://addons/melee_kit/scenes/enemy.tscn")
## Ticks after which all that was under way has arrived.
const SETTLE = 60

var wire = Build.with(Wire.new(), {delay = 4, jitter = 1, loss = 0.05})
## The levels, the server's first.
var server
var levels = []
## Fills in a level. It runs for each peer.
var furnish = func(_level): pass

var _roots = []


func _exit_tree():
	for path in _roots:
		get_tree().set_multiplayer(null, path)


func host(with = furnish):
	furnish = with
	server = _add_peer(wire, "Server")
	return server


## Connects a client, and returns its level without waiting.
func connect_client(id = levels.size() + 1):
	return _add_peer(wire.admit(id), "Client")


## The same, once it has joined and has been given the fighters with these names.
func join(fighters = [], id = levels.size() + 1):
	var level = connect_client(id)
	check(await until(func(): return id in network(server).get_peers()), "it joins")
	for fighter in fighters:
		network(server).assign(server.get_node(fighter), id)
	await ticks(SETTLE)
	return level


func make_level():
	var level = Build.with(Node3D.new(), {name = "Level"})
	var ground = Build.solid(StaticBody3D.new(), Build.box(Vector3(80, 1, 80)), Vector3.DOWN / 2)
	var parts = [Build.with(ground, {name = "Floor"}), CombatNetwork.new()]
	furnish.call(Build.with(level, {}, parts))
	for child in level.get_children():
		child.owner = level
	return level


func _add_peer(end, label):
	var viewport = Build.with(SubViewport.new(), {name = label, own_world_3d = true})
	add_child(viewport, true)
	var api = SceneMultiplayer.new()
	get_tree().set_multiplayer(api, viewport.get_path())
	_roots.append(viewport.get_path())
	api.multiplayer_peer = end
	levels.append(make_level())
	viewport.add_child(levels[-1])
	return levels[-1]


func network(level):
	return level.get_node("CombatNetwork")


## Adds a fighter of a team that looks along -Z, or if it is on team 2 along +Z.
func put(level, label, team, at, scene = FIGHTER, properties = {}):
	var body = Build.with(scene.instantiate(), {name = label, position = at})
	body.rotation.y = PI if team == 2 else 0.0
	body.get_node("Vitals").team = team
	level.add_child(Build.with(body, properties))
	return body


## Hero faces Foe, within a sword's reach.
func face_off(level):
	put(level, "Hero", 1, Vector3.ZERO)
	put(level, "Foe", 2, Vector3(0, 0, -1.4))


func tap(fighter, action):
	fighter.request(action)
	fighter.release(action)


## One property of a node, on each peer.
func everywhere(path, property):
	return levels.map(func(level): return level.get_node(path).get(property))


func check_everywhere(path, property, want):
	check_eq(everywhere(path, property), levels.map(func(_level): return want), property)


## For each peer, a list of the arguments of each emission of a node's signal from now on.
func listen(path, signal_name):
	return levels.map(func(level): return heard(Signal(level.get_node(path), signal_name)))


func heard(source):
	var emissions = []
	source.connect(func(...arguments): emissions.append(arguments))
	return emissions


func counts(lists):
	return lists.map(func(list): return list.size())


## For each peer, the outcomes of the hits in such lists.
func outcomes(lists):
	return lists.map(func(list): return list.map(func(it): return it[0].outcome))


## The largest correction of a client in so many ticks, in each of which `drive` is called.
func worst_correction(level, count, drive = func(_tick): pass):
	var worst = 0.0
	for tick in count:
		drive.call(tick)
		await ticks(1)
		worst = maxf(worst, network(level).correction)
	return worst
