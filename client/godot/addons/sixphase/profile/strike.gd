@tool
class_name SixphaseStrike
extends SixphaseProfilePart
## A fast stroke in an animation, which [signal Sixphase3D.strike_forecast] foretells.
##
## A throw or a spell has strikes, though it has no [SixphaseHit].

## The [SixphaseRegion] that makes it.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, SixphaseRegion.USUAL_NAMES) var region: StringName:
	set(value):
		region = value
		_edited()
## When it gathers speed, in the animation's own time.
@export_range(0.0, 2.0, 0.001, "or_greater", "suffix:s") var start: float = 0.0:
	set(value):
		start = value
		_edited()
## When it is fastest.
@export_range(0.0, 2.0, 0.001, "or_greater", "suffix:s") var peak: float = 0.0:
	set(value):
		peak = value
		_edited()
## When it brakes.
@export_range(0.0, 2.0, 0.001, "or_greater", "suffix:s") var end: float = 0.0:
	set(value):
		end = value
		_edited()
## Its top speed, in body heights a second.
@export_range(0.0, 20.0, 0.01, "or_greater", "suffix:heights/s") var strength: float = 0.0:
	set(value):
		strength = value
		_edited()


func _title() -> String:
	return "%s at %.2f s" % [region, peak]
