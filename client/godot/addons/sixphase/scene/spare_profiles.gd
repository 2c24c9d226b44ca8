@tool
extends RefCounted
## Profiles for characters that were given none: measured at their start, once for each model.

const Surroundings := preload("surroundings.gd")


class Spare:
	var profile: SixphaseProfile
	var failure: String


static var _measured: Dictionary[Array, Spare] = {}


static func find(around: Surroundings) -> Spare:
	var key: Array = _model_of(around)
	if not _measured.has(key):
		var calibration := SixphaseCalibration.new()
		var spare := Spare.new()
		spare.profile = calibration.run(around.skeleton, around.mixer)
		spare.failure = "" if spare.profile else calibration.error
		_measured[key] = spare
	return _measured[key]


## One library of animations may serve skeletons of many builds.
static func _model_of(around: Surroundings) -> Array:
	var skeleton: Skeleton3D = around.skeleton
	var key: Array = [skeleton.get_concatenated_bone_names(), skeleton.motion_scale]
	for bone: int in skeleton.get_bone_count():
		key.append(skeleton.get_bone_rest(bone).origin)
	var root: Node = around.mixer.get_node(around.mixer.root_node)
	var between: Node3D = skeleton
	while between and between != root and root.is_ancestor_of(between):
		key.append(between.transform)
		between = between.get_parent_node_3d()
	for clip: StringName in around.mixer.get_animation_list():
		var animation: Animation = around.mixer.get_animation(clip)
		var path: String = animation.resource_path
		key.append([clip, path if path else str(animation.get_instance_id())])
	return key
