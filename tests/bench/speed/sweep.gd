extends Node3D
## The usual careful hitbox: eight capsule queries from the last pose to this one.

signal hit_landed(target: Object)

const START := 0.3
const END := 0.45
const STEPS := 8
const MIDDLE := Transform3D(Basis.IDENTITY, Vector3(0, 0.5, 0))

var player: AnimationPlayer
var _query := PhysicsShapeQueryParameters3D.new()
var _last: Transform3D
var _active := false
var _hit: Dictionary[int, bool] = {}


func _ready() -> void:
	var blade := CapsuleShape3D.new()
	blade.radius = 0.03
	blade.height = 1.06
	_query.shape = blade
	_query.collision_mask = 4


func _physics_process(_delta: float) -> void:
	var time := player.current_animation_position if player.is_playing() else 0.0
	var inside := time >= START and time <= END
	if not inside and not _active:
		return
	var now := global_transform
	if not _active:
		_hit.clear()
		_last = now
	var space := get_world_3d().direct_space_state
	for step in STEPS:
		_query.transform = _last.interpolate_with(now, (step + 1.0) / STEPS) * MIDDLE
		for result in space.intersect_shape(_query):
			var id: int = result.collider_id
			if not _hit.has(id):
				_hit[id] = true
				hit_landed.emit(result.collider)
	_last = now
	_active = inside
