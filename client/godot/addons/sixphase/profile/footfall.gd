@tool
class_name SixphaseFootfall
extends SixphaseProfilePart
## The moment in an animation at which a foot lands or lifts.

## What the foot does.
enum Kind {
	LIFT = 0, ## It leaves the ground.
	STEP = 1, ## It comes down from a stride.
	SHUFFLE = 2, ## It comes down, but had hardly risen and has not gone far.
	LANDING = 3, ## It comes down from a jump or a fall.
}

## The [SixphaseFoot]'s name.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "left_foot,right_foot") var foot: StringName:
	set(value):
		foot = value
		_edited()
## When, in the animation's own time.
@export_range(0.0, 2.0, 0.001, "or_greater", "suffix:s") var time: float = 0.0:
	set(value):
		time = value
		_edited()
## Whether it lifts, or how it lands.
@export var kind: Kind = Kind.STEP:
	set(value):
		kind = value
		_edited()
## The foot's fastest descent, in body heights a second. It is 0 for one that lifts.
@export_range(0.0, 20.0, 0.01, "or_greater", "suffix:heights/s") var strength: float = 0.0:
	set(value):
		strength = value
		_edited()

## Whether the foot lands. It follows [member kind].
var down: bool:
	get:
		return kind != Kind.LIFT
	set(value):
		if value != down:
			kind = Kind.STEP if value else Kind.LIFT


func _title() -> String:
	return "%s %s %.2f s" % [foot, "down" if down else "up", time]
