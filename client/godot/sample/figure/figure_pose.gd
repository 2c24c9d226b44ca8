class_name FigurePose
extends RefCounted
## One pose, as an animator's controls, and the bones' rotations that follow from them.
##
## Lengths are in metres, and angles in degrees. The legs reach for their feet by inverse
## kinematics, so a foot stays where it is put whatever the hips do.

## The figure on guard, where each move starts and ends.
## [br]- Hips: their offset from the rest pose.
## [br]- Pelvis, Chest: lean forward, turn left, tilt right.
## [br]- Arm: raise forward, swing left, twist.
## [br]- Elbow: bend, twist the forearm, lower the wrist.
## [br]- Foot: the place of the flat sole, below the ankle.
## [br]- Roll: raise the heel (or the toes, if negative), turn left.
const GUARD: Dictionary[String, Vector3] = {
	"Hips": Vector3(0.0, -0.03, 0.0),
	"Pelvis": Vector3.ZERO,
	"Chest": Vector3(3, 0, 0),
	"LeftArm": Vector3(-4, 0, -10),
	"LeftElbow": Vector3(25, 0, 0),
	"RightArm": Vector3(2, 0, -8),
	"RightElbow": Vector3(45, 0, 20),
	"LeftFoot": Vector3(0.13, 0.0, 0.06),
	"LeftRoll": Vector3(0, 6, 0),
	"RightFoot": Vector3(-0.13, 0.0, -0.06),
	"RightRoll": Vector3(0, -10, 0),
}

const _ARM_SPREAD := 9.0
const _LONGEST_LEG := 0.998 * (FigureSkeleton.THIGH + FigureSkeleton.SHIN)

var controls: Dictionary[String, Vector3] = GUARD.duplicate()


## Takes the controls that differ from [constant GUARD].
func _init(changes: Dictionary[String, Vector3] = {}) -> void:
	controls.merge(changes, true)


func blended(other: FigurePose, weight: float) -> FigurePose:
	var pose := FigurePose.new()
	for control: String in controls:
		pose.controls[control] = controls[control].lerp(other.controls[control], weight)
	return pose


func hips_position() -> Vector3:
	return Vector3.UP * FigureSkeleton.HIPS_HEIGHT + controls["Hips"]


## Each bone's rotation from its parent.
func rotations() -> Dictionary[StringName, Basis]:
	var half_chest := _turn(controls["Chest"] / 2.0)
	# The head undoes most of the trunk's turn, to keep its eyes on what is ahead.
	var half_gaze := _turn((controls["Pelvis"] + controls["Chest"]) * -0.4)
	var bones: Dictionary[StringName, Basis] = {
		&"Hips": _turn(controls["Pelvis"]),
		&"Spine": half_chest,
		&"Chest": half_chest,
		&"Neck": half_gaze,
		&"Head": half_gaze,
	}
	for side: String in FigureSkeleton.SIDES:
		_pose_arm(bones, side)
		_pose_leg(bones, side)
	return bones


func _pose_arm(bones: Dictionary[StringName, Basis], side: String) -> void:
	var arm := controls[side + "Arm"]
	var elbow := controls[side + "Elbow"]
	var aim := _turn(Vector3(-arm.x, arm.y, _ARM_SPREAD * FigureSkeleton.SIDES[side]))
	bones[side + "UpperArm"] = aim * _yaw(arm.z)
	bones[side + "LowerArm"] = _pitch(-elbow.x) * _yaw(elbow.y)
	bones[side + "Hand"] = _pitch(elbow.z)


func _pose_leg(bones: Dictionary[StringName, Basis], side: String) -> void:
	var roll := controls[side + "Roll"]
	var sole := controls[side + "Foot"]
	var heading := _yaw(roll.y)
	var foot := heading * _pitch(roll.x)
	var pivot := FigureSkeleton.BALL if roll.x > 0.0 else FigureSkeleton.HEEL
	var ankle := sole + Vector3.UP * FigureSkeleton.ANKLE_HEIGHT + heading * pivot - foot * pivot

	var pelvis := bones[&"Hips"]
	var joint := FigureSkeleton.HIP_JOINT * Vector3(FigureSkeleton.SIDES[side], 1.0, 1.0)
	var reach := (ankle - hips_position() - pelvis * joint).limit_length(_LONGEST_LEG)
	var up := -reach.normalized()
	var hinge := heading.x.slide(up).normalized()
	var straight := Basis(hinge, up, hinge.cross(up))
	var thigh := straight * _pitch(-_angle(FigureSkeleton.THIGH, reach, FigureSkeleton.SHIN))
	var shin := straight * _pitch(_angle(FigureSkeleton.SHIN, reach, FigureSkeleton.THIGH))

	bones[side + "UpperLeg"] = pelvis.inverse() * thigh
	bones[side + "LowerLeg"] = thigh.inverse() * shin
	bones[side + "Foot"] = shin.inverse() * foot
	# The toes lie flat while the heel rises, and straighten once they are in the air.
	bones[side + "Toes"] = _pitch(-maxf(roll.x, 0.0) * (1.0 - smoothstep(0.0, 0.06, sole.y)))


# The angle between a bone of the leg and the line from hip to ankle, by the law of cosines.
static func _angle(bone: float, reach: Vector3, other: float) -> float:
	var span := reach.length()
	return rad_to_deg(acos((bone * bone + span * span - other * other) / (2.0 * bone * span)))


static func _turn(degrees: Vector3) -> Basis:
	return Basis.from_euler(degrees * PI / 180.0)


static func _pitch(degrees: float) -> Basis:
	return Basis(Vector3.RIGHT, deg_to_rad(degrees))


static func _yaw(degrees: float) -> Basis:
	return Basis(Vector3.UP, deg_to_rad(degrees))
