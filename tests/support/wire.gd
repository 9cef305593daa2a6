class_name Wire
extends MultiplayerPeerExtension
## One end of a transport within this process, whose delay is counted in ticks and whose faults are
## seeded. The server's end has the settings.

## Ticks each way, the most that are added at random, and the share that is lost. What is lost and
## must arrive comes a round trip later, and holds up what follows it.
var delay = 0
var jitter = 0
var loss = 0.0
## While on, nothing arrives at this end.
var is_deaf = false
## Given each packet that this end sends, returns those to send instead.
var tamper = Callable()
var bytes_received = 0

var _id = 1
var _ends = {}
var _dice = RandomNumberGenerator.new()
var _status = CONNECTION_CONNECTED
var _target = 0
var _mode = TRANSFER_MODE_RELIABLE
var _flying = []
var _arrived = []
var _in_order = {}
var _changes = []


func _init():
	_dice.seed = 1


## A `tamper` that makes a client seem to be of another version.
static func change_version(bytes):
	var words = ["protocol", "PROTOCOL"].map(func(it): return it.to_ascii_buffer().hex_encode())
	return [bytes.hex_encode().replace(words[0], words[1]).hex_decode()]


## Returns a client's end.
func admit(id):
	var end = Wire.new()
	end._id = id
	end._status = CONNECTION_CONNECTING
	end._ends[1] = weakref(self)
	_ends[id] = weakref(end)
	end._changes.append([&"peer_connected", 1])
	_changes.append([&"peer_connected", id])
	return end


func _poll():
	while _changes:
		var change = _changes.pop_front()
		if _id != 1:
			var is_up = change[0] == &"peer_connected"
			_status = CONNECTION_CONNECTED if is_up else CONNECTION_DISCONNECTED
		emit_signal(change[0], change[1])
	var now = Engine.get_physics_frames()
	if not is_deaf:
		var due = _flying.filter(func(it): return it.due <= now and it.from in _ends)
		_flying = _flying.filter(func(it): return it.due > now)
		_arrived.append_array(due)


func _put_packet_script(bytes):
	for packet in tamper.call(bytes) if tamper else [bytes]:
		for id in _ends:
			if _target in [0, id] or _target < 0 and id != -_target:
				_send(_ends[id].get_ref(), packet)
	return OK


func _send(end, bytes):
	if end == null:
		return
	var line = self if _id == 1 else end
	var due = Engine.get_physics_frames() + line.delay + line._dice.randi_range(0, line.jitter)
	var is_lost = line._dice.randf() < line.loss
	if _mode == TRANSFER_MODE_RELIABLE:
		due = maxi(due + int(is_lost) * (2 * line.delay + 2), end._in_order.get(_id, 0))
		end._in_order[_id] = due
	elif is_lost or end.is_deaf:
		return
	end.bytes_received += bytes.size()
	end._flying.append({from = _id, bytes = bytes, mode = _mode, due = due})


func _disconnect_peer(id, _force):
	var end = _ends[id].get_ref()
	_ends.erase(id)
	_changes.append([&"peer_disconnected", id])
	if end:
		end._ends.erase(_id)
		end._changes.append([&"peer_disconnected", _id])


func _close():
	_ends.keys().map(_disconnect_peer.bind(true))
	_status = CONNECTION_DISCONNECTED


func _get_packet_script():
	return _arrived.pop_front().bytes


func _get_available_packet_count():
	return _arrived.size()


func _get_packet_peer():
	return _arrived[0].from


func _get_packet_mode():
	return _arrived[0].mode


func _get_packet_channel():
	return 0


func _get_max_packet_size():
	return 1 << 24


func _get_connection_status():
	return _status


func _get_unique_id():
	return _id


func _is_server():
	return _id == 1


func _is_server_relay_supported():
	return true


func _set_target_peer(id):
	_target = id


func _set_transfer_mode(mode):
	_mode = mode


func _get_transfer_mode():
	return _mode


func _set_transfer_channel(_channel):
	pass


func _get_transfer_channel():
	return 0
