class_name ProofProbe
extends Node
## What the clips that are playing say of the feet.
##
## It is written by tracks that [method mark] adds to the clips. So the engine times and blends it
## just as it does the bones, whatever the addon does to the rates.

## A point is planted if clips of more than this weight have it so.
const MOST_OF_THE_POSE := 0.75

## For each of the subject's points, the weight of the clips that have it planted.
var planted := Vector4.ZERO
## The weight of the gaits, against the idle.
var moving := 0.0
## Goes round once in a cycle, from 0 in the middle of the left foot's stance. It is shorter than 1
## in a blend with the idle, or of gaits that are out of step.
var stride := Vector2.ZERO
## For each point, the height below which the gaits have it near the ground.
var ceilings := Vector4.ZERO


## From now on, each model of [param subject] needs a probe as a child of its root.
static func mark(subject: ProofSubject) -> void:
	_add_keys(subject.animation(subject.moves.idle), 0.0, {
		"planted": Vector4.ZERO, "moving": 0.0, "stride": Vector2.ZERO, "ceilings": Vector4.ZERO
	})
	for gait: ProofGait in [subject.walk, subject.run]:
		for phase: int in ProofGait.PHASES:
			var time := gait.seconds * phase / ProofGait.PHASES
			_add_keys(subject.animation(gait.clip), time, {
				"planted": gait.planted[phase],
				"moving": 1.0,
				"stride": Vector2.from_angle(TAU * (time - gait.beat) / gait.seconds),
				"ceilings": gait.ceilings,
			})


func _init() -> void:
	name = "Probe"


## Whether only gaits play, and all at one phase.
func is_steady() -> bool:
	return stride.length() > 0.99


static func _add_keys(clip: Animation, time: float, values: Dictionary[String, Variant]) -> void:
	for property: String in values:
		var track := clip.find_track("Probe:" + property, Animation.TYPE_VALUE)
		if track < 0:
			track = clip.add_track(Animation.TYPE_VALUE)
			clip.track_set_path(track, "Probe:" + property)
		clip.track_insert_key(track, time, values[property])
