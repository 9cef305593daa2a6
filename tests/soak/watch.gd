extends RefCounted
## Reports fighters that are stuck or out of place while the abuse goes on.

const Field = preload("field.gd")

## Seconds for which a fighter may stay at one moment of one action, or a brain may do nothing.
const PATIENCE = 10.0
const RESTING = [
	CombatCharacterBody.ACTION_FREE,
	CombatCharacterBody.ACTION_GUARD,
	CombatCharacterBody.ACTION_DEAD,
]

## By fighter: what it was last seen doing, and since when.
var _seen = {}
var _told = {}


func look(field):
	var now = CombatWorld.of(field).time
	for fighter in field.fighters():
		var place = fighter.global_position
		if not fighter.global_transform.is_finite() or place.y < -1.0:
			report(fighter, "has left the yard, at %s" % place)
		var id = fighter.get_instance_id()
		var doing = _busy_with(fighter)
		if doing == null or id not in _seen or _seen[id].doing != doing:
			_seen[id] = {doing = doing, since = now}
		elif now - _seen[id].since > PATIENCE:
			report(fighter, "is stuck at %s" % [doing])


## Each fighter's problem is told once.
func report(fighter, problem):
	var key = [fighter.get_instance_id(), problem.left(10)]
	if key not in _told:
		_told[key] = true
		push_error("%s %s" % [fighter.get_path(), problem])


func forget():
	_seen.clear()


## Something that must soon change, or null.
func _busy_with(fighter):
	if fighter is not CombatCharacterBody or not fighter.can_process():
		return null
	if fighter.action not in RESTING:
		return [fighter.action, fighter.get_action_time()]
	var brain = fighter.get_node_or_null("Brain")
	var is_hunting = brain and brain.target and brain.state in [&"seeking", &"attacking"]
	if is_hunting and fighter.weapon and fighter.action != CombatCharacterBody.ACTION_DEAD:
		return [brain.state, brain.target, fighter.global_position.snapped(Vector3.ONE)]
	return null
