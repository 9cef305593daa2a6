extends "session.gd"
## Plays one level to its end and prints what happened. The arguments are the level's button in the
## menu, and "idle" to stand still. It exits with 0 for a victory that showed all it should.

const Tally := preload("tally.gd")
## Seconds of game time.
const LIMIT := 400.0
const MUST_SHOW := {
	"Arena": ["hits", "blocks", "parries", "guard breaks", "lock-ons", "fleeing enemies"],
	"TopDown": ["hits", "fleeing enemies"],
	"Duel":
	["draws", "parries", "clashes", "posture breaks", "phases", "drinks on the move", "finishers"],
	"AirCombo":
	["launches", "air hits", "knockdowns", "throws and ripostes", "status hits", "perfect dodges"],
	"ShieldLine":
	["finishers", "blocks by a shield", "chip damage", "arrows sent back", "axe hits"],
}

var _result := ""


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	await enter(arguments[0])
	var tally := Tally.new()
	current_scene.add_child(tally)
	if "idle" not in arguments:
		add_bot()
	current_scene.get_node("Hud").finished.connect(_on_finished)
	var seconds := 0.0
	while not _result and seconds < LIMIT:
		await physics_frame
		seconds += 1.0 / Engine.physics_ticks_per_second

	var health: float = current_scene.get_node("Player/Vitals").health
	print(
		"%s after %.1f s, with %d health" % [_result if _result else "No result", seconds, health]
	)
	var succeeded := _result == "Victory"
	for what: String in tally.counts:
		print("%s: %d" % [what, tally.counts[what]])
	for what: String in MUST_SHOW[arguments[0]]:
		if succeeded and what not in tally.counts:
			push_error("The bot won with no %s. Its run must show them." % what)
	leave(0 if succeeded else 1)


func _on_finished(won: bool) -> void:
	_result = "Victory" if won else "Defeat"
