@tool
class_name SixphaseRegion
extends SixphaseProfilePart
## A part of the body whose motion is followed, and which can hit.

## The regions that a humanoid is given, which the inspector suggests.
const USUAL_NAMES: String = "right_arm,left_arm,right_leg,left_leg,head,torso,root"

## By which hits, strikes and signals name it.
@export var name: StringName:
	set(value):
		name = value
		_edited()
## It is at their mean. With none, it follows the travel of the whole character.
@export var points: Array[SixphasePoint] = []:
	set(value):
		_adopt(value, points)
		points = value
		_edited()
## For the tip of a weapon: the region that holds it. The tip's path then helps to find that
## region's hits, and it has none of its own.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, USUAL_NAMES) var held_by: StringName:
	set(value):
		held_by = value
		_edited()


func _title() -> String:
	return String(name) if name else "No name"
