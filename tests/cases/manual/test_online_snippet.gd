extends TestCase
## Runs the manual's online level over ENet, on this machine's own address and a free port.

const Manual = preload("manual.gd")

var _roots = []


func _exit_tree():
	for path in _roots:
		get_tree().get_multiplayer(path).multiplayer_peer.close()
		get_tree().set_multiplayer(null, path)


func test_the_guest_is_driven_from_the_second_window():
	var code = Manual.snippet("tutorials/online.md#two-players-in-eight-lines")
	check(code.count("\n") < 10)
	var probe = PacketPeerUDP.new()
	probe.bind(0, "127.0.0.1")
	code = code.replace("7777", str(probe.get_local_port()))
	probe.close()
	code = code.replace("\tif ", '\tpeer.set_bind_ip("127.0.0.1")\n\tif ')
	var host = _open(code)
	var guest = _open(code.replace("OS.get_cmdline_args()", '["--join"]')).get_node("Guest")
	var is_own = func():
		OS.delay_msec(1)
		return CombatWorld.of(guest).is_local(guest)
	check(await until(is_own, 5000))
	guest.get_node("Input").enabled = false
	await ticks(30)
	guest.move_intent = Vector3.BACK
	var has_walked = func():
		OS.delay_msec(1)
		return host.get_node("Guest").position.z > 2.0
	check(await until(has_walked, 5000))


func _open(code):
	var viewport = Build.with(SubViewport.new(), {own_world_3d = true})
	add_child(viewport)
	_roots.append(viewport.get_path())
	get_tree().set_multiplayer(SceneMultiplayer.new(), viewport.get_path())
	var ground = Build.solid(StaticBody3D.new(), Build.box(Vector3(80, 1, 80)), Vector3.DOWN / 2)
	var guest = Build.with(OnlineCase.PLAYER.instantiate(), {name = "Guest"})
	var level = Build.with(Manual.attach(Node3D.new(), code), {name = "Level"})
	viewport.add_child(Build.with(level, {}, [ground, guest, CombatNetwork.new()]))
	return level
