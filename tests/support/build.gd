class_name Build
## Makes nodes, resources and shapes in one expression.


## Sets `properties` on `object`, gives it `children` and returns it.
static func with(object, properties = {}, children = []):
	for property in properties:
		assert(property in object, "%s has no property %s" % [object, property])
		object.set(property, properties[property])
	for child in children:
		object.add_child(child, true)
	return object


static func sphere(radius):
	return with(SphereShape3D.new(), {radius = radius})


static func box(size):
	return with(BoxShape3D.new(), {size = size})


static func capsule(radius, height):
	return with(CapsuleShape3D.new(), {radius = radius, height = height})


static func cylinder(radius, height):
	return with(CylinderShape3D.new(), {radius = radius, height = height})


static func box_hull(size):
	return with(BoxMesh.new(), {size = size}).create_convex_shape()


static func box_mesh(size):
	return with(BoxMesh.new(), {size = size}).create_trimesh_shape()


static func collision(shape, position = Vector3.ZERO):
	return with(CollisionShape3D.new(), {shape = shape, position = position})


## Gives a body or an area a shape and a place.
static func solid(collider, shape, position = Vector3.ZERO):
	return with(collider, {position = position}, [collision(shape)])


## Gives `node` a CombatVitals child called Vitals.
static func alive(node, properties = {}):
	return with(node, {}, [with(CombatVitals.new(), properties.merged({name = "Vitals"}))])


## A player so far off that everyone with a `detail_distance` is at the last level.
static func far_player():
	var settings = {detail_focus = true, auto_move = false, position = Vector3.UP * 500}
	return solid(with(CombatCharacterBody.new(), settings), capsule(0.4, 1.8), settings.position)


## A GridMap with one cubic cell, centred on its origin.
static func grid_map(edge):
	var library = MeshLibrary.new()
	library.create_item(0)
	library.set_item_shapes(0, [box(Vector3.ONE * edge), Transform3D.IDENTITY])
	var map = with(GridMap.new(), {mesh_library = library, cell_size = Vector3.ONE * edge})
	with(map, {cell_center_x = false, cell_center_y = false, cell_center_z = false})
	map.set_cell_item(Vector3i.ZERO, 0)
	return map


## A floor of 3200 triangles at height 0.
static func mesh_floor():
	var plane = PlaneMesh.new()
	with(plane, {size = Vector2(8, 8), subdivide_width = 39, subdivide_depth = 39})
	return solid(with(StaticBody3D.new(), {name = "Floor"}), plane.create_trimesh_shape())
