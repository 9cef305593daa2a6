extends Node
## Hosts or joins over ENet. Its spawner gives each client the host's level.

const Plan := preload("plan.gd")
const MENU := "res://demo/ui/menu.tscn"
const GUESTS := 3
## Seconds to wait for a host.
const PATIENCE := 8.0

var _peer := ENetMultiplayerPeer.new()


func _ready() -> void:
	if Plan.level:
		_host()
	else:
		_join()


func _exit_tree() -> void:
	_peer.close()
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()


func _unhandled_input(event: InputEvent) -> void:
	if $Waiting.visible and event.is_action_pressed(&"ui_cancel"):
		_leave("")


func _host() -> void:
	_peer.set_bind_ip(Plan.address)
	if _peer.create_server(Plan.port, GUESTS) != OK:
		_leave("Port %d is taken. Close the game that is hosting on it." % Plan.port)
		return
	multiplayer.multiplayer_peer = _peer
	_open_level()


func _join() -> void:
	var place := "%s:%d" % [Plan.address, Plan.port]
	if _peer.create_client(Plan.address, Plan.port) != OK:
		_leave("%s cannot be found. Check the address." % place)
		return
	multiplayer.multiplayer_peer = _peer
	multiplayer.server_disconnected.connect(_leave.bind("The host has left."))
	%Notice.text = "Calling %s" % place
	var problem := "%s does not answer, or is full. Check the address." % place
	var timer := create_tween()
	timer.tween_callback(_leave.bind(problem)).set_delay(PATIENCE)
	multiplayer.connected_to_server.connect(timer.kill, CONNECT_ONE_SHOT)


func _open_level() -> void:
	for last in $Levels.get_children():
		$Levels.remove_child(last)
		last.queue_free()
	var level: Node = load("res://demo/online/%s.tscn" % Plan.level).instantiate()
	level.ended.connect(_open_level, CONNECT_DEFERRED)
	$Levels.add_child(level)


func _on_level_entered(level: Node) -> void:
	$Waiting.hide()
	level.get_node("Network").refused.connect(_leave)


func _leave(problem: String) -> void:
	Plan.problem = problem
	get_tree().change_scene_to_file.call_deferred(MENU)
