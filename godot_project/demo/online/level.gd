extends Node3D
## What the online levels share: a fighter for each player, who gets up again after falling.

## On the host: the level is to be played afresh.
signal ended

const Hud := preload("../ui/hud.gd")
const PLAYER := preload("player.tscn")
const COLORS: PackedColorArray = ["6db3ff", "edb445", "7ddc7a", "e48bdd"]

## Whether each player is a team of its own.
@export var is_versus := false
## Seconds for which a player stays down.
@export var down_time := 4.0

@onready var _network: CombatNetwork = $Network
@onready var _hud: Hud = $Hud


func _ready() -> void:
	$Spawner.spawn_function = _make_player
	_hud.overlay.visibility_changed.connect(_follow_menu)
	if multiplayer.is_server():
		_network.peer_joined.connect(_seat)
		_network.peer_left.connect(_unseat)
		_seat(1)


func _seat(peer_id: int) -> void:
	for seat in COLORS.size():
		if not $Players.has_node("Player%d" % (seat + 1)):
			_network.assign($Spawner.spawn(seat), peer_id)
			return


func _unseat(peer_id: int) -> void:
	for fighter in _network.get_fighters(peer_id):
		fighter.queue_free()


## Runs on every peer.
func _make_player(seat: int) -> CombatCharacterBody:
	var player: CombatCharacterBody = PLAYER.instantiate()
	var vitals: CombatVitals = player.get_node("Vitals")
	player.name = "Player%d" % (seat + 1)
	player.transform = $Starts.get_child(seat).transform
	player.get_node("Camera").yaw = player.rotation.y
	player.get_node("Name").text = "Player %d" % (seat + 1)
	player.get_node("Name").modulate = COLORS[seat]
	vitals.team = seat + 1 if is_versus else 1
	vitals.died.connect(_on_player_died.bind(player))
	return player


func _on_player_died(player: CombatCharacterBody) -> void:
	_hud.announce("%s falls" % player.get_node("Name").text, "Up again in a moment")
	if multiplayer.is_server():
		player.create_tween().tween_callback(player.get_node("Vitals").revive).set_delay(down_time)


func _on_boss_spawned(boss: Node3D) -> void:
	_hud.show_boss("The Master", boss.get_node("Vitals"))


func _on_won() -> void:
	_hud.announce("Victory", "Here they come again")
	if multiplayer.is_server():
		create_tween().tween_callback(ended.emit).set_delay(6.0)


func _on_waves_completed() -> void:
	if multiplayer.is_server():
		$Boss.start()


## The fight goes on behind the menu, but without this player's presses.
func _follow_menu() -> void:
	for player in $Players.get_children():
		player.get_node("Input").enabled = not _hud.overlay.visible
