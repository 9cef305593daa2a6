@tool
extends RefCounted
## The part of a clip that the chart shows. It never leaves the clip.

signal changed

## Three frames, in which a millisecond is several pixels.
const LEAST_SPAN := 0.05

var length := 0.0
var start := 0.0
var span := 0.0


func fit(to_length := length) -> void:
	length = to_length
	span = length
	pan_to(0.0)


func is_zoomed() -> bool:
	return span < length


## [param pivot] is the time that stays where it is.
func zoom(factor: float, pivot: float) -> void:
	var share := (pivot - start) / span
	span = minf(maxf(span / factor, LEAST_SPAN), length)
	pan_to(pivot - share * span)


func pan_to(time: float) -> void:
	start = clampf(time, 0.0, length - span)
	changed.emit()


func reveal(time: float) -> void:
	pan_to(clampf(start, time - span, time))
