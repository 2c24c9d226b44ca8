@tool
class_name SixphaseFoot
extends SixphaseProfilePart
## A foot that steps, and that is planted.

## By which footfalls and signals name it.
@export var name: StringName:
	set(value):
		name = value
		_edited()
## The ankle or heel and then the toe, or a single point.
@export var points: Array[SixphasePoint] = []:
	set(value):
		_adopt(value, points)
		points = value
		_edited()
## The thigh's bone. Give it and [member knee], or neither. With them, a planted foot stays within
## its leg's reach.
@export var hip: StringName:
	set(value):
		hip = value
		_edited()
## The shin's bone.
@export var knee: StringName:
	set(value):
		knee = value
		_edited()


func _title() -> String:
	return String(name) if name else "No name"
