@tool
class_name SixphaseClipSampler
extends RefCounted
## Where one animation puts a skeleton's bones at any time, without playing it.
##
## A bone that the animation does not move is at rest, and root motion is left in. Nothing in the
## scene is touched. Make a new sampler when the animation's tracks or the skeleton change.

const _NO_TRACK: int = -1

var _animation: Animation
var _motion_scale: float
var _parents: PackedInt32Array = []
var _rests: Array[Transform3D] = []
## Of each bone: its tracks of position, rotation and scale.
var _tracks: Array[Vector3i] = []


## [param clip] is the animation's name in [param mixer]. If there is none, all bones are at rest.
func _init(skeleton: Skeleton3D, mixer: AnimationMixer, clip: StringName) -> void:
	_motion_scale = skeleton.motion_scale
	for bone: int in skeleton.get_bone_count():
		_parents.append(skeleton.get_bone_parent(bone))
		_rests.append(skeleton.get_bone_rest(bone))
		_tracks.append(Vector3i.ONE * _NO_TRACK)
	var root: Node = mixer.get_node_or_null(mixer.root_node)
	if root and mixer.has_animation(clip):
		_animation = mixer.get_animation(clip)
		for track: int in _animation.get_track_count():
			_bind(track, skeleton, root)


## Whether the animation has a track for any bone of the skeleton.
func moves_skeleton() -> bool:
	return _tracks.count(Vector3i.ONE * _NO_TRACK) < _tracks.size()


## A bone's pose in the skeleton's space, as [method Skeleton3D.get_bone_global_pose] would give it
## at [param time]. It samples only that bone and those above it.
func bone_pose(bone: int, time: float) -> Transform3D:
	var pose := Transform3D.IDENTITY
	while bone >= 0:
		pose = local_pose(bone, time) * pose
		bone = _parents[bone]
	return pose


## A bone's pose in its parent's space, as [method Skeleton3D.get_bone_pose] would give it.
func local_pose(bone: int, time: float) -> Transform3D:
	var pose: Transform3D = _rests[bone]
	var tracks: Vector3i = _tracks[bone]
	if tracks.x != _NO_TRACK:
		pose.origin = _animation.position_track_interpolate(tracks.x, time) * _motion_scale
	if tracks.y == _NO_TRACK and tracks.z == _NO_TRACK:
		return pose
	var rotation: Quaternion = (pose.basis.get_rotation_quaternion() if tracks.y == _NO_TRACK
			else _animation.rotation_track_interpolate(tracks.y, time))
	var scale: Vector3 = (pose.basis.get_scale() if tracks.z == _NO_TRACK
			else _animation.scale_track_interpolate(tracks.z, time))
	return Transform3D(Basis(rotation) * Basis.from_scale(scale), pose.origin)


func _bind(track: int, skeleton: Skeleton3D, root: Node) -> void:
	const TYPES: Array[Animation.TrackType] = [
		Animation.TYPE_POSITION_3D, Animation.TYPE_ROTATION_3D, Animation.TYPE_SCALE_3D,
	]
	var slot: int = TYPES.find(_animation.track_get_type(track))
	var path: NodePath = _animation.track_get_path(track)
	if slot < 0 or path.get_subname_count() != 1 or root.get_node_or_null(path) != skeleton:
		return
	var bone: int = skeleton.find_bone(path.get_subname(0))
	if bone >= 0 and _plays(track):
		_tracks[bone][slot] = track


func _plays(track: int) -> bool:
	return (_animation.track_is_enabled(track) and _animation.track_get_key_count(track) > 0
			and _animation.track_get_key_time(track, 0) <= _animation.length)
