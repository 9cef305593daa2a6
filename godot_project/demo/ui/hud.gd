extends CanvasLayer
## What every level shows: its goal, banners, the controls, the pause menu and the ending.

signal finished(won: bool)

## Seconds between the last blow and the ending's menu.
const ENDING_DELAY := 3.0

## Has a `Vitals` child, and perhaps a `Flask`.
@export var player: CombatCharacterBody
## Whether the player's death ends the level.
@export var can_lose := true
## Whether the menu stops the game.
@export var pauses := true
## The controls to show, by their names in legend.gd.
@export var controls: PackedStringArray = [
	"Move", "Attack", "Heavy", "Guard", "Dodge", "Jump", "Lock", "Weapon", "Drink", "Pause"
]
## Lines that stay on the screen, to say what the level's own moves are.
@export var tips: PackedStringArray
## A fighter with a `Vitals` child, whose bar shows from the start.
@export var boss: CombatCharacterBody
@export var boss_title := ""

var _banner: Tween
var _is_over := false
var _seconds := 0.0

@onready var overlay: Control = %Overlay


func _ready() -> void:
	overlay.pauses = pauses
	%Legend.controls = controls
	%Tips.text = "\n".join(tips)
	%Tips.get_parent().visible = not tips.is_empty()
	if boss:
		show_boss(boss_title, boss.get_node("Vitals"))
	if can_lose:
		player.get_node("Vitals").died.connect(_finish.bind(false))
	var flask := player.get_node_or_null("Flask") if player else null
	if flask:
		flask.changed.connect(_show_potions)
		_show_potions(flask.potions)


func _process(delta: float) -> void:
	_seconds += delta


func announce(title: String, hint: String) -> void:
	%Title.text = title
	%Hint.text = hint
	$Horn.play()
	if _banner:
		_banner.kill()
	_banner = create_tween()
	_banner.tween_property(%Banner, "modulate:a", 1.0, 0.25).from(0.0)
	_banner.tween_property(%Banner, "modulate:a", 0.0, 0.5).set_delay(3.0)


func show_enemies_left(count: int) -> void:
	%Goal.text = "Foes to fell  %d" % count if count > 0 else ""


func show_boss(title: String, vitals: CombatVitals) -> void:
	%BossName.text = title
	%BossBar.vitals = vitals
	%Boss.show()
	vitals.died.connect(%Boss.hide)


func win() -> void:
	_finish(true)


func _show_potions(potions: int) -> void:
	%Potions.text = "Potions  %d" % potions


func _finish(won: bool) -> void:
	if _is_over:
		return
	_is_over = true
	player.get_node("Vitals").invulnerable = true
	var time := "%d:%02d" % [_seconds / 60.0, fmod(_seconds, 60.0)]
	($Victory if won else $Defeat).play()
	# Awaiting the tween would leak it if the level were left meanwhile.
	create_tween().tween_callback(_show_ending.bind(won, time)).set_delay(ENDING_DELAY)


func _show_ending(won: bool, time: String) -> void:
	%Banner.hide()
	overlay.end("Victory" if won else "Defeat", ("Won in %s" if won else "You lasted %s") % time)
	finished.emit(won)
