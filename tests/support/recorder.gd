class_name Recorder
extends RefCounted
## Writes down the signals of weapons, windows and vitals.

## In order: "began", "hit", "obstacle", "ended", "taken", "health" and "died".
var events = []
var hits = []
var obstacles = []
var taken = []
## The arguments of each health_changed.
var healths = []
var ticked = 0


func watch(source):
	if source is MeleeWeapon:
		source.hit_landed.connect(_keep.bind("hit", hits))
		source.obstacle_hit.connect(_keep.bind("obstacle", obstacles))
	elif source is AttackTraceNotify:
		source.began.connect(_note.bind("began"))
		source.ticked.connect(_count_tick)
		source.ended.connect(_note.bind("ended"))
	else:
		source.hit_taken.connect(_keep.bind("taken", taken))
		source.health_changed.connect(_keep_health)
		source.died.connect(_note.bind("died"))
	return self


## One property of every landed hit.
func each(property):
	return hits.map(func(hit): return hit.get(property))


func _note(event):
	events.append(event)


func _keep(value, event, list):
	list.append(value)
	_note(event)


func _keep_health(health, max_health):
	_keep([health, max_health], "health", healths)


func _count_tick():
	ticked += 1
