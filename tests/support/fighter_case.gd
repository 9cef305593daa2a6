class_name FighterCase
extends TraceCase
## A test with fighters made of a Rig, on a floor.
##
## The attacks "swing", "again" and "last" each take a second, and hurt from 0.3 s to 0.7 s. Every
## other clip holds the arm at a bearing of its own.

const ATTACKS = [&"swing", &"again", &"last"]
## The length of each clip that is named by a property of the body.
const CLIPS = {
	run = 1.0,
	sprint = 1.0,
	walk_back = 1.0,
	strafe_left = 1.0,
	strafe_right = 1.0,
	jump = 0.2,
	fall = 1.0,
	landing = 0.3,
	dodge = 0.6,
	guard = 1.0,
	guard_hit = 0.2,
	parry = 0.3,
	guard_break = 1.0,
	hit = 0.4,
	hit_back = 0.4,
	hit_left = 0.4,
	hit_right = 0.4,
	knockback = 0.8,
	death = 0.5,
	knockdown = 0.6,
	get_up = 0.5,
}

var with_body = true
var with_tree = false
## The root, vitals and guard of the test's own fighter.
var body
var vitals
var guard
## The names of its moves as they start, and "recovery" and "finished".
var story = []


func make_fighter(properties = {}):
	var made = Rig.of_nodes(
		Rig.Keys.ROTATION, CombatCharacterBody.new() if with_body else CharacterBody3D.new()
	)
	var states = {idle = "idle"}
	made.add_clip("last", Rig.SWING)
	made.add_window({animation = &"again", start_time = 0.3, end_time = 0.7})
	made.add_window({animation = &"last", start_time = 0.3, end_time = 0.7})
	for clip in CLIPS:
		var bearing = 80.0 - 5.0 * CLIPS.keys().find(clip)
		made.add_clip(String(clip), {0.0: bearing, CLIPS[clip]: bearing})
		if with_body:
			made.root.set(clip + "_animation", clip)
	for clip in ATTACKS + CLIPS.keys():
		states[clip] = clip
	if with_body:
		Build.with(made.root, {idle_animation = &"idle", hit_stop_time = 0.0})
	if with_tree:
		made.use_tree(Trees.machine(states))
	made.weapon.moveset = moveset(ATTACKS.map(move))
	var shape = Build.collision(Build.capsule(0.3, 1.8), Vector3.UP * 0.9)
	var shield = Build.with(CombatGuard.new(), {name = "Guard"})
	Build.with(Build.alive(made.root), properties, [shape, shield])
	return made


## Adds the floor and the test's own fighter, and lets it settle.
func begin(properties = {}, made = make_fighter()):
	add_scenery(Vector3(80, 1, 80), Vector3.DOWN * 0.5)
	body = Build.with(made.root, properties)
	vitals = vitals_of(body)
	guard = body.get_node("Guard")
	story = []
	add_rig(made)
	rig.weapon.attack_started.connect(func(started): story.append(started.get_move_name()))
	rig.weapon.recovery_started.connect(func(_move): story.append(&"recovery"))
	rig.weapon.attack_finished.connect(func(): story.append(&"finished"))
	await ticks(15)


## A second fighter, who faces the first from straight ahead.
func add_foe(distance = 1.2):
	var foe = make_fighter({position = Vector3.FORWARD * distance, rotation = Vector3.UP * PI})
	add(foe.root)
	return foe


func move(clip, properties = {}):
	return Build.with(CombatMove.new(), properties.merged({animation = clip}))


func moveset(moves):
	var made = CombatMoveset.new()
	made.moves.assign(moves)
	return made


func span(kind, start_time, end_time):
	var properties = {kind = kind, start_time = start_time, end_time = end_time}
	return Build.with(CombatWindow.new(), properties)


func first_move():
	return rig.weapon.moveset.moves[0]


func started():
	return story.filter(func(event): return event not in [&"recovery", &"finished"])


func tap(input = &"light"):
	if with_body:
		body.request(input)
		body.release(input)
	else:
		rig.weapon.attack(input)


func walk(direction):
	if with_body:
		body.move_intent = direction
	else:
		rig.weapon.wants_to_move = direction != Vector3.ZERO


## The clip that the mixer plays.
func shown():
	if rig.tree:
		return rig.tree.get(Trees.PLAYBACK).get_current_node()
	return StringName(rig.player.assigned_animation)


## Where the arm points, in degrees.
func arm():
	return rad_to_deg(body.get_node("Arm").rotation.y)


func seconds_until_arm_is(degrees):
	for tick in 60:
		await ticks(1)
		if absf(arm() - degrees) < 0.01:
			return (tick + 1) / 60.0
	return INF


## Delivers a hit to the test's own fighter, from the front, and returns the outcome.
func strike(properties = {}):
	var usual = {damage = 10, poise_damage = 10, direction = Vector3.BACK}
	return Build.with(CombatHit.new(), properties.merged(usual)).deliver(body)


func reaction(kind, properties = {}):
	return Build.with(CombatReaction.new(), properties.merged({kind = kind}))


func status(properties = {}):
	return Build.with(CombatStatus.new(), properties)


func condition(kind, properties = {}):
	return Build.with(CombatCondition.new(), properties.merged({kind = kind}))


## Sets a typed list, and returns its owner.
func give(object, property, items):
	object.get(property).assign(items)
	return object


## A cue on the test's own fighter, at the height of its blade.
func add_cue(properties = {}):
	var usual = {animation = &"swing", time = 0.1, position = Vector3(0, 1, -0.4)}
	var cue = Build.with(CombatCue.new(), properties.merged(usual))
	body.add_child(cue)
	return cue


## A list that gains the one argument of each emission.
func record(source):
	var list = []
	source.connect(func(value = true): list.append(value))
	return list
