extends RefCounted
## Where a blade went, as samples that lie close together.

## The furthest that an end of the blade should move between two samples.
const MAX_STRIDE = 0.004

var times := PackedFloat64Array()
var bases := PackedVector3Array()
var tips := PackedVector3Array()
## Up to each sample, a bound on how far any point of the blade has moved.
var travel := PackedFloat64Array()


func add(time: float, base: Vector3, tip: Vector3) -> void:
	travel.append(0.0 if times.is_empty() else travel[-1] + stride_to(base, tip))
	times.append(time)
	bases.append(base)
	tips.append(tip)


## How far an end of the blade is from the last sample.
func stride_to(base: Vector3, tip: Vector3) -> float:
	return 0.0 if times.is_empty() else maxf(base.distance_to(bases[-1]), tip.distance_to(tips[-1]))


## The first sample at which the blade has made this share of its whole travel.
func sample_at_travel(share: float) -> int:
	return mini(travel.bsearch(share * travel[-1]), travel.size() - 1)


## Between samples [param first] and [param last], the least distance from the blade's axis to
## [param point], and the clip time of that approach.
func closest_approach(point: Vector3, first: int, last: int) -> Vector2:
	var least := INF
	var least_time := 0.0
	# A coarse pass makes the exact one skip more.
	for i in range(first, last + 1, 128):
		var distance := distance_at(point, i)
		if distance < least:
			least = distance
			least_time = times[i]
	var i := first
	while i <= last:
		var distance := distance_at(point, i)
		if distance < least:
			least = distance
			least_time = times[i]
		# The blade cannot come closer until it has travelled the difference.
		i = maxi(i + 1, travel.bsearch(travel[i] + distance - least, false))
	return Vector2(least, least_time)


func distance_at(point: Vector3, sample: int) -> float:
	var nearest := Geometry3D.get_closest_point_to_segment(point, bases[sample], tips[sample])
	return point.distance_to(nearest)
