class_name ProofGait
extends RefCounted
## What a clip says of its own feet, read from the clip as a whole.
##
## A point is planted where it is within 1% of the body's height of its lowest, and goes backwards
## at over 30% of the ground's speed.

const PHASES := 240

var clip: StringName
var seconds: float
## The mean speed of the planted points, which is what a careful team would measure.
var speed: float
## The way that it travels.
var forward: Vector3
## The time of the middle of the left foot's stance.
var beat: float
## For each phase, 1 for each of the subject's points that is planted.
var planted: PackedVector4Array
## For each point, the height below which it is near the ground.
var ceilings := Vector4.ZERO


# A point that is near the ground, at one phase.
class Touch:
	var phase: int
	var point: int
	var velocity: Vector3


func _init(subject: ProofSubject, gait_clip: StringName) -> void:
	clip = gait_clip
	seconds = subject.animation(clip).length
	var touches: Array[Touch] = []
	for point: int in subject.points.size():
		touches.append_array(_touches(subject, point))
	var ground := Vector3(_median(touches, Vector3.AXIS_X), 0.0, _median(touches, Vector3.AXIS_Z))
	forward = -ground.normalized()

	planted.resize(PHASES)
	var left_stance := Vector2.ZERO
	var count := 0
	for touch: Touch in touches:
		var backwards := -touch.velocity.dot(forward)
		if backwards > 0.3 * ground.length():
			planted[touch.phase][touch.point] = 1.0
			count += 1
			speed += (backwards - speed) / count
			if subject.foot_of(touch.point) == 0:
				left_stance += Vector2.from_angle(TAU * touch.phase / PHASES)
	beat = fposmod(left_stance.angle() / TAU, 1.0) * seconds


func _touches(subject: ProofSubject, point: int) -> Array[Touch]:
	var path: PackedVector3Array = []
	var lowest := INF
	for phase: int in PHASES:
		path.append(subject.bone_at(clip, seconds * phase / PHASES, subject.points[point]).origin)
		lowest = minf(lowest, path[phase].y)
	ceilings[point] = lowest + 0.01 * subject.height
	var touches: Array[Touch] = []
	for phase: int in PHASES:
		if path[phase].y < ceilings[point]:
			var touch := Touch.new()
			touch.phase = phase
			touch.point = point
			touch.velocity = (path[(phase + 1) % PHASES] - path[phase - 1]) * PHASES / seconds / 2.0
			touches.append(touch)
	return touches


static func _median(touches: Array[Touch], axis: int) -> float:
	var values: PackedFloat64Array = []
	for touch: Touch in touches:
		values.append(touch.velocity[axis])
	values.sort()
	return values[values.size() >> 1]
