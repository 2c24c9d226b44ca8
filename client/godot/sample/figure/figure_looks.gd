class_name FigureLooks
extends RefCounted
## The shapes and colours of the figure and its sword.

const _CLOTH := Color("2f6fb5")
const _HOSE := Color("39415a")
const _LEATHER := Color("7a4e32")
const _STEEL := Color("c3ccd6")
const _BRASS := Color("e3b04b")
const _PLUME := Color("d9503f")
const _SHADOW := Color("1b1e29")


static func body(skeleton: Skeleton3D) -> MeshInstance3D:
	var loft := FigureLoft.new(skeleton)
	_add_trunk(loft)
	_add_head(loft)
	for side: String in FigureSkeleton.SIDES:
		_add_arm(loft, side)
		_add_leg(loft, side)
	return loft.finish("Body")


## The sword, placed for a hand's bone. Its blade lies along its own Y axis.
static func sword() -> MeshInstance3D:
	var loft := FigureLoft.new()
	loft.add(_BRASS, [
		Vector4(-0.13, 0.012, 0.012, 0.0),
		Vector4(-0.105, 0.028, 0.028, 0.0),
		Vector4(-0.08, 0.014, 0.014, 0.0),
	])
	loft.add(_LEATHER, [Vector4(-0.08, 0.016, 0.016, 0.0), Vector4(0.07, 0.016, 0.016, 0.0)])
	loft.add(_BRASS, [Vector4(0.07, 0.02, 0.09, 0.0), Vector4(0.1, 0.02, 0.11, 0.0)])
	loft.add(_STEEL, [
		Vector4(0.1, 0.01, 0.036, 0.0),
		Vector4(0.72, 0.008, 0.03, 0.0),
		Vector4(0.85, 0.001, 0.001, 0.0),
	])
	var instance := loft.finish("Sword")
	instance.position = Vector3(0.0, -0.055, 0.0)
	instance.rotation.x = PI / 2.0
	return instance


static func _add_trunk(loft: FigureLoft) -> void:
	loft.on_bone("Hips")
	loft.add(_CLOTH, [Vector4(-0.17, 0.205, 0.145, 0.0), Vector4(0.04, 0.155, 0.11, 0.0)])
	loft.add(_BRASS, [Vector4(-0.19, 0.21, 0.15, 0.0), Vector4(-0.17, 0.207, 0.147, 0.0)])
	loft.add(_LEATHER, [Vector4(0.03, 0.163, 0.118, 0.0), Vector4(0.09, 0.158, 0.115, 0.0)])
	loft.add(_BRASS, [Vector4(0.025, 0.035, 0.012, 0.118), Vector4(0.095, 0.035, 0.012, 0.115)])
	loft.on_bone("Spine")
	loft.add(_CLOTH, [Vector4(-0.04, 0.14, 0.1, 0.0), Vector4(0.2, 0.16, 0.11, 0.0)])
	loft.on_bone("Chest")
	loft.add(_STEEL, [
		Vector4(-0.03, 0.158, 0.115, 0.0),
		Vector4(0.11, 0.195, 0.14, 0.012),
		Vector4(0.2, 0.185, 0.115, 0.0),
		Vector4(0.245, 0.09, 0.075, 0.0),
	])
	loft.on_bone("Neck")
	loft.add(_PLUME, [
		Vector4(-0.02, 0.1, 0.095, 0.0),
		Vector4(0.02, 0.105, 0.1, 0.0),
		Vector4(0.06, 0.06, 0.06, 0.0),
	])


static func _add_head(loft: FigureLoft) -> void:
	loft.on_bone("Head")
	loft.add(_STEEL, [
		Vector4(-0.02, 0.085, 0.095, 0.012),
		Vector4(0.04, 0.108, 0.122, 0.012),
		Vector4(0.1, 0.11, 0.125, 0.012),
	])
	loft.add(_SHADOW, [Vector4(0.1, 0.095, 0.105, 0.012), Vector4(0.13, 0.095, 0.105, 0.012)])
	loft.add(_STEEL, [Vector4(0.09, 0.111, 0.075, -0.04), Vector4(0.14, 0.111, 0.075, -0.04)])
	loft.add(_STEEL, [
		Vector4(0.13, 0.112, 0.128, 0.012),
		Vector4(0.19, 0.098, 0.11, 0.006),
		Vector4(0.245, 0.045, 0.055, 0.0),
	])
	loft.add(_BRASS, [Vector4(0.02, 0.012, 0.01, 0.136), Vector4(0.16, 0.014, 0.01, 0.136)])
	loft.add(_PLUME, [
		Vector4(0.17, 0.012, 0.07, -0.11),
		Vector4(0.26, 0.026, 0.125, -0.055),
		Vector4(0.32, 0.012, 0.07, -0.05),
	])


static func _add_arm(loft: FigureLoft, side: String) -> void:
	loft.on_bone(side + "UpperArm")
	loft.add(_STEEL, [
		Vector4(-0.09, 0.075, 0.082, 0.0),
		Vector4(0.01, 0.082, 0.088, 0.0),
		Vector4(0.065, 0.04, 0.05, 0.0),
	])
	loft.add(_CLOTH, [Vector4(-0.3, 0.042, 0.045, 0.0), Vector4(-0.05, 0.058, 0.062, 0.0)])
	loft.on_bone(side + "LowerArm")
	loft.add(_CLOTH, [
		Vector4(-0.08, 0.045, 0.047, 0.0),
		Vector4(0.0, 0.048, 0.05, 0.0),
		Vector4(0.035, 0.025, 0.025, 0.0),
	])
	loft.add(_LEATHER, [Vector4(-0.25, 0.034, 0.036, 0.0), Vector4(-0.07, 0.056, 0.058, 0.0)])
	loft.on_bone(side + "Hand")
	loft.add(_HOSE, [
		Vector4(-0.105, 0.03, 0.04, 0.0),
		Vector4(-0.06, 0.044, 0.054, 0.0),
		Vector4(0.015, 0.028, 0.032, 0.0),
	])


static func _add_leg(loft: FigureLoft, side: String) -> void:
	loft.on_bone(side + "UpperLeg")
	loft.add(_HOSE, [
		Vector4(-0.44, 0.055, 0.058, 0.0),
		Vector4(-0.12, 0.082, 0.088, 0.0),
		Vector4(0.03, 0.06, 0.07, 0.0),
	])
	loft.on_bone(side + "LowerLeg")
	loft.add(_STEEL, [
		Vector4(-0.06, 0.045, 0.04, 0.03),
		Vector4(0.0, 0.06, 0.058, 0.02),
		Vector4(0.055, 0.04, 0.035, 0.025),
	])
	loft.add(_HOSE, [Vector4(-0.14, 0.056, 0.06, 0.0), Vector4(0.0, 0.054, 0.056, 0.0)])
	loft.add(_LEATHER, [
		Vector4(-0.42, 0.043, 0.048, 0.0),
		Vector4(-0.17, 0.062, 0.068, 0.0),
		Vector4(-0.11, 0.072, 0.078, 0.0),
	])
	loft.on_bone(side + "Foot")
	loft.add(_LEATHER, [
		Vector4(-0.09, 0.054, 0.11, 0.045),
		Vector4(-0.04, 0.054, 0.11, 0.045),
		Vector4(0.03, 0.043, 0.05, 0.0),
	])
	loft.on_bone(side + "Toes")
	loft.add(_LEATHER, [
		Vector4(-0.025, 0.054, 0.06, 0.025),
		Vector4(0.01, 0.052, 0.058, 0.025),
		Vector4(0.032, 0.04, 0.04, 0.01),
	])
