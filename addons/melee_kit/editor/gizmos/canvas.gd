@tool
extends MeshInstance3D
## Shows a sketch in the 3D viewports. It is no part of the edited scene.

const Handle := preload("handle.gd")
const Sketch := preload("sketch.gd")
const Widgets := preload("../widgets.gd")

## The render layer of the editor's own gizmos, which cameras and thumbnails leave out.
const GIZMO_LAYER := 1 << 26

var _shown: Array = []
var _line_material := _material(true)
var _face_material := _material(false)
var _handle_material := _material(true)


func _init() -> void:
	mesh = ArrayMesh.new()
	layers = GIZMO_LAYER
	cast_shadow = SHADOW_CASTING_SETTING_OFF
	_handle_material.albedo_texture = Widgets.icon(&"Editor3DHandle")
	_handle_material.use_point_size = true
	_handle_material.point_size = _handle_material.albedo_texture.get_width()
	_handle_material.render_priority = 1


## [param lit] is the index of the handle under the mouse, or -1.
func show_sketch(sketch: Sketch, lit: int) -> void:
	var points := PackedVector3Array()
	var colors := PackedColorArray()
	for handle: Handle in sketch.handles:
		colors.append(Color.YELLOW if points.size() == lit else Color.WHITE)
		points.append(handle.position)
	# An idle editor draws no frames until something changes.
	var content: Array = [sketch.lines, sketch.line_colors, sketch.faces, points, lit]
	if content == _shown:
		return
	_shown = content
	mesh.clear_surfaces()
	_add_surface(Mesh.PRIMITIVE_TRIANGLES, sketch.faces, sketch.face_colors, _face_material)
	_add_surface(Mesh.PRIMITIVE_LINES, sketch.lines, sketch.line_colors, _line_material)
	_add_surface(Mesh.PRIMITIVE_POINTS, points, colors, _handle_material)


func _add_surface(
	kind: Mesh.PrimitiveType, points: PackedVector3Array, colors: PackedColorArray, look: Material
) -> void:
	if points.is_empty():
		return
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = points
	arrays[Mesh.ARRAY_COLOR] = colors
	mesh.add_surface_from_arrays(kind, arrays)
	mesh.surface_set_material(mesh.get_surface_count() - 1, look)


static func _material(is_on_top: bool) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.cull_mode = BaseMaterial3D.CULL_DISABLED
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	material.disable_fog = true
	material.no_depth_test = is_on_top
	return material
