@tool
class_name SixphaseProfile
extends SixphaseProfilePart
## A character's rig, and the hits, footfalls and speeds of its animations.
##
## The Calibrate button of [Sixphase3D] makes one, as does [SixphaseCalibration]. Correct what you
## like: it is kept when you calibrate again. Characters of one model can share a profile, whatever
## their sizes, since its lengths are those below the model's root.

## The version of the saved form that this release writes. Every later release reads it.
const FORMAT: int = 1
const _Problems := preload("problems.gd")

## By the names that the animations have in their [AnimationMixer].
@export var clips: Dictionary[StringName, SixphaseClip] = {}:
	set(value):
		_adopt(value.values(), clips.values())
		clips = value
		_edited()

@export_group("Rig")
## The parts of the body that are followed. Once you correct these or the [member feet], neither
## is looked for again, until you empty both lists.
@export var regions: Array[SixphaseRegion] = []:
	set(value):
		_adopt(value, regions)
		regions = value
		_edited()
## The feet that step, and that are planted.
@export var feet: Array[SixphaseFoot] = []:
	set(value):
		_adopt(value, feet)
		feet = value
		_edited()
## Of the character when it stands. Strengths are measured in it.
@export_range(0.0, 5.0, 0.001, "or_greater", "suffix:m") var height: float = 0.0:
	set(value):
		height = value
		_edited()
## It is 1, unless the model was imported at a size that no body has.
@export_range(0.0, 1.0, 0.0001, "or_greater") var meters_per_unit: float = 0.0:
	set(value):
		meters_per_unit = value
		_edited()
## The way that the character faces in the model, and so where its blows go; or zero if that is
## not known.
@export var forward: Vector3:
	set(value):
		forward = value
		_edited()
## Where the skeleton is, as seen from the model's root.
@export var skeleton_transform: Transform3D:
	set(value):
		skeleton_transform = value
		_edited()

@export_group("Speeds")
## The ground speed of its plainest walk, or 0 if it has none.
@export_range(0.0, 10.0, 0.001, "or_greater", "suffix:m/s") var walk_speed: float = 0.0:
	set(value):
		walk_speed = value
		_edited()
## The ground speed of its plainest run, or 0 if it has none.
@export_range(0.0, 10.0, 0.001, "or_greater", "suffix:m/s") var run_speed: float = 0.0:
	set(value):
		run_speed = value
		_edited()
## The ground speed of its plainest sprint, or 0 if it has none.
@export_range(0.0, 10.0, 0.001, "or_greater", "suffix:m/s") var sprint_speed: float = 0.0:
	set(value):
		sprint_speed = value
		_edited()
## The ground speed of its plainest crouched walk, or 0 if it has none.
@export_range(0.0, 10.0, 0.001, "or_greater", "suffix:m/s") var crouch_speed: float = 0.0:
	set(value):
		crouch_speed = value
		_edited()

## The [constant FORMAT] of the release that made it.
@export_storage var format: int = 0
## Of each property as it was last measured, a digest, against which a correction shows.
@export_storage var measured: Dictionary[StringName, String] = {}


func _init() -> void:
	format = FORMAT # Godot would not save a default.


## What is wrong with it for this character, as sentences that name the cure.
func problems(skeleton: Skeleton3D, mixer: AnimationMixer) -> PackedStringArray:
	if format > FORMAT:
		return ["The profile is from a later Sixphase. Update the addon."]
	return _Problems.new(regions, feet, clips).find(skeleton, mixer)


## Where [param point] is in the world now; or where the skeleton is, if that lacks its bone.
func locate(point: SixphasePoint, skeleton: Skeleton3D) -> Vector3:
	var bone: int = skeleton.find_bone(point.bone) if point else -1
	if bone < 0:
		return skeleton.global_position
	var pose: Transform3D = skeleton_transform * skeleton.get_bone_global_pose(bone)
	var place: Vector3 = pose.origin + pose.basis.orthonormalized() * point.offset
	return skeleton.global_transform * skeleton_transform.affine_inverse() * place
