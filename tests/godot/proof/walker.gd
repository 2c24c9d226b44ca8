class_name ProofWalker
extends ProofActor
## An actor under a scripted stick, which starts, stops, turns and changes gait every second or two.
##
## Its designer has it walk 20% faster than its walk was keyed for and run 15% slower than its run,
## both times the root of its scale. With one gait, it walks at half of that.

## The final bones are in place, and [member shown] and [member animated] are this frame's.
signal posed

## What keeps the feet still.
enum Aid { NONE, TUNED_RATE, SIXPHASE }

const EFFORTS: Array[float] = [0.0, 0.7, 1.0, 1.0, 1.4, 1.7, 2.0, 2.0]
const TURNS: Array[float] = [0.0, 0.0, -1.0, 1.0]

var probe := ProofProbe.new()
## The subject's points in the world, after every modifier.
var shown: PackedVector3Array
## The same, as the clips alone have them.
var animated: PackedVector3Array
## From 0, which stands, through 1, which walks, to 2, which runs.
var wished_effort := 0.0
## Radians a second.
var wished_turn := 0.0

var _aid: Aid
var _size: float
var _random := RandomNumberGenerator.new()
var _wish_seconds := 0.5
var _effort := 0.0
var _moving := 0.0


## With a [param stick_seed] of 0, the wishes are left to the caller.
func _init(played: ProofSubject, kind: Mixer, aid: Aid, size: float, stick_seed: int) -> void:
	super(played, kind, aid == Aid.SIXPHASE)
	_aid = aid
	_size = size
	_random.seed = stick_seed
	if stick_seed == 0:
		_wish_seconds = INF
	model.scale *= size
	model.add_child(probe)
	mixer().mixer_applied.connect(func() -> void: animated = _read_points())
	skeleton.skeleton_updated.connect(_on_skeleton_updated)


func _physics_process(delta: float) -> void:
	_wish_seconds -= delta
	if _wish_seconds <= 0.0:
		_wish_seconds = _random.randf_range(0.8, 2.5)
		wished_effort = EFFORTS[_random.randi() % EFFORTS.size()]
		wished_turn = TURNS[_random.randi() % TURNS.size()] * _random.randf_range(0.3, 1.5)
	_effort += clampf(wished_effort - _effort, -5.0 * delta, 3.0 * delta)
	_moving = move_toward(_moving, signf(_effort), delta / GAIT_FADE_SECONDS)

	var speed := _speed_at(_effort) * sqrt(_size)
	rotation.y += wished_turn * minf(_effort, 1.0) * delta
	position += basis * subject.walk.forward * speed * delta
	var gait := _moving * maxf(_effort, 1.0)
	if _effort == 0.0 and mixer() is AnimationPlayer:
		gait = 0.0
	if _aid == Aid.TUNED_RATE:
		move_tuned(gait, speed / _size)
	else:
		move(gait)


func height() -> float:
	return subject.height * _size


## Whether the clips have a point planted. Fades from and to the idle are left out. Of two gaits
## that are out of step, the lesser may lift it high, so there the unmodified bones must agree.
func is_planted(point: int) -> bool:
	if probe.moving < 0.999 or probe.planted[point] <= ProofProbe.MOST_OF_THE_POSE:
		return false
	return probe.is_steady() or animated[point].y < probe.ceilings[point] * _size


func _speed_at(effort: float) -> float:
	var running := 0.85 * subject.run.speed
	var has_walk := subject.walk.clip != subject.run.clip
	var walking := 1.2 * subject.walk.speed if has_walk else running / 2.0
	return walking * effort if effort < 1.0 else lerpf(walking, running, effort - 1.0)


func _on_skeleton_updated() -> void:
	shown = _read_points()
	if animated:
		posed.emit()


func _read_points() -> PackedVector3Array:
	var points: PackedVector3Array = []
	for bone: int in subject.points:
		points.append(skeleton.global_transform * skeleton.get_bone_global_pose(bone).origin)
	return points
