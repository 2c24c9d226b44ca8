@tool
extends RefCounted
## Asks the physics what an area's shapes touch along a path.
##
## Most of a swing touches nothing new, which one box around it shows. Only where that meets
## something is the path halved, until its ends are no further apart than the shape is thick.

## Of one query.
const MOST_TARGETS: int = 64
const MOST_HALVINGS: int = 5
## Of a shape's box, whose scale must not be 0.
const LEAST_SIZE := Vector3.ONE * 0.001

var _area: Area3D
var _character: Node
var _query := PhysicsShapeQueryParameters3D.new()
## It is sized by its transform: physics on a thread would hear of a new size too late.
var _cube := BoxShape3D.new()

# For one sweep.
var _space: PhysicsDirectSpaceState3D
var _known: Array[int]
var _found: Array[Node3D]


## Nothing that is part of [param character], or that it is part of, is a target.
func _init(area: Area3D, character: Node) -> void:
	_area = area
	_character = character
	_query.collide_with_areas = true
	var own: Array[RID] = [area.get_rid()]
	if character is CollisionObject3D:
		own.append((character as CollisionObject3D).get_rid())
	_query.exclude = own


## Returns the targets whose instance ids were not in [param known], and adds those there. Call it
## in a physics tick.
func sweep(path: Array[Transform3D], known: Array[int]) -> Array[Node3D]:
	_space = _area.get_world_3d().direct_space_state
	_known = known
	_found = []
	_query.collision_mask = _area.collision_mask
	for owner_id: int in _area.get_shape_owners():
		var on_area: Transform3D = _area.shape_owner_get_transform(owner_id)
		for index: int in _area.shape_owner_get_shape_count(owner_id):
			var shape: Shape3D = _area.shape_owner_get_shape(owner_id, index)
			var box: AABB = shape.get_debug_mesh().get_aabb()
			for piece: int in path.size() - 1:
				_search(shape, box, path[piece] * on_area, path[piece + 1] * on_area, MOST_HALVINGS)
	return _found


func _search(shape: Shape3D, box: AABB, from: Transform3D, to: Transform3D, halvings: int) -> void:
	var middle: Transform3D = from.interpolate_with(to, 0.5)
	var inverse: Transform3D = middle.affine_inverse()
	var around: AABB = box.merge(inverse * from * box).merge(inverse * to * box)
	var cube := Transform3D(Basis.from_scale(around.size.max(LEAST_SIZE)), around.get_center())
	if _strangers(_cube, middle * cube).is_empty():
		return
	var way: Vector3 = around.size - box.size
	if halvings > 0 and way[way.max_axis_index()] > box.get_shortest_axis_size():
		_search(shape, box, from, middle, halvings - 1)
		_search(shape, box, middle, to, halvings - 1)
		return
	for place: Transform3D in [from, to]:
		for target: Node3D in _strangers(shape, place):
			_known.append(target.get_instance_id())
			_found.append(target)


func _strangers(shape: Shape3D, place: Transform3D) -> Array[Node3D]:
	_query.shape = shape
	_query.transform = place
	var strangers: Array[Node3D] = []
	for touch: Dictionary in _space.intersect_shape(_query, MOST_TARGETS):
		var target: Node3D = touch.collider
		var is_new: bool = not _known.has(touch.collider_id) and not strangers.has(target)
		if target and is_new and not _is_own(target):
			strangers.append(target)
	return strangers


func _is_own(target: Node) -> bool:
	return _character.is_ancestor_of(target) or target.is_ancestor_of(_character)
