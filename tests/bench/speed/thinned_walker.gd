extends "walker.gd"
## A walker that does only the engine's share of a fighter with detail levels: it slides and is
## posed as seldom as that, and has no brain, actions, weapon or effects.

const UNSEEN_TICKS = 8

var level := 0
var is_seen := false
var player: AnimationPlayer


func take_turn(beat: int, delta: float) -> void:
	if beat % (1 << level) == 0:
		_physics_process(delta)
	var ticks := (1 if is_seen else UNSEEN_TICKS) if level == 0 else 2 << level
	if (is_seen or level == 0) and beat % ticks == 0:
		player.advance(delta * ticks)
