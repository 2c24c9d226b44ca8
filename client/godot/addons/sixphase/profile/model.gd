@tool
extends RefCounted
## A character as calibration takes it: bones, carried meshes and poses, seen from the model's root.

const FRAMES_PER_SECOND: float = 60.0
## Seconds. Calibration looks no further into a clip.
const LONGEST_CLIP: float = 600.0
## The cosine of the most that a node may lean. An armature that was exported Z up is far beyond it.
const UPRIGHT: float = 0.7
## What exporters call every take. The name of its library then says what it is.
const PLAIN_NAMES: PackedStringArray = ["mixamo_com", "Take 001", "Unreal Take"]

var skeleton_transform := Transform3D.IDENTITY
## The names of the animations that were given to the calibrator, in that order.
var clips: Array[StringName] = []

var _skeleton: Skeleton3D
var _mixer: AnimationMixer
## The skeleton's bones, each after its parent, and where in this list that parent is.
var _bones: PackedInt32Array = []
var _parents: PackedInt32Array = []


func _init(skeleton: Skeleton3D, mixer: AnimationMixer) -> void:
	_skeleton = skeleton
	_mixer = mixer
	for bone: int in skeleton.get_parentless_bones():
		_list_bones(bone, -1)
	var root: Node = mixer.get_node_or_null(mixer.root_node)
	var node: Node3D = skeleton
	while root and node and not _is_model_root(node, root):
		skeleton_transform = node.transform * skeleton_transform
		node = node.get_parent_node_3d()


## Whether an animation is one to calibrate.
static func counts(clip: StringName, sampler: SixphaseClipSampler) -> bool:
	return String(clip).get_file() != "RESET" and sampler.moves_skeleton()


func describe_to(calibrator: SixphaseCalibrator) -> void:
	for index: int in _bones.size():
		calibrator.add_bone(_skeleton.get_bone_name(_bones[index]), _parents[index])
	for child: Node in _skeleton.get_children():
		var attachment := child as BoneAttachment3D
		var bone: int = _skeleton.find_bone(attachment.bone_name) if attachment else -1
		if bone >= 0:
			var rest: Basis = (skeleton_transform * _skeleton.get_bone_global_rest(bone)).basis
			var scale := Transform3D(Basis.from_scale(rest.get_scale()))
			_add_boxes(calibrator, _bones.find(bone), attachment, scale)
	for clip: StringName in _mixer.get_animation_list():
		var sampler := SixphaseClipSampler.new(_skeleton, _mixer, clip)
		if counts(clip, sampler):
			clips.append(clip)
			_add_clip(calibrator, clip, sampler)


static func _is_model_root(node: Node3D, mixer_root: Node) -> bool:
	var holds_all: bool = node == mixer_root or node.is_ancestor_of(mixer_root)
	return holds_all and node.basis.y.normalized().y > UPRIGHT


## Calibration takes clues from a name, but for what comes before a bar.
static func _telling_name(clip: String) -> String:
	var library: String = clip.get_base_dir()
	var animation: String = clip.get_file()
	if not library:
		return animation
	return "%s|%s" % ([animation, library] if animation in PLAIN_NAMES else [library, animation])


func _list_bones(bone: int, parent: int) -> void:
	var index: int = _bones.size()
	_bones.append(bone)
	_parents.append(parent)
	for child: int in _skeleton.get_bone_children(bone):
		_list_bones(child, index)


func _add_boxes(calibrator: SixphaseCalibrator, bone: int, node: Node3D,
		place: Transform3D) -> void:
	if not node.visible or node.top_level:
		return
	var instance := node as MeshInstance3D
	if instance and instance.mesh and not instance.skin:
		var box: AABB = place * instance.mesh.get_aabb()
		calibrator.add_box(bone, box.position, box.end)
	for child: Node in node.get_children():
		var below := child as Node3D
		if below:
			_add_boxes(calibrator, bone, below, place * below.transform)


func _add_clip(calibrator: SixphaseCalibrator, clip: StringName,
		sampler: SixphaseClipSampler) -> void:
	var length: float = minf(_mixer.get_animation(clip).length, LONGEST_CLIP)
	var steps: int = roundi(length * FRAMES_PER_SECOND)
	var frame_time: float = length / maxi(steps, 1)
	var poses: Array[Transform3D] = []
	for frame: int in steps + 1:
		var first: int = poses.size()
		for index: int in _bones.size():
			var parent: int = _parents[index]
			var above: Transform3D = poses[first + parent] if parent >= 0 else skeleton_transform
			poses.append(above * sampler.local_pose(_bones[index], frame * frame_time))
	calibrator.add_clip(_telling_name(clip), frame_time, poses)
