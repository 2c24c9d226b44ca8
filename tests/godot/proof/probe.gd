class_name ProofProbe
extends Node
## What the clips that are playing say of the feet.
##
## It is written by tracks that [method mark] adds to the clips. So the engine times and blends it
## just as it does the bones, whatever the addon does to the rates.

## For each of the subject's points, the weight of the clips that have it planted.
var planted := Vector4.ZERO
## The weight of the gaits, against the idle.
var moving := 0.0
## Goes round once in a cycle, from 0 in the middle of the left foot's stance. It is shorter than 1
## in a blend with the idle, or of gaits that are out of step.
var stride := Vector2.ZERO


## From now on, each model of [param subject] needs a probe as a child of its root.
static func mark(subject: ProofSubject) -> void:
	_add_key(subject.animation(subject.moves.idle), 0.0, Vector4.ZERO, 0.0, Vector2.ZERO)
	for gait: ProofGait in [subject.walk, subject.run]:
		for phase: int in ProofGait.PHASES:
			var time := gait.seconds * phase / ProofGait.PHASES
			var turn := Vector2.from_angle(TAU * (time - gait.beat) / gait.seconds)
			_add_key(subject.animation(gait.clip), time, gait.planted[phase], 1.0, turn)


func _init() -> void:
	name = "Probe"


static func _add_key(clip: Animation, time: float, down: Vector4, gait: float, turn: Vector2) -> void:
	var values: Dictionary[NodePath, Variant] = {
		^"Probe:planted": down,
		^"Probe:moving": gait,
		^"Probe:stride": turn,
	}
	for path: NodePath in values:
		var track := clip.find_track(path, Animation.TYPE_VALUE)
		if track < 0:
			track = clip.add_track(Animation.TYPE_VALUE)
			clip.track_set_path(track, path)
		clip.track_insert_key(track, time, values[path])
