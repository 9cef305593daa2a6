extends Node
## Counts what happens in the level above it.

const OUTCOMES := {
	CombatHit.OUTCOME_HIT: "hits",
	CombatHit.OUTCOME_KILLED: "hits",
	CombatHit.OUTCOME_BLOCKED: "blocks",
	CombatHit.OUTCOME_PARRIED: "parries",
	CombatHit.OUTCOME_GUARD_BROKEN: "guard breaks",
}

var counts: Dictionary[String, int] = {
	"hits": 0, "blocks": 0, "parries": 0, "guard breaks": 0, "lock-ons": 0, "fleeing enemies": 0
}


func _ready() -> void:
	CombatWorld.of(self).hit_resolved.connect(_on_hit_resolved)
	for lock: LockOnComponent in get_parent().find_children("*", "LockOnComponent"):
		lock.target_changed.connect(_on_target_changed)
	for encounter: CombatEncounter in get_parent().find_children("*", "CombatEncounter"):
		encounter.completed.connect(_on_completed.bind(encounter))


func _on_hit_resolved(hit: CombatHit) -> void:
	if hit.outcome in OUTCOMES:
		counts[OUTCOMES[hit.outcome]] += 1


func _on_target_changed(_previous: Node3D, current: Node3D) -> void:
	if current:
		counts["lock-ons"] += 1


func _on_completed(encounter: CombatEncounter) -> void:
	counts["fleeing enemies"] += encounter.get_fleeing_count()
