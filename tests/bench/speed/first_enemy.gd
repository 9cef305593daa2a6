extends "work.gd"
## What the worst tick gains when the first enemy of a kind sees a target, against a later one.

const TRIES = 20
const SETTLING_TICKS = 60
const WATCHED_TICKS = 30
const TARGET_TEAM = 1
## Each is nearer to the target than to the other.
const PLACES = {first = Vector3(-10, 0, 0), later = Vector3(10, 0, 0)}


func run(_size, rounds):
	var target = FIGHTER.instantiate()
	target.get_node("Vitals").team = TARGET_TEAM
	add_child(target)
	for attempt in TRIES * rounds:
		var kind = _new_kind()
		var army = Node3D.new()
		add_child(army)
		for contender in PLACES:
			var body = _enemy_of(kind)
			body.position = PLACES[contender]
			army.add_child(body)
			var idle = await time_idle_tick(SETTLING_TICKS)
			assert(body.get_node("Brain").target == null)
			body.get_node("Vitals").team = TARGET_TEAM + 1
			report.call(contender, await _time_worst_tick() - idle)
			assert(body.get_node("Brain").target == target)
			body.get_node("Vitals").team = TARGET_TEAM
		army.free()


## Copies of the clips and the moves, of which the kit can have kept nothing.
func _new_kind():
	var sample = enemy(TARGET_TEAM)
	var player = sample.get_node("Knight/AnimationPlayer")
	var clips = AnimationLibrary.new()
	for clip in player.get_animation_list():
		clips.add_animation(clip, player.get_animation(clip).duplicate())
	var moveset = sample.get_node("Hand/Sword").moveset.duplicate(true)
	sample.free()
	return {clips = clips, moveset = moveset}


func _enemy_of(kind):
	var body = enemy(TARGET_TEAM)
	var player = body.get_node("Knight/AnimationPlayer")
	player.remove_animation_library("")
	player.add_animation_library("", kind.clips)
	body.get_node("Hand/Sword").moveset = kind.moveset
	return body


func _time_worst_tick():
	var worst = 0.0
	for tick in WATCHED_TICKS:
		worst = maxf(worst, await time_ticks(1))
	return worst
