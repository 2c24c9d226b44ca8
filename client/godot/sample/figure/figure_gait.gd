class_name FigureGait
extends FigureClip
## A walk or a run in place. A foot on the ground moves back at exactly [member speed], and rolls
## from heel to toe. The left foot lands as the clip starts.

## Metres a second.
var speed := 1.3

var _stance := 0.6  # The share of a cycle that each foot is down.
var _landing := 0.31  # How far ahead of the hips it lands.
var _lift := 0.08
var _track := 0.09  # Its distance from the middle.
var _toes_up := 14.0
var _heel_up := 42.0
var _crouch := 0.04
var _bob := 0.02  # How far the hips are above their mean in mid-stance.
var _lean := 4.0
var _arm_swing := 22.0
var _elbow := 22.0


static func walk() -> FigureGait:
	var gait := FigureGait.new()
	gait.loops = true
	return gait


static func run() -> FigureGait:
	var gait := walk()
	gait.seconds = 0.7
	gait.speed = 3.4
	gait._stance = 0.32
	gait._landing = 0.27
	gait._lift = 0.24
	gait._track = 0.07
	gait._toes_up = 6.0
	gait._heel_up = 50.0
	gait._crouch = 0.065
	gait._bob = -0.03
	gait._lean = 14.0
	gait._arm_swing = 40.0
	gait._elbow = 75.0
	return gait


func pose_at(time: float) -> FigurePose:
	var phase := time / seconds
	var over_left := TAU * (phase - _stance / 2.0)
	var left_ahead := cos(TAU * (phase + 0.04))
	var pose := FigurePose.new({
		"Hips": Vector3(0.015 * cos(over_left), _bob * cos(2.0 * over_left) - _crouch, 0.0),
		"Pelvis": Vector3(_lean / 2.0, -6.0 * left_ahead, 2.0 * cos(over_left)),
		"Chest": Vector3(_lean / 2.0, 13.0 * left_ahead, -3.0 * cos(over_left)),
		"LeftArm": Vector3(-_arm_swing * left_ahead - _lean / 2.0, 0, -10),
		"LeftElbow": Vector3(_elbow - 10.0 * left_ahead, 0, 0),
		"RightArm": Vector3(_arm_swing / 2.0 * left_ahead - _lean / 2.0, 0, -8),
		"RightElbow": Vector3(_elbow + 20.0, 0, 25),
	})
	_place_foot(pose, "Left", fposmod(phase, 1.0))
	_place_foot(pose, "Right", fposmod(phase + 0.5, 1.0))
	return pose


func _place_foot(pose: FigurePose, side: String, phase: float) -> void:
	var stride := speed * seconds
	var sole := Vector3(_track * FigureSkeleton.SIDES[side], 0.0, _landing - stride * phase)
	var roll := 0.0
	if phase < _stance:
		var stood := phase / _stance
		roll = _heel_up * pow(maxf(stood - 0.5, 0.0) * 2.0, 2.0)
		roll -= _toes_up * (1.0 - smoothstep(0.0, 0.2, stood))
	else:
		# Over the ground, the foot sets off from rest and comes to rest one stride on.
		var swung := inverse_lerp(_stance, 1.0, phase)
		sole.z += stride * smoothstep(0.0, 1.0, swung)
		sole.y = _lift * sin(PI * swung) * (1.3 - 0.6 * swung)
		roll = lerpf(_heel_up, -_toes_up, smoothstep(0.15, 0.95, swung))
	pose.controls[side + "Foot"] = sole
	pose.controls[side + "Roll"] = Vector3(roll, 0, 0)
