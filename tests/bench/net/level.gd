extends Node3D
## A fight on one peer. It is played by the wall clock, which all of the processes share.

## Seats beside those of the clients, which count from 0.
const SERVER = -1
const OFFLINE = -2
const FIGHTER = preload("res://addons/melee_kit/scenes/fighter.tscn")
const ENEMY = preload("res://addons/melee_kit/scenes/enemy.tscn")
const Plain = preload("plain.gd")
## Seconds before the bots start, before the measuring starts, and of rest before the count.
const SETTLING = 1.5
const WARMING = 2.5
const RESTING = 4.0

var job
var seat
var is_over = false
## The one of these that takes the fight online.
var network
var plain
## Each fighter's part, by name: its `seat`, and the `group` of those who can see each other.
var cast = {}
## Those that this peer has.
var fighters = []
var dice = RandomNumberGenerator.new()

var _peers = {SERVER: 1}
var _start = INF
var _marks = {}
var _tallies = {}


static func say(event):
	print("@@", JSON.stringify(event))


static func now():
	return Time.get_unix_time_from_system()


func _ready():
	dice.seed = int(job.seed) * 100 + seat
	_add_floor()
	_write_cast()
	for label in cast:
		if has(seat, label):
			_add_fighter(label, cast[label])
	_set_brains(false)
	if seat == OFFLINE:
		_start = now()
	elif job.plain:
		plain = Plain.new(self)
		add_child(plain)
		multiplayer.connected_to_server.connect(func(): _introduce.rpc_id(1, seat))
	else:
		network = CombatNetwork.new()
		add_child(network, true)
		network.joined.connect(func(): _introduce.rpc_id(1, seat))
	_begin()


## Whether the peer in a seat has a fighter. It has those that its own can see.
func has(whose, label):
	var is_watcher = func(part): return part.seat == whose and part.group == cast[label].group
	return whose < 0 or cast.values().any(is_watcher)


func drives(fighter):
	return seat == OFFLINE or cast[fighter.name].seat == seat


func seconds():
	return now() - _start - SETTLING


func is_measured():
	return seconds() > WARMING and seconds() < WARMING + job.seconds


func tick():
	var end = WARMING + job.seconds
	if _reaches(0.0):
		_set_brains(true)
	if seconds() > 0.0 and seconds() < end:
		_drive()
	if _reaches(WARMING) and seat == SERVER:
		say("started")
	if _reaches(end):
		_rest()
	if _reaches(end + RESTING):
		_count()
	# The server goes first, since the engine logs an error if several clients leave it at once.
	is_over = (
		seconds() > (end if seat == OFFLINE else end + RESTING + (0.3 if seat == SERVER else 0.6))
	)


func enlist(label, scene, team, at, whose, group):
	cast[StringName(label)] = {scene = scene, team = team, at = at, seat = whose, group = group}


func tap(fighter, action):
	fighter.request(action)
	fighter.release(action)


## Presses buttons at random.
func mash(fighter):
	var action = [&"light", &"light", &"heavy", &"dodge", &"jump", &"guard", &"sprint"][
		dice.randi() % 7
	]
	if dice.randf() < 0.03:
		fighter.request(action)
	elif dice.randf() < 0.4:
		fighter.release(action)


func _write_cast():
	pass


func _begin():
	pass


func _drive():
	pass


func _reaches(mark):
	var is_first = seconds() >= mark and mark not in _marks
	if is_first:
		_marks[mark] = true
	return is_first


func _add_floor():
	var shape = CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	shape.shape.size = Vector3(800, 1, 800)
	var ground = StaticBody3D.new()
	ground.position.y = -0.5
	ground.add_child(shape)
	add_child(ground)


func _add_fighter(label, part):
	var fighter = part.scene.instantiate()
	var vitals = fighter.get_node("Vitals")
	var tally = {hits = 0, deaths = 0}
	fighter.name = label
	fighter.position = part.at
	fighter.rotation.y = PI if part.team == 2 else 0.0
	vitals.team = part.team
	vitals.max_health = 100.0 if part.scene == ENEMY else 1e5
	vitals.hit_taken.connect(func(_hit): tally.hits += 1)
	vitals.died.connect(func(): tally.deaths += 1)
	_tallies[label] = tally
	fighters.append(fighter)
	add_child(fighter)


@rpc("any_peer", "reliable")
func _introduce(whose):
	_peers[whose] = multiplayer.get_remote_sender_id()
	if _peers.size() > job.clients:
		_open.rpc(_peers, now() + 1.0)


@rpc("call_local", "reliable")
func _open(peers, start):
	_start = start
	if plain:
		plain.open(peers)
	elif seat == SERVER:
		for fighter in fighters:
			network.assign(fighter, peers[cast[fighter.name].seat])


func _rest():
	if seat == SERVER:
		say("stopped")
	_set_brains(false)
	for fighter in fighters.filter(drives):
		fighter.move_intent = Vector3.ZERO
		[&"light", &"heavy", &"guard"].map(fighter.release)


## They wait until everyone has joined, so that every peer can count every hit.
func _set_brains(enabled):
	for fighter in fighters.filter(func(it): return it.has_node("Brain")):
		fighter.get_node("Brain").enabled = enabled and drives(fighter)


func _count():
	for fighter in fighters:
		_tallies[fighter.name].health = fighter.get_node("Vitals").health
	say({tally = {seat = seat, fighters = _tallies}})
