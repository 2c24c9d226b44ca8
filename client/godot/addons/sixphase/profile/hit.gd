@tool
class_name SixphaseHit
extends SixphaseProfilePart
## The time in an animation in which a part of the body can do harm.

## The [SixphaseRegion] that hits. For a weapon, it is the arm that holds it.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, SixphaseRegion.USUAL_NAMES) var region: StringName:
	set(value):
		region = value
		_edited()
## When it begins, in the animation's own time.
@export_range(0.0, 2.0, 0.001, "or_greater", "suffix:s") var open: float = 0.0:
	set(value):
		open = value
		_edited()
## When it ends, which is after [member open].
@export_range(0.0, 2.0, 0.001, "or_greater", "suffix:s") var close: float = 0.0:
	set(value):
		close = value
		_edited()
## The top speed of the fist, foot or blade, in body heights a second.
@export_range(0.0, 20.0, 0.01, "or_greater", "suffix:heights/s") var strength: float = 0.0:
	set(value):
		strength = value
		_edited()


func _title() -> String:
	return "%s %.2f-%.2f s" % [region, open, close]
