class_name FigureLoft
extends RefCounted
## Builds a faceted mesh from stacks of eight-sided rings, with one surface for each colour.

const _SIDES := 8

var _skeleton: Skeleton3D
var _bone := -1
var _surfaces: Dictionary[Color, SurfaceTool] = {}


## With a skeleton, the mesh is skinned to it.
func _init(skeleton: Skeleton3D = null) -> void:
	_skeleton = skeleton


## The shapes that follow are measured from this bone, and move with it.
func on_bone(bone_name: String) -> void:
	_bone = _skeleton.find_bone(bone_name)


## Adds a closed shape. Each ring, from the lowest up, is its height, half its width, half its
## depth, and how far forward its middle is.
func add(colour: Color, rings: Array[Vector4]) -> void:
	if not _surfaces.has(colour):
		_surfaces[colour] = _begin(colour)
	var stack: Array[Vector4] = [rings[0] * Vector4(1, 0, 0, 1)]
	stack.append_array(rings)
	stack.append(rings[-1] * Vector4(1, 0, 0, 1))
	for level: int in stack.size() - 1:
		for side: int in _SIDES:
			var low := _corner(stack[level], side)
			var high := _corner(stack[level + 1], side + 1)
			_triangle(_surfaces[colour], [low, _corner(stack[level + 1], side), high])
			_triangle(_surfaces[colour], [low, high, _corner(stack[level], side + 1)])


func finish(node_name: String) -> MeshInstance3D:
	var mesh := ArrayMesh.new()
	for colour: Color in _surfaces:
		_surfaces[colour].commit(mesh)
	var instance := MeshInstance3D.new()
	instance.name = node_name
	instance.mesh = mesh
	if _skeleton:
		instance.skin = _skeleton.create_skin_from_rest_transforms()
		instance.skeleton = ^".."
	return instance


func _triangle(surface: SurfaceTool, corners: PackedVector3Array) -> void:
	var normal := (corners[2] - corners[0]).cross(corners[1] - corners[0])
	if normal.is_zero_approx():
		return
	surface.set_normal(normal.normalized())
	var origin := Vector3.ZERO
	if _skeleton:
		origin = _skeleton.get_bone_global_rest(_bone).origin
		surface.set_bones([_bone, 0, 0, 0])
		surface.set_weights([1.0, 0.0, 0.0, 0.0])
	for corner: Vector3 in corners:
		surface.add_vertex(origin + corner)


static func _begin(colour: Color) -> SurfaceTool:
	var material := StandardMaterial3D.new()
	material.albedo_color = colour
	material.roughness = 0.8
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	surface.set_material(material)
	return surface


static func _corner(ring: Vector4, side: int) -> Vector3:
	var around := Vector2.from_angle(TAU * (side + 0.5) / _SIDES) / cos(PI / _SIDES)
	return Vector3(ring.y * around.y, ring.x, ring.w + ring.z * around.x)
