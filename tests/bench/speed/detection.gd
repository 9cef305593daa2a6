extends "work.gd"
## Knights swing without pause, each at a target. The contenders take turns on the same knights.

const Bare = preload("bare_trace.gd")
const Hitbox = preload("hitbox.gd")
const Sweep = preload("sweep.gd")
const Target = preload("target.gd")
const CLIP = &"attack_1"
## The clip's length in ticks, so that each round holds one swing of every knight.
const CYCLE = 57
## The floor's, which is a weapon's default, and one that the rivals have to themselves.
const TARGET_LAYERS = 1 | 4

var _hands = []
var _players = []
var _targets = []
var _hits = 0
## The kit's connections to the players, while it is another's turn.
var _unplugged = []


func _physics_process(_delta):
	for index in range(Engine.get_physics_frames() % CYCLE, _players.size(), CYCLE):
		_players[index].play(CLIP)
		_players[index].seek(0.0)


func run(size, rounds):
	for index in size:
		var wielder = Node3D.new()
		wielder.position = spot(index, size, 4.0)
		_hands.append(add_knight(wielder))
		_players.append(wielder.find_child("AnimationPlayer", true, false))
		var target = solid(Target.new(), capsule(0.3, 1.8), Vector3.UP * 0.9)
		target.collision_layer = TARGET_LAYERS
		target.position = wielder.position + Vector3.FORWARD * 1.2
		_targets.append(target)
		add_child(wielder)
		add_child(target)
	var poses = Bare.follow(_players[0], CLIP, _hands[0])
	# The figure is a small difference of two large times.
	for turn in maxi(rounds_for(size, rounds), rounds * 3):
		for contender in ["nothing", "kit", "sweep", "area", "floor"]:
			_let_kit_listen(contender == "kit")
			var parts = _hands.map(func(hand): return _arm(hand, contender))
			if contender == "floor":
				parts.push_front(_trace_barely(poses, parts))
			await time_ticks(CYCLE)
			_hits = 0
			await time_round(contender, CYCLE)
			report.call(contender + " hits", _hits / float(size))
			for part in parts:
				part.free()
	for contender in ["kit", "sweep", "area", "floor"]:
		report.call(contender, best_round(contender) - best_round("nothing"))


## The kit hears each update of a player for as long as that lives, which would burden the others.
func _let_kit_listen(listens):
	while listens and not _unplugged.is_empty():
		var connection = _unplugged.pop_back()
		connection.signal.connect(connection.callable)
	for player in [] if listens else _players:
		for connection in player.mixer_applied.get_connections():
			connection.signal.disconnect(connection.callable)
			_unplugged.append(connection)


func _arm(hand, contender):
	var part = Node3D.new() if contender == "nothing" else _weapon(contender)
	if contender in ["sweep", "area"]:
		part.player = _players[_hands.find(hand)]
	if contender != "nothing":
		part.hit_landed.connect(func(_hit): _hits += 1)
	hand.add_child(part)
	return part


func _trace_barely(poses, tips):
	var bare = Bare.new(poses, get_child(0).get_rid())
	for index in tips.size():
		bare.add_knight(_players[index], tips[index], _targets[index])
	add_child(bare)
	return bare


func _weapon(contender):
	if contender == "floor":
		return Bare.Tip.new()
	if contender != "kit":
		return Sweep.new() if contender == "sweep" else Hitbox.new()
	var weapon = MeleeWeapon.new()
	weapon.blade_tip = Marker3D.new()
	weapon.blade_tip.position.y = 1.0
	weapon.add_child(weapon.blade_tip)
	var window = AttackTraceNotify.new()
	window.animation = CLIP
	window.start_time = Sweep.START
	window.end_time = Sweep.END
	weapon.add_child(window)
	return weapon
