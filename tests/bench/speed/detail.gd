extends "battle.gd"
## The battle with detail levels. The fighter in the middle is the player.

const Thinned = preload("thinned_walker.gd")
const DETAIL_DISTANCE = 6.0
const BEATS = 16

## For each beat, the walkers that have anything to do in it, and their own beats.
var _turns = []


func _init():
	super()
	contenders.append("floor")


func _physics_process(delta):
	if not _turns.is_empty():
		for turn in _turns[Engine.get_physics_frames() % BEATS]:
			turn[0].take_turn(turn[1], delta)


## The kit's round is soon over at any size.
func _rounds(size, rounds):
	return maxi(super(size, rounds), rounds * 3)


func _member(contender, index, size):
	var side = ceili(sqrt(size))
	var middle = mini((side + 1) * (side >> 1), size - 1)
	if contender == "floor":
		var place = spot(index, size, SPACING)
		return _thinned(index, place, place.distance_to(spot(middle, size, SPACING)))
	var body = super(contender, index, size)
	if contender == "kit":
		body.detail_distance = DETAIL_DISTANCE
		body.detail_focus = index == middle
	return body


func _thinned(index, place, distance):
	var body = _walker(Thinned)
	body.level = [1, 2, 4].filter(func(times): return distance > DETAIL_DISTANCE * times).size()
	body.is_seen = get_viewport().get_camera_3d().is_position_in_frustum(place + Vector3.UP)
	body.player = body.find_child("AnimationPlayer", true, false)
	body.player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	body.ready.connect(body.set_physics_process.bind(false))
	# The kit stops this clock too.
	body.ready.connect(body.find_child("Skeleton3D", true, false).set_process_internal.bind(false))
	if _turns.is_empty():
		_turns = range(BEATS).map(func(_beat): return [])
		body.tree_exiting.connect(func(): _turns = [])
	for beat in BEATS:
		if (beat + index) % (1 << body.level) == 0:
			_turns[beat].append([body, beat + index])
	return body
