extends "battle.gd"
## The battle with detail levels. The fighter in the middle is the player.

const DETAIL_DISTANCE = 6.0


func _fighter(index, size):
	var body = super(index, size)
	var side = ceili(sqrt(size))
	body.detail_distance = DETAIL_DISTANCE
	body.detail_focus = index == mini((side + 1) * (side >> 1), size - 1)
	return body
