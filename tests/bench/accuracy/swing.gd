extends RefCounted
## One clip of one rig, with a blade on one limb.

const BLADE_RADIUS = 0.03

var rig: String
var scene: PackedScene
var clip: String
## A bone, or a node on a rig without a skeleton.
var limb: String
## The blade's ends, in the limb's space.
var base: Vector3
var tip: Vector3


func title() -> String:
	return "%s/%s/%s" % [rig, clip, limb]


## A fresh model, away from the origin and turned, so that mixed-up spaces show.
func instantiate() -> Node3D:
	var model: Node3D = scene.instantiate()
	model.position = Vector3(3.0, 0.5, -2.0)
	model.rotation.y = 0.7
	return model


static func player_of(model: Node) -> AnimationPlayer:
	return model.find_children("*", "AnimationPlayer")[0]


static func skeleton_of(model: Node) -> Skeleton3D:
	var found := model.find_children("*", "Skeleton3D")
	return null if found.is_empty() else found[0]
