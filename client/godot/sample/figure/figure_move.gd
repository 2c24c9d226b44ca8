class_name FigureMove
extends FigureClip
## A motion that eases from key pose to key pose, and starts and ends on guard.
##
## [constant FigurePose.GUARD] says what the controls mean.

const _BREATH: Dictionary[String, Vector3] = {
	"Hips": Vector3(0.008, -0.04, 0.0),
	"Chest": Vector3(6, 2, 0),
	"LeftElbow": Vector3(30, 0, 0),
	"RightElbow": Vector3(49, 0, 22),
}
const _SWORD_RIGHT: Dictionary[String, Vector3] = {
	"Hips": Vector3(-0.03, -0.06, -0.04),
	"Pelvis": Vector3(0, -15, 0),
	"Chest": Vector3(-3, -30, 0),
	"LeftArm": Vector3(35, -10, -20),
	"LeftElbow": Vector3(60, 0, 0),
	"RightArm": Vector3(85, -55, -40),
	"RightElbow": Vector3(45, -35, 15),
}
const _SWORD_LEFT: Dictionary[String, Vector3] = {
	"Hips": Vector3(0.03, -0.11, 0.08),
	"Pelvis": Vector3(6, 18, 0),
	"Chest": Vector3(8, 28, 0),
	"LeftArm": Vector3(-25, 0, -10),
	"LeftElbow": Vector3(50, 0, 0),
	"RightArm": Vector3(78, 35, -45),
	"RightElbow": Vector3(5, -45, 80),
	"RightRoll": Vector3(22, -10, 0),
}
const _SWORD_RAISED: Dictionary[String, Vector3] = {
	"Hips": Vector3(0.0, -0.04, -0.04),
	"Pelvis": Vector3(-3, -5, 0),
	"Chest": Vector3(-10, -10, 0),
	"LeftArm": Vector3(40, 0, -20),
	"LeftElbow": Vector3(50, 0, 0),
	"RightArm": Vector3(145, 10, 0),
	"RightElbow": Vector3(45, 0, 25),
}
const _SWORD_DOWN: Dictionary[String, Vector3] = {
	"Hips": Vector3(0.0, -0.16, 0.09),
	"Pelvis": Vector3(12, 10, 0),
	"Chest": Vector3(16, 12, 0),
	"LeftArm": Vector3(-30, 0, -10),
	"LeftElbow": Vector3(45, 0, 0),
	"RightArm": Vector3(70, -8, 0),
	"RightElbow": Vector3(6, 0, 72),
	"RightRoll": Vector3(25, -10, 0),
}
const _KNEE_UP: Dictionary[String, Vector3] = {
	"Hips": Vector3(0.08, -0.04, 0.02),
	"Pelvis": Vector3(-6, 5, 0),
	"Chest": Vector3(10, -8, 0),
	"LeftArm": Vector3(20, 0, -20),
	"LeftElbow": Vector3(75, 0, 0),
	"RightArm": Vector3(15, -50, -8),
	"RightFoot": Vector3(-0.05, 0.4, 0.08),
	"RightRoll": Vector3(25, 0, 0),
}
const _LEG_OUT: Dictionary[String, Vector3] = {
	"Hips": Vector3(0.08, -0.05, 0.1),
	"Pelvis": Vector3(-24, 14, 0),
	"Chest": Vector3(12, -20, 0),
	"LeftArm": Vector3(25, 0, -20),
	"LeftElbow": Vector3(85, 0, 0),
	"RightArm": Vector3(5, -60, -8),
	"RightFoot": Vector3(-0.02, 0.88, 0.98),
	"RightRoll": Vector3(-65, 0, 0),
}
const _STRUCK: Dictionary[String, Vector3] = {
	"Hips": Vector3(0.0, -0.08, -0.08),
	"Pelvis": Vector3(-6, 0, 0),
	"Chest": Vector3(-20, 12, 4),
	"LeftArm": Vector3(12, 20, -10),
	"LeftElbow": Vector3(50, 0, 0),
	"RightArm": Vector3(0, -20, -8),
}

var _times: PackedFloat64Array = [0.0]
var _poses: Array[FigurePose] = [FigurePose.new()]


static func idle() -> FigureMove:
	var move := FigureMove.new()._key(1.2, _BREATH)._key(2.4, {})
	move.loops = true
	return move


## One cut, from right to left.
static func slash() -> FigureMove:
	return _cut()._key(1.1, {})


## The cut, and then a chop from above.
static func combo() -> FigureMove:
	var move := _cut()._key(1.05, _SWORD_RAISED)._key(1.27, _SWORD_DOWN)
	return move._key(1.4, _SWORD_DOWN)._key(1.85, {})


static func kick() -> FigureMove:
	var move := FigureMove.new()._key(0.3, _KNEE_UP)._key(0.45, _LEG_OUT)._key(0.52, _LEG_OUT)
	return move._key(0.8, _KNEE_UP)._key(1.1, {})


static func flinch() -> FigureMove:
	return FigureMove.new()._key(0.12, _STRUCK)._key(0.6, {})


func pose_at(time: float) -> FigurePose:
	var next := clampi(_times.bsearch(time), 1, _times.size() - 1)
	return _poses[next - 1].blended(_poses[next], smoothstep(_times[next - 1], _times[next], time))


static func _cut() -> FigureMove:
	return FigureMove.new()._key(0.32, _SWORD_RIGHT)._key(0.6, _SWORD_LEFT)._key(0.66, _SWORD_LEFT)


func _key(time: float, controls: Dictionary[String, Vector3]) -> FigureMove:
	_times.append(time)
	_poses.append(FigurePose.new(controls))
	seconds = time
	return self
