@tool
extends RefCounted
## Asks the physics what an area's shapes touch along a path.

## Of one query, and of the places that are tried between two of a path.
const MOST_TARGETS: int = 64
const MOST_PLACES: int = 32

var _area: Area3D
var _character: Node
var _query := PhysicsShapeQueryParameters3D.new()
## It is sized by its transform: physics on a thread would hear of a new radius too late.
var _ball := SphereShape3D.new()


## Nothing that is part of [param character], or that it is part of, is a target.
func _init(area: Area3D, character: Node) -> void:
	_area = area
	_character = character
	_query.collide_with_areas = true


## A target may come more than once. Call it in a physics tick.
func sweep(path: Array[Transform3D]) -> Array[Node3D]:
	var targets: Array[Node3D] = []
	_query.collision_mask = _area.collision_mask
	for owner_id: int in _area.get_shape_owners():
		var on_area: Transform3D = _area.shape_owner_get_transform(owner_id)
		for index: int in _area.shape_owner_get_shape_count(owner_id):
			var places: Array[Transform3D] = []
			for place: Transform3D in path:
				places.append(place * on_area)
			_sweep_shape(_area.shape_owner_get_shape(owner_id, index), places, targets)
	return targets


func _sweep_shape(shape: Shape3D, path: Array[Transform3D], targets: Array[Node3D]) -> void:
	var box: AABB = shape.get_debug_mesh().get_aabb()
	var near: int = _count_near(box, path)
	var found: Array[Node3D] = []
	for piece: int in path.size() - 1 if near > 0 else 0:
		var count: int = _places_between(box, path[piece], path[piece + 1])
		for place: int in range(0 if piece == 0 else 1, count + 1):
			var share: float = float(place) / count
			_touch(shape, path[piece].interpolate_with(path[piece + 1], share), found)
			if found.size() >= near:
				targets.append_array(found)
				return
	targets.append_array(found)


## Most swings touch nothing, and one ball around the whole path shows that.
func _count_near(box: AABB, path: Array[Transform3D]) -> int:
	var around: AABB = path[0] * box
	for place: Transform3D in path:
		around = around.merge(place * box)
	var size: float = maxf(around.size.length() / 2.0, 0.01) / _ball.radius
	var near: Array[Node3D] = []
	_touch(_ball, Transform3D(Basis.from_scale(Vector3.ONE * size), around.get_center()), near)
	return near.size()


## So many that no corner moves further from one to the next than the shape is thick.
static func _places_between(box: AABB, from: Transform3D, to: Transform3D) -> int:
	var farthest: float = 0.0
	for corner: int in 8:
		var point: Vector3 = box.get_endpoint(corner)
		farthest = maxf(farthest, (from * point).distance_to(to * point))
	var size: Vector3 = box.size * from.basis.get_scale().abs()
	var thickness: float = maxf(size[size.min_axis_index()], 0.001)
	return clampi(ceili(farthest / thickness), 1, MOST_PLACES)


func _touch(shape: Shape3D, place: Transform3D, found: Array[Node3D]) -> void:
	_query.shape = shape
	_query.transform = place
	var space: PhysicsDirectSpaceState3D = _area.get_world_3d().direct_space_state
	for touch: Dictionary in space.intersect_shape(_query, MOST_TARGETS):
		var target: Node3D = touch.collider
		if target and target != _area and not _is_own(target) and not found.has(target):
			found.append(target)


func _is_own(target: Node) -> bool:
	return target == _character or _character.is_ancestor_of(target) \
			or target.is_ancestor_of(_character)
