extends Node
## Counts what happens in the level above it.

const OUTCOMES := {
	CombatHit.OUTCOME_HIT: "hits",
	CombatHit.OUTCOME_KILLED: "hits",
	CombatHit.OUTCOME_BLOCKED: "blocks",
	CombatHit.OUTCOME_PARRIED: "parries",
	CombatHit.OUTCOME_GUARD_BROKEN: "guard breaks",
}
const REACTIONS := {
	CombatReaction.KIND_LAUNCH: "launches", CombatReaction.KIND_KNOCKDOWN: "knockdowns"
}
const AXE := preload("res://addons/melee_kit/projectiles/throwing_axe.tres")

## What has never happened is left out.
var counts: Dictionary[String, int] = {}

@onready var _player: CombatCharacterBody = $"../Player"


func _ready() -> void:
	CombatWorld.of(self).hit_resolved.connect(_on_hit_resolved)
	_player.dodged.connect(_on_dodged)
	_player.weapon_changed.connect(_on_weapon_changed)
	for node in get_parent().find_children("*"):
		if node is LockOnComponent:
			node.target_changed.connect(_on_target_changed)
		elif node is CombatEncounter:
			node.completed.connect(_on_completed.bind(node))
		elif node is CombatVitals:
			node.posture_broken.connect(_count.bind("posture breaks"))
		elif node is CombatBrain:
			node.phase_changed.connect(_count.bind("phases").unbind(1))
		elif node is MeleeWeapon and _player.is_ancestor_of(node):
			node.clashed.connect(_count.bind("clashes").unbind(1))
		elif node is CombatCue and node.healing > 0.0:
			node.reached.connect(_on_drunk)


func _count(what: String, times := 1) -> void:
	if times > 0:
		counts[what] = counts.get(what, 0) + times


func _on_hit_resolved(hit: CombatHit) -> void:
	if hit.outcome not in OUTCOMES:
		return
	_count("status hits" if hit.from_status else OUTCOMES[hit.outcome])
	if hit.attacker != _player or hit.from_status:
		return
	if hit.outcome == CombatHit.OUTCOME_BLOCKED:
		_count("blocks by a shield", int(hit.target.get_node("Guard").shield != null))
		_count("chip damage", int(hit.damage_dealt > 0.0))
	elif OUTCOMES[hit.outcome] == "hits":
		_count_kind(hit)


func _count_kind(hit: CombatHit) -> void:
	var finisher: CombatFinisher = hit.move.finisher if hit.move else null
	if hit.projectile:
		_count("axe hits" if hit.projectile == AXE else "arrows sent back")
	elif finisher and finisher.lethal:
		_count("finishers", int(hit.outcome == CombatHit.OUTCOME_KILLED))
	elif finisher:
		_count("throws and ripostes", int(hit.strike_index + 1 == finisher.blows.size()))
	elif hit.target is CombatCharacterBody:
		_count("air hits", int(not _player.is_on_floor() and not hit.target.is_on_floor()))
		if hit.reaction and hit.reaction.kind in REACTIONS:
			_count(REACTIONS[hit.reaction.kind])


func _on_dodged(hit: CombatHit) -> void:
	_count("perfect dodges", int(hit.perfectly_dodged))


func _on_drunk() -> void:
	_count("drinks on the move", int(_player.get_real_velocity().length() > 0.5))


func _on_weapon_changed(_previous: MeleeWeapon, current: MeleeWeapon) -> void:
	_count("draws", int(current != null and current.starts_sheathed))


func _on_target_changed(_previous: Node3D, current: Node3D) -> void:
	_count("lock-ons", int(current != null))


func _on_completed(encounter: CombatEncounter) -> void:
	_count("fleeing enemies", encounter.get_fleeing_count())
