extends RefCounted
## A hit window on a blade's path, and spheres placed in and around the volume that it sweeps.

enum Kind { PIERCED, GRAZED, CLEARED }

const BladePath = preload("res://bench/accuracy/blade_path.gd")
const Swing = preload("res://bench/accuracy/swing.gd")

## "middle" opens and closes at speed: it is the middle half of the blade's travel.
const WINDOWS = ["whole", "middle"]
const COUNTS = {Kind.PIERCED: 20, Kind.GRAZED: 30, Kind.CLEARED: 50}
const RADII = [0.02, 0.12, 0.3]
## A grazed or cleared sphere is between these distances from the swept volume's edge.
const MARGIN_MIN = 0.0102
const MARGIN_MAX = 0.013
## This share of the spheres starts from the blade's pose as the window opens or closes.
const EDGE_SHARE = 0.2

var title: String
var start_time: float
var end_time: float
var targets: Array[Target] = []

var _path: BladePath
var _first: int
var _last: int
var _random := RandomNumberGenerator.new()


class Target:
	var kind: Kind
	var centre: Vector3
	var radius: float
	## From the sphere to the swept volume. It is negative when they overlap.
	var gap: float
	## The clip time at which the blade is closest.
	var time: float

	func describe() -> String:
		var values := [radius, centre, gap * 1000.0, time]
		return "sphere of radius %.2f at %s, gap %.1f mm at clip time %.4f" % values


func _init(path_title: String, path: BladePath, window: String, random_seed: int) -> void:
	title = path_title.path_join(window)
	_path = path
	_first = 0 if window == "whole" else path.sample_at_travel(0.25)
	_last = path.times.size() - 1 if window == "whole" else path.sample_at_travel(0.75)
	start_time = path.times[_first]
	end_time = path.times[_last]
	_random.seed = hash([title, random_seed])
	for kind: Kind in COUNTS:
		var wanted: int = targets.size() + COUNTS[kind]
		while targets.size() < wanted:
			_try_to_place(kind, RADII[targets.size() % RADII.size()])


## What a report says of it.
func summary(rate: int, speed: float) -> Dictionary:
	return {
		swing = title,
		rate = rate,
		speed = speed,
		pierced = count(Kind.PIERCED),
		grazed = count(Kind.GRAZED),
		cleared = count(Kind.CLEARED),
	}


func count(kind: Kind) -> int:
	return targets.filter(func(target: Target) -> bool: return target.kind == kind).size()


## Starts on the blade's axis, and walks in a random direction until the gap suits the kind.
func _try_to_place(kind: Kind, radius: float) -> void:
	var target := Target.new()
	target.kind = kind
	target.radius = radius
	target.centre = _point_on_blade()
	var direction := Vector3(_random.randfn(), _random.randfn(), _random.randfn()).normalized()
	var side := 1.0 if kind == Kind.CLEARED else -1.0
	var aim := maxf(side * MARGIN_MIN, side * MARGIN_MAX)
	for i in 16:
		var approach := _path.closest_approach(target.centre, _first, _last)
		target.gap = approach.x - radius - Swing.BLADE_RADIUS
		target.time = approach.y
		var margin := side * target.gap
		if margin >= MARGIN_MIN and (margin <= MARGIN_MAX or kind == Kind.PIERCED):
			targets.append(target)
			return
		target.centre += direction * (aim - target.gap)


## Even along the blade's travel, so that the fast parts of a swing get the most.
func _point_on_blade() -> Vector3:
	var sample := _first if _random.randf() < 0.5 else _last
	if _random.randf() > EDGE_SHARE:
		var travel := lerpf(_path.travel[_first], _path.travel[_last], _random.randf())
		sample = clampi(_path.travel.bsearch(travel), _first, _last)
	# Past 1 it is the tip, where the blade is fastest.
	var along := minf(_random.randf() * 1.3, 1.0)
	return _path.bases[sample].lerp(_path.tips[sample], along)
