extends "work.gd"
## Knights swing without pause, each at a target. The contenders take turns on the same knights.

const Hitbox = preload("hitbox.gd")
const Questions = preload("questions.gd")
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
	for turn in rounds_for(size, rounds):
		for contender in ["nothing", "kit", "sweep", "area", "floor"]:
			var parts = _hands.map(func(hand): return _arm(hand, contender))
			if contender == "floor":
				parts.append(_ask())
			await time_ticks(CYCLE)
			_hits = 0
			await time_round(contender, CYCLE)
			report.call(contender + " hits", _hits / float(size))
			for part in parts:
				part.free()
	for contender in ["kit", "sweep", "area", "floor"]:
		report.call(contender, best_round(contender) - best_round("nothing"))


func _arm(hand, contender):
	var is_bare = contender in ["nothing", "floor"]
	var part = Node3D.new() if is_bare else _weapon(contender)
	if contender in ["sweep", "area"]:
		part.player = _players[_hands.find(hand)]
	if not is_bare:
		part.hit_landed.connect(func(_hit): _hits += 1)
	hand.add_child(part)
	return part


func _ask():
	var questions = Questions.new()
	questions.players.assign(_players)
	questions.hands.assign(_hands)
	questions.targets.assign(_targets)
	questions.ground = get_child(0).get_rid()
	questions.hit_landed.connect(func(_hit): _hits += 1)
	add_child(questions)
	return questions


func _weapon(contender):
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
