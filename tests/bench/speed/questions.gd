extends Node3D
## Asks the engine only what an exact trace has to be told, for all knights in one loop. It builds
## no stroke and tests no shape, and takes each swing to hit.

signal began
signal ticked
signal ended
signal hit_landed(target: Object)

const Sweep = preload("sweep.gd")
const TICK := 1.0 / 60.0

var players: Array[AnimationPlayer] = []
var hands: Array[Node3D] = []
var targets: Array[StaticBody3D] = []
var ground: RID

## Answers, which nothing uses.
var _place: Transform3D
var _size: Variant
var _query := PhysicsShapeQueryParameters3D.new()
var _ray := PhysicsRayQueryParameters3D.new()


func _ready() -> void:
	var sphere := SphereShape3D.new()
	sphere.radius = 1.4
	_query.shape = sphere
	_query.collide_with_areas = true
	_query.exclude = [ground]


func _physics_process(_delta: float) -> void:
	var space := get_world_3d().direct_space_state
	# A target may cross a blade between two queries, and a script may seek or speed up a clip.
	for target in targets:
		_place = target.global_transform
	for index in players.size():
		var player := players[index]
		var time := player.current_animation_position if player.is_playing() else 0.0
		if time > Sweep.START - TICK and time < Sweep.END + TICK:
			_follow(space, hands[index], targets[index], time)


func _follow(
	space: PhysicsDirectSpaceState3D, hand: Node3D, target: StaticBody3D, time: float
) -> void:
	var hilt := Transform3D(Basis.IDENTITY, hand.global_position)
	_place = hand.transform
	if time <= Sweep.START:
		return
	var is_first := time <= Sweep.START + TICK
	# Once it is hit, a target is left out of the queries. This mask finds none.
	_query.collision_mask = 1 if is_first else 2
	_query.transform = hilt
	for found in space.intersect_shape(_query):
		_strike(space, found.rid, hilt.origin, target)
	if is_first:
		began.emit()
	ticked.emit()
	if time >= Sweep.END:
		ended.emit()


func _strike(
	space: PhysicsDirectSpaceState3D, body: RID, hilt: Vector3, target: StaticBody3D
) -> void:
	_size = PhysicsServer3D.shape_get_data(PhysicsServer3D.body_get_shape(body, 0))
	_place = PhysicsServer3D.body_get_shape_transform(body, 0)
	_ray.from = hilt
	_ray.to = hilt + Vector3.UP
	space.intersect_ray(_ray)
	var hit := CombatHit.new()
	target.call(&"take_hit", hit)
	hit_landed.emit(hit)
