@tool
## A move's input, conditions and problems in a few plain words.

## In the order of [member CombatCondition.kind].
const CONDITION_KINDS: Array[String] = [
	"Stick",
	"Hold",
	"Pause",
	"Second Button",
	"Last Attack",
	"After Dodge",
	"Stance",
	"Target State",
	"Target Within",
	"Target Health",
	"Own Health",
	"Target Status",
	"Script",
]
const DIRECTIONS: Array[String] = ["forward", "back", "left", "right", "stick at rest"]
const RESULTS: Array[String] = ["miss", "block", "hit"]
const SITUATIONS: Array[String] = ["", "running", "in the air", "after a parry"]
const TARGET_STATES: Array[String] = [
	"staggered",
	"helpless",
	"airborne",
	"down",
	"guarding",
	"attacking",
	"whiffing",
	"facing away",
	"unaware",
]
## By a phrase of the sentence that frame data has for the problem.
const FLAGS := {
	"No input reaches it": "unreachable",
	"endless stun": "endless stun",
	"It links to": "broken link",
}


static func input_of(move: CombatMove) -> String:
	match move.kind:
		CombatMove.KIND_DODGE:
			return "dodge"
		CombatMove.KIND_GUARD:
			return "guard"
	return move.input


## A finisher needs a victim, which counts as a condition when a move is chosen.
static func conditions_of(move: CombatMove) -> PackedStringArray:
	var words := PackedStringArray(move.conditions.filter(is_instance_valid).map(condition))
	if move.finisher != null and move.kind == CombatMove.KIND_ATTACK:
		words.append("with a victim")
	return words


## What the player does to start a move.
static func trigger(move: CombatMove) -> String:
	return ", ".join(PackedStringArray([input_of(move)]) + conditions_of(move))


## The input, with the situation and the stance if the move has them.
static func setting(move: CombatMove) -> String:
	var text := input_of(move)
	if move.situation != CombatMove.SITUATION_ALWAYS:
		text += ", " + _nth(SITUATIONS, move.situation)
	if not move.stance.is_empty():
		text += ", enters " + move.stance
	return text


static func figures(row: Dictionary) -> String:
	if row.startup <= 0.0 and row.damage <= 0.0:
		return ""
	return "%.2f s  %s dmg" % [row.startup, _number(row.damage, 1)]


static func flags(problems: PackedStringArray) -> String:
	var text := "\n".join(problems)
	var found := PackedStringArray()
	for phrase: String in FLAGS:
		if phrase in text:
			found.append(FLAGS[phrase])
	return ", ".join(found)


static func condition(it: CombatCondition) -> String:
	var text := "script"
	var named := "?" if it.name.is_empty() else String(it.name)
	match it.kind:
		CombatCondition.KIND_STICK:
			text = _nth(DIRECTIONS, it.direction)
		CombatCondition.KIND_HOLD:
			text = "hold %s s" % _number(it.seconds)
		CombatCondition.KIND_PAUSE:
			text = "pause %s s" % _number(it.seconds)
		CombatCondition.KIND_SECOND_BUTTON:
			text = "with " + named
		CombatCondition.KIND_LAST_ATTACK:
			text = "on " + _nth(RESULTS, it.result)
		CombatCondition.KIND_AFTER_DODGE:
			text = "after perfect dodge" if it.perfect else "after dodge"
		CombatCondition.KIND_STANCE:
			text = "in no stance" if it.name.is_empty() else "in %s stance" % it.name
		CombatCondition.KIND_TARGET_STATE:
			text = "target " + _nth(TARGET_STATES, it.target_state)
		CombatCondition.KIND_TARGET_WITHIN:
			text = "within %s m" % _number(it.distance)
		CombatCondition.KIND_TARGET_HEALTH:
			text = "target health ≤ %s%%" % _number(it.health_ratio * 100.0)
		CombatCondition.KIND_OWN_HEALTH:
			text = "health ≤ %s%%" % _number(it.health_ratio * 100.0)
		CombatCondition.KIND_TARGET_STATUS:
			text = "target has " + named
		CombatCondition.KIND_SCRIPT when it.get_script() != null:
			var script: Script = it.get_script()
			if not script.is_built_in():
				text = script.resource_path.get_file().get_basename().replace("_", " ")
	return "not " + text if it.inverted else text


static func _nth(words: Array[String], index: int) -> String:
	return words[index] if index >= 0 and index < words.size() else "?"


static func _number(value: float, decimals := 2) -> String:
	return String.num(value, decimals).trim_suffix(".0")
