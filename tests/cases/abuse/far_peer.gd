extends SubViewport
## The other end of a line to an arena, with an arena of its own. Both are stepped by hand.

const STEP = 1.0 / 60.0

var arena

var _near
var _path
var _wire = Wire.new()
var _apis = [SceneMultiplayer.new(), SceneMultiplayer.new()]
var _worlds


func _exit_tree():
	get_tree().set_multiplayer(null, get_path())
	_hang_up()


## `tamper` is that of the client's end.
func open(near, far, is_server, tamper = Callable()):
	var tree = near.get_tree()
	_near = near
	_path = near.get_parent().get_path()
	arena = far
	own_world_3d = true
	tree.root.add_child(self)
	tree.set_multiplayer(_apis[int(is_server)], _path)
	tree.set_multiplayer(_apis[int(not is_server)], get_path())
	add_child(Build.with(Node3D.new(), {name = near.get_parent().name}, [far]))
	near.tree_exiting.connect(_hang_up)
	_worlds = [near, far].map(CombatWorld.of)
	_apis[0].multiplayer_peer = _wire
	_apis[1].multiplayer_peer = Build.with(_wire.admit(2), {tamper = tamper})


func exchange():
	for index in 2:
		_apis[index].poll()
		_worlds[index].step(STEP)


func disconnect_client():
	_wire.close()


func _hang_up():
	if _path:
		get_tree().set_multiplayer(null, _path)
		_path = null
		queue_free()
