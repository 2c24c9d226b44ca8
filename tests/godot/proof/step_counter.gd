class_name ProofStepCounter
extends RefCounted
## Holds one foot's footstep signals against its steps.
##
## A step runs from one middle of the foot's swing to the next, by the clips' own phase, and must
## have exactly one signal. Where it spans a stop, or a fade between gaits that are out of step, the
## foot may truly come down again: it may then have one for each descent of the unmodified bones.
## Such a fade may also skip a stance, and where the clips never plant the foot there is no step.

## In heights.
const LEAST_DESCENT := 0.01

var steps := 0
var missed := 0
var extra := 0

var _walker: ProofWalker
var _foot: int
var _has_begun := false
var _is_steady := true
var _has_stood := false
var _signals := 0
var _descents := 0
var _last_stride := Vector2.ZERO
var _is_descending := false
# The foot's highest since it began to rise, or its lowest since it began to descend.
var _extreme := 0.0


func _init(walker: ProofWalker, foot: int) -> void:
	_walker = walker
	_foot = foot
	walker.posed.connect(_follow)
	walker.sixphase.footstep.connect(_on_footstep.unbind(3))


func _on_footstep(foot: StringName) -> void:
	if foot.begins_with("left" if _foot == 0 else "right"):
		_signals += 1


func _follow() -> void:
	_count_descents()
	for point: int in _walker.animated.size():
		if _walker.subject.foot_of(point) == _foot:
			_has_stood = _has_stood or _walker.is_planted(point) or _walker.probe.moving == 0.0
	var stride := _walker.probe.stride * (1.0 if _foot == 0 else -1.0)
	if not _walker.probe.is_steady():
		_is_steady = false
		stride = Vector2.ZERO
	elif stride.x < 0.0 and _last_stride.y > 0.0 and stride.y <= 0.0:
		_end_step()
	_last_stride = stride


func _end_step() -> void:
	if _has_begun:
		var is_step := _is_steady or _has_stood
		steps += int(is_step)
		missed += int(is_step and _signals == 0)
		extra += maxi(_signals - (1 if _is_steady else maxi(_descents, 1)), 0)
	_has_begun = true
	_is_steady = true
	_has_stood = false
	_signals = 0
	_descents = 0


func _count_descents() -> void:
	var level := INF
	for point: int in _walker.animated.size():
		if _walker.subject.foot_of(point) == _foot:
			level = minf(level, _walker.animated[point].y / _walker.height())
	_extreme = minf(_extreme, level) if _is_descending else maxf(_extreme, level)
	if absf(level - _extreme) > LEAST_DESCENT:
		_is_descending = not _is_descending
		_descents += int(_is_descending)
		_extreme = level
