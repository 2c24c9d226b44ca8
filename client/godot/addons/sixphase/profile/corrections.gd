@tool
extends RefCounted
## Tells what a person has changed in a profile or a clip from what was measured, and keeps it.

const RECORD: StringName = &"measured"
const EDITABLE: int = PROPERTY_USAGE_SCRIPT_VARIABLE | PROPERTY_USAGE_EDITOR


## Notes all that [param part] says now as measured.
static func record(part: Resource) -> void:
	var digests: Dictionary[StringName, String] = part.get(RECORD)
	for property: StringName in _measurable(part):
		digests[property] = _digest(part.get(property))


## In a part that was never measured, whatever is not at its default is a correction.
static func is_corrected(part: Resource, property: StringName) -> bool:
	var digests: Dictionary[StringName, String] = part.get(RECORD)
	if digests.has(property):
		return digests[property] != _digest(part.get(property))
	var script: GDScript = part.get_script()
	var blank: Resource = script.new()
	return _digest(blank.get(property)) != _digest(part.get(property))


static func has_any(part: Resource) -> bool:
	return _measurable(part).any(
			func(property: StringName) -> bool: return is_corrected(part, property))


## Copies the corrections in [param former] over what [param fresh] has just recorded. Each takes
## its old record along, so it stays a correction even if a measurement comes to agree with it.
static func carry(former: Resource, fresh: Resource, but_for: Array[StringName] = []) -> void:
	var former_digests: Dictionary[StringName, String] = former.get(RECORD)
	var digests: Dictionary[StringName, String] = fresh.get(RECORD)
	for property: StringName in _measurable(former):
		if property not in but_for and is_corrected(former, property):
			fresh.set(property, _copy(former.get(property)))
			digests[property] = former_digests.get(property, "")


## Each of a profile's clips has a record of its own.
static func _measurable(part: Resource) -> Array[StringName]:
	var names: Array[StringName] = []
	for property: Dictionary in part.get_property_list():
		if property.usage & EDITABLE == EDITABLE and property.name != "clips":
			names.append(property.name)
	return names


static func _copy(value: Variant) -> Variant:
	if value is Array:
		var list: Array = value
		return list.duplicate_deep()
	return value


static func _digest(value: Variant) -> String:
	return _spell(value).md5_text().left(8)


## Saved profiles hold digests of this text, so it must never change. It has few enough digits to
## survive a save, and does not lean on how Godot prints a type.
static func _spell(value: Variant) -> String:
	if value is Array:
		var list: Array = value
		return "[%s]" % ",".join(PackedStringArray(list.map(_spell)))
	if value is Transform3D:
		var place: Transform3D = value
		return _spell([place.basis.x, place.basis.y, place.basis.z, place.origin])
	if value is Vector3:
		var vector: Vector3 = value
		return _spell([vector.x, vector.y, vector.z])
	if value is float:
		var number: float = value
		return str(roundi(number * 1e6))
	if value is Resource:
		var part: Resource = value
		return _spell(_measurable(part).map(part.get))
	return "" if value == null else str(value)
