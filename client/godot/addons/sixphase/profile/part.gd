@tool
@abstract
class_name SixphaseProfilePart
extends Resource
## What a [SixphaseProfile] and the resources in it have in common.
##
## Each emits [signal Resource.changed] when one of its properties is set, or one of a resource in
## it. As always in Godot, adding to a list in place emits nothing: assign the list afterwards.


## The inspector shows a resource by its name, so a part that has a title is named by that.
func _validate_property(property: Dictionary) -> void:
	if property.name == "resource_name" and _title():
		property.usage = PROPERTY_USAGE_NONE


func _title() -> String:
	return ""


func _edited() -> void:
	var title: String = _title()
	if title:
		resource_name = title # This emits the signal.
	else:
		emit_changed()


## Passes on the changes of [param parts], and no longer those of [param former].
func _adopt(parts: Array, former: Array) -> void:
	for part: Resource in former:
		if part and part.changed.is_connected(_edited):
			part.changed.disconnect(_edited)
	for part: Resource in parts:
		if part and not part.changed.is_connected(_edited):
			part.changed.connect(_edited)
