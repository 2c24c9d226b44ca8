@tool
extends RefCounted
## The path of a hitbox through one frame.
##
## A whole swing can fall between two frames, and a straight line between them would cut its corner.
## So the path is the clip's own, bent to begin and end where the hitbox really was.

const Arc := preload("arc.gd")
## Seconds of a clip, over which its motion is taken for straight.
const STRAIGHT: float = 1.0 / 90.0
const MOST_PIECES: int = 32
## A character that goes further in a frame than this many times the hitbox's reach was teleported.
const FARTHEST: float = 2.0

var _from: float
var _to: float
var _first: Transform3D
var _last: Transform3D
var _has_first: bool = false
var _character: Vector3

var _sampler: SixphaseClipSampler
var _bone: int
var _on_bone: Transform3D
## The length of a clip that loops, and else 0.
var _lap: float = 0.0


## The hitbox is at [param last], now that its clip has played from [param from] to [param to].
func _init(last: Transform3D, from: float, to: float) -> void:
	_first = last
	_last = last
	_from = from
	_to = to


func hang_on(attachment: BoneAttachment3D, sampler: SixphaseClipSampler, clip: Animation) -> void:
	_sampler = sampler
	_bone = attachment.bone_idx
	_on_bone = attachment.global_transform.affine_inverse() * _last
	_lap = clip.length if clip.loop_mode == Animation.LOOP_LINEAR else 0.0


## Begins where the play's last arc ended, unless a seek or a teleport lies between. It may be null.
func follow(before: Arc, character: Vector3) -> void:
	_character = character
	if not before or not (is_equal_approx(before._to, _from) or _lap > 0.0):
		return
	var reach: float = character.distance_to(_last.origin)
	if character.distance_to(before._character) <= FARTHEST * reach:
		_first = before._last
		_has_first = true


## Places along it, from [param begin] to [param end] of the frame, with straight lines between.
func path(begin: float, end: float) -> Array[Transform3D]:
	var span: float = (_to - _from) * (end - begin)
	if not _sampler or (_has_first and _to - _from <= STRAIGHT * 2.0):
		return [_first.interpolate_with(_last, begin), _first.interpolate_with(_last, end)]
	var last_error: Transform3D = _last * _in_clip(1.0).affine_inverse()
	var first_error: Transform3D = last_error
	if _has_first:
		first_error = _first * _in_clip(0.0).affine_inverse()
	var pieces: int = clampi(ceili(span / STRAIGHT), 1, MOST_PIECES)
	var places: Array[Transform3D] = []
	for piece: int in pieces + 1:
		var share: float = lerpf(begin, end, float(piece) / pieces)
		places.append(first_error.interpolate_with(last_error, share) * _in_clip(share))
	return places


func _in_clip(share: float) -> Transform3D:
	var time: float = lerpf(_from, _to, share)
	return _sampler.bone_pose(_bone, fmod(time, _lap) if _lap > 0.0 else time) * _on_bone
