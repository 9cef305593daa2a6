extends Node
## Dresses the knight that is under this node's parent as one kind of enemy.

## Replaces the surcoat, cape and plume.
@export var cloth: Material
## Replaces the plate.
@export var armour: Material
## Worn on the head bone.
@export var headgear: PackedScene
## Scales the model and its weapon, but not the fighter's collision shape.
@export_range(0.5, 2.0, 0.05) var size := 1.0


func _ready() -> void:
	var skeleton: Skeleton3D = get_parent().find_child("Skeleton3D", true, false)
	var body: MeshInstance3D = skeleton.get_node("Body")
	var materials := {"team": cloth, "steel": armour}
	for surface in body.mesh.get_surface_count():
		var worn: Material = materials.get(body.mesh.surface_get_material(surface).resource_name)
		body.set_surface_override_material(surface, worn)
	var head := BoneAttachment3D.new()
	head.bone_name = "head"
	head.add_child(headgear.instantiate())
	skeleton.add_child(head)
	skeleton.get_parent_node_3d().scale *= size
