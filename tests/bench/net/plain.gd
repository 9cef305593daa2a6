extends Node
## The baseline, as a game maker would set it up. A MultiplayerSynchronizer carries each fighter's
## place from the peer that drives it, and its health from the server. Calls carry its actions, and
## only the server's blades hurt.

signal hit_predicted(hit)

var _level
var _peers = {}


func _init(level):
	_level = level
	name = "Plain"


func _ready():
	if _level.seat != _level.SERVER:
		CombatWorld.of(self).hit_proposed.connect(_on_hit_proposed)
	for fighter in _level.fighters:
		var always = SceneReplicationConfig.REPLICATION_MODE_ALWAYS
		var on_change = SceneReplicationConfig.REPLICATION_MODE_ON_CHANGE
		_synchronize(fighter, "Place", [^".:position", ^".:rotation"], always)
		_synchronize(fighter, "Health", [^"Vitals:health"], on_change)
		if _level.drives(fighter):
			fighter.attack_started.connect(func(move): _share(fighter, move.get_move_name(), true))
			fighter.action_changed.connect(_on_action_changed.bind(fighter))
		else:
			fighter.auto_move = false


func open(peers):
	_peers = peers
	for fighter in _level.fighters:
		fighter.get_node("Place").set_multiplayer_authority(peers[_level.cast[fighter.name].seat])
	# Every peer must know whose each fighter is before any is sent.
	await get_tree().create_timer(1.5).timeout
	for fighter in _level.fighters:
		for peer in _watchers(fighter):
			fighter.get_node("Place").set_visibility_for(peer, true)
			fighter.get_node("Health").set_visibility_for(peer, true)


func _synchronize(fighter, label, properties, mode):
	var node = MultiplayerSynchronizer.new()
	node.name = label
	node.public_visibility = false
	node.replication_config = SceneReplicationConfig.new()
	for property in properties:
		node.replication_config.add_property(property)
		node.replication_config.property_set_replication_mode(property, mode)
	fighter.add_child(node)


func _watchers(fighter):
	var seats = _peers.keys().filter(
		func(it): return it != _level.seat and _level.has(it, fighter.name)
	)
	return seats.map(func(it): return _peers[it])


func _on_hit_proposed(hit):
	hit_predicted.emit(hit)
	hit.veto()


func _on_action_changed(previous, current, fighter):
	if CombatCharacterBody.ACTION_GUARD in [previous, current]:
		_share(fighter, &"guard", current == CombatCharacterBody.ACTION_GUARD)
	if current == CombatCharacterBody.ACTION_DODGE:
		_share(fighter, &"dodge", true)


func _share(fighter, action, is_down):
	for peer in _watchers(fighter).filter(func(it): return it in multiplayer.get_peers()):
		_press.rpc_id(peer, fighter.name, action, is_down)


@rpc("any_peer", "reliable")
func _press(label, action, is_down):
	var fighter = _level.get_node(NodePath(label))
	if is_down:
		fighter.request(action)
	if not is_down or action != &"guard":
		fighter.release(action)
