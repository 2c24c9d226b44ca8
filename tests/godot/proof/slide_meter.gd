class_name ProofSlideMeter
extends RefCounted
## Slide is the way that each planted foot's stillest point goes over the ground, as a share of the
## way that the body goes in the same frames. So a foot may roll and pivot.

const FLAT := Vector3(1.0, 0.0, 1.0)

var _walker: ProofWalker
var _slid := 0.0
var _travelled := 0.0
var _last_body: Vector3
# Of the points that were planted in the last frame.
var _last_places: Dictionary[int, Vector3] = {}


func _init(walker: ProofWalker) -> void:
	_walker = walker
	walker.posed.connect(_measure)


## Infinite if no foot was ever planted.
func percent() -> float:
	return 100.0 * _slid / _travelled if _travelled > 0.0 else INF


func _measure() -> void:
	var places: Dictionary[int, Vector3] = {}
	var stillest: Dictionary[int, float] = {}
	for point: int in _walker.shown.size():
		if _walker.is_planted(point):
			places[point] = _walker.shown[point] * FLAT
			if _last_places.has(point):
				var foot := _walker.subject.foot_of(point)
				var moved := places[point].distance_to(_last_places[point])
				stillest[foot] = minf(moved, stillest[foot]) if stillest.has(foot) else moved
	for foot: int in stillest:
		_slid += stillest[foot]
		_travelled += _walker.position.distance_to(_last_body)
	_last_places = places
	_last_body = _walker.position
