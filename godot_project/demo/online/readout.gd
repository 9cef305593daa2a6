extends Label
## The ping, the largest correction and the download of the last second.

@export var network: CombatNetwork

var _seconds := 1.0
var _correction := 0.0
var _received := 0


func _physics_process(delta: float) -> void:
	_seconds += delta
	_correction = maxf(_correction, network.correction)
	if _seconds < 1.0:
		return
	var received: int = network.get_stats().bytes_received
	if multiplayer.is_server():
		var guests := network.get_peers().size()
		text = "Hosting, with %d of 3 guests" % guests
	else:
		var rate := maxi(received - _received, 0) / 1000.0 / _seconds
		var figures := [network.ping * 1000.0, _correction * 100.0, rate]
		text = "Ping %d ms     Correction %.1f cm     Download %.1f kB/s" % figures
	_seconds = 0.0
	_correction = 0.0
	_received = received
