class_name FigureSkeleton
extends RefCounted
## The figure's bones, in metres. At rest none is rotated: the limbs hang, and +X is its left.

const HIPS_HEIGHT := 0.98
const HIP_JOINT := Vector3(0.1, -0.05, 0.0)
const THIGH := 0.43
const SHIN := 0.41
const ANKLE_HEIGHT := 0.09
## From the ankle.
const BALL := Vector3(0.0, -0.065, 0.13)
## From the ankle.
const HEEL := Vector3(0.0, -ANKLE_HEIGHT, -0.05)

## The sign of X on each side.
const SIDES: Dictionary[String, float] = {"Left": 1.0, "Right": -1.0}

# Chains of bones, each with its offset from the one before. Limbs are given for the left side.
const _TRUNK: Dictionary[String, Vector3] = {
	"Hips": Vector3(0.0, HIPS_HEIGHT, 0.0),
	"Spine": Vector3(0.0, 0.1, 0.0),
	"Chest": Vector3(0.0, 0.16, 0.0),
	"Neck": Vector3(0.0, 0.24, 0.0),
	"Head": Vector3(0.0, 0.07, 0.0),
}
const _ARM: Dictionary[String, Vector3] = {
	"UpperArm": Vector3(0.225, 0.18, 0.0),
	"LowerArm": Vector3(0.0, -0.28, 0.0),
	"Hand": Vector3(0.0, -0.25, 0.0),
}
const _LEG: Dictionary[String, Vector3] = {
	"UpperLeg": HIP_JOINT,
	"LowerLeg": Vector3(0.0, -THIGH, 0.0),
	"Foot": Vector3(0.0, -SHIN, 0.0),
	"Toes": BALL,
}


static func build() -> Skeleton3D:
	var skeleton := Skeleton3D.new()
	skeleton.name = "Skeleton3D"
	_add_chain(skeleton, _TRUNK, "", -1)
	for side: String in SIDES:
		_add_chain(skeleton, _ARM, side, skeleton.find_bone("Chest"))
		_add_chain(skeleton, _LEG, side, skeleton.find_bone("Hips"))
	skeleton.reset_bone_poses()
	return skeleton


## The name of every bone.
static func bones() -> Array[StringName]:
	var names: Array[StringName] = []
	names.assign(_TRUNK.keys())
	for side: String in SIDES:
		for part: String in _ARM.keys() + _LEG.keys():
			names.append(side + part)
	return names


static func _add_chain(
	skeleton: Skeleton3D, chain: Dictionary[String, Vector3], side: String, parent: int
) -> void:
	var mirror := Vector3(SIDES[side] if side else 1.0, 1.0, 1.0)
	for part: String in chain:
		var bone := skeleton.add_bone(side + part)
		skeleton.set_bone_parent(bone, parent)
		skeleton.set_bone_rest(bone, Transform3D(Basis.IDENTITY, chain[part] * mirror))
		parent = bone
