@tool
extends RefCounted
## What the Calibrate button does. It is one step of the editor's history.

const Mistakes := preload("../scene/mistakes.gd")
const Surroundings := preload("../scene/surroundings.gd")


static func press(node: Sixphase3D) -> void:
	if not node.get_skeleton():
		_complain("Make %s a child of the character's Skeleton3D." % node.name)
		return
	var around := Surroundings.new(node.get_skeleton(), node.mixer)
	var failure: String = Mistakes.fatal(node, around)
	if failure:
		_complain(failure)
		return
	var calibration := SixphaseCalibration.new()
	var measured: SixphaseProfile = calibration.run(around.skeleton, around.mixer, node.profile)
	if not measured:
		_complain(calibration.error)
		return
	_commit(node, measured)
	EditorInterface.get_editor_toaster().push_toast(_summary(measured))


## A profile that is there already is changed in place, for all who share it and for its file.
static func _commit(node: Sixphase3D, measured: SixphaseProfile) -> void:
	const STORED: int = PROPERTY_USAGE_STORAGE | PROPERTY_USAGE_SCRIPT_VARIABLE
	var history: EditorUndoRedoManager = EditorInterface.get_editor_undo_redo()
	history.create_action("Calibrate %s" % node.name)
	if node.profile:
		for property: Dictionary in measured.get_property_list():
			var name: StringName = property.name
			if property.usage & STORED == STORED:
				history.add_do_property(node.profile, name, measured.get(name))
				history.add_undo_property(node.profile, name, node.profile.get(name))
		history.add_do_method(node.profile, &"emit_changed")
		history.add_undo_method(node.profile, &"emit_changed")
	else:
		history.add_do_property(node, &"profile", measured)
		history.add_undo_property(node, &"profile", null)
	history.commit_action()


static func _summary(profile: SixphaseProfile) -> String:
	var attacks: int = 0
	var gaits: int = 0
	for clip: SixphaseClip in profile.clips.values():
		attacks += int(clip and not clip.hits.is_empty())
		gaits += int(clip and clip.ground_speed > 0.0)
	return "Sixphase: %d animations, of which %d attack and %d walk or run; %d feet." % [
			profile.clips.size(), attacks, gaits, profile.feet.size()]


static func _complain(sentence: String) -> void:
	EditorInterface.get_editor_toaster().push_toast(
			"Sixphase: " + sentence, EditorToaster.SEVERITY_ERROR)
