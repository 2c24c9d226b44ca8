@tool
class_name SixphasePoint
extends SixphaseProfilePart
## A place on a bone, for a [SixphaseRegion] or a [SixphaseFoot].

## The bone's name in the [Skeleton3D].
@export var bone: StringName:
	set(value):
		bone = value
		_edited()
## From the bone, such as to the tip of a sword. It turns with the bone, but is in the units of
## the model's root, whatever the bone's scale.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var offset: Vector3:
	set(value):
		offset = value
		_edited()


func _title() -> String:
	return String(bone) if bone else "No bone"
