extends Node3D
## Announces the waves and the boss. The two encounters run the fight.

const Hud := preload("../ui/hud.gd")
const Warlord := preload("../enemies/warlord.gd")
const HINTS: PackedStringArray = [
	"Guard just before a blow lands to parry it, then attack",
	"Spears reach far: lock on and close in",
	"The hammer breaks a brute's guard",
	"Fell three more, and the rest will run",
]
## Health that a pause between fights gives back.
const REST := 25.0

@onready var _hud: Hud = $Hud
@onready var _vitals: CombatVitals = $Player/Vitals


func _on_wave_started(index: int) -> void:
	_vitals.heal(REST)
	_hud.show_enemies_left($Waves.enemies_left)
	_hud.announce("Wave %d" % (index + 1), HINTS[index])


func _on_boss_spawned(boss: Warlord) -> void:
	_vitals.heal(REST)
	_hud.show_boss("The Warlord", boss.get_node("Vitals"))
	_hud.announce("The Warlord", "No guard stops his grab: dodge it")
	boss.landed.connect(boss.roar, CONNECT_ONE_SHOT)
	boss.enraged.connect(_hud.announce.bind("Enraged", "Jump over the shockwave"))
