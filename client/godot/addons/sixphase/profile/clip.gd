@tool
class_name SixphaseClip
extends SixphaseProfilePart
## What is known of one animation: its hits, its footfalls and its speed.
##
## What you change here is kept when you calibrate again. To have it measured afresh, remove the
## clip from [member SixphaseProfile.clips].

const _Corrections := preload("corrections.gd")

## When it can do harm, at most 16 times. With none, it is no attack.
@export var hits: Array[SixphaseHit] = []:
	set(value):
		_adopt(value, hits)
		hits = value
		_edited()
## How sure the calibration was of the hits, or of there being none. Review the least sure first.
## It changes nothing in the game.
@export_range(0.0, 1.0, 0.01) var confidence: float = 0.0:
	set(value):
		confidence = value
		_edited()
## When its feet land and lift. The game hears of those that really happen in the blended pose,
## unless you correct this list: then it hears of these.
@export var footfalls: Array[SixphaseFootfall] = []:
	set(value):
		_adopt(value, footfalls)
		footfalls = value
		_edited()
## The strokes that are foretold as it starts to play.
@export var strikes: Array[SixphaseStrike] = []:
	set(value):
		_adopt(value, strikes)
		strikes = value
		_edited()

@export_group("Gait")
## How fast its feet carry the character. It is 0 unless this is a walk, a run or the like, and
## only then is its speed driven.
@export_range(0.0, 10.0, 0.001, "or_greater", "suffix:m/s") var ground_speed: float = 0.0:
	set(value):
		ground_speed = value
		_edited()
## 1 for a walk, 2 for a run and 3 for a sprint, or between them; 0 if it is no gait.
@export_range(0.0, 3.0, 0.01) var gait: float = 0.0:
	set(value):
		gait = value
		_edited()
## 1 if it is a crouched gait, and 0 if it is upright.
@export_range(0.0, 1.0, 0.01) var crouch: float = 0.0:
	set(value):
		crouch = value
		_edited()

## The animation's length when it was measured, or 0 if it never was.
@export_storage var length: float = 0.0
## Of each property as it was last measured, a digest, against which a correction shows.
@export_storage var measured: Dictionary[StringName, String] = {}


## Whether [member footfalls] differs from what was measured.
func has_corrected_footfalls() -> bool:
	return _Corrections.is_corrected(self, &"footfalls")


func _title() -> String:
	if not hits.is_empty():
		return "1 hit" if hits.size() == 1 else "%d hits" % hits.size()
	return "Gait, %.2f m/s" % ground_speed if ground_speed > 0.0 else "No attack"
