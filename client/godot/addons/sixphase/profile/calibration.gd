@tool
class_name SixphaseCalibration
extends RefCounted
## Measures a character's animations, as Godot has imported them, into a [SixphaseProfile].
##
## This is what the Calibrate button of [Sixphase3D] does. It works in an exported game too, for
## a character that is loaded there, and takes some milliseconds for each animation.
## [codeblock]
## var calibration := SixphaseCalibration.new()
## var profile := calibration.run($Model/Skeleton3D, $Model/AnimationPlayer)
## if not profile:
##     push_error(calibration.error)
## [/codeblock]

const _Corrections := preload("corrections.gd")
const _Model := preload("model.gd")

## Why the last [method run] gave no profile, or an empty string.
var error: String = ""


## Returns a new profile, or [code]null[/code] with the reason in [member error]. Whatever a person
## has corrected in [param previous] is in the new one too. Neither that nor the scene is changed.
## [br][br]
## A visible mesh below a hand's [BoneAttachment3D] is taken for its weapon, if it has the shape.
func run(skeleton: Skeleton3D, mixer: AnimationMixer,
		previous: SixphaseProfile = null) -> SixphaseProfile:
	error = ""
	if not skeleton or not mixer:
		return _fail("Calibration needs a Skeleton3D, and the mixer that animates it.")
	if previous and previous.format > SixphaseProfile.FORMAT:
		return _fail("The profile is from a later Sixphase. Update the addon, or clear it.")
	var model := _Model.new(skeleton, mixer)
	var kept: SixphaseProfile = previous if previous else SixphaseProfile.new()
	if _Corrections.is_corrected(kept, &"skeleton_transform"):
		model.skeleton_transform = kept.skeleton_transform
	var profile: SixphaseProfile = _measure(model, mixer, _described_rig(kept))
	if profile:
		_carry_corrections(kept, profile)
	return profile


func _fail(reason: String) -> SixphaseProfile:
	error = reason
	return null


func _measure(model: _Model, mixer: AnimationMixer, rig: SixphaseProfile) -> SixphaseProfile:
	var calibrator := SixphaseCalibrator.new()
	model.describe_to(calibrator)
	if model.clips.is_empty():
		return _fail("%s has no animation for this skeleton. Give it one, or check its Root Node."
				% mixer.name)
	var answer: Variant = calibrator.measure(rig)
	if answer is String:
		var reason: String = answer
		return _fail("Calibration failed: " + reason + ("" if reason.ends_with("?") else "."))
	var findings: Dictionary = answer
	var clips: Dictionary[StringName, SixphaseClip] = {}
	for index: int in model.clips.size():
		var found: Dictionary = findings.clips[index]
		found.length = mixer.get_animation(model.clips[index]).length
		clips[model.clips[index]] = _build(SixphaseClip, found)
		_Corrections.record(clips[model.clips[index]])
	findings.clips = clips
	findings.skeleton_transform = model.skeleton_transform
	var profile: SixphaseProfile = _build(SixphaseProfile, findings)
	_Corrections.record(profile)
	return profile


## A resource with these properties, and with a resource for each dictionary in a list.
static func _build(type: GDScript, properties: Dictionary) -> Resource:
	var part: Resource = type.new()
	for property: StringName in properties:
		var value: Variant = properties[property]
		if value is Array:
			var list: Array = part.get(property)
			var item_type: GDScript = list.get_typed_script()
			for item: Dictionary in value:
				list.append(_build(item_type, item))
			value = list
		part.set(property, value)
	return part


## What the clips are to be measured with, in place of what would be found.
static func _described_rig(previous: SixphaseProfile) -> SixphaseProfile:
	var rig := SixphaseProfile.new()
	for property: StringName in [&"height", &"meters_per_unit", &"forward"]:
		if _Corrections.is_corrected(previous, property):
			rig.set(property, previous.get(property))
	if (_Corrections.is_corrected(previous, &"regions")
			or _Corrections.is_corrected(previous, &"feet")):
		rig.regions = previous.regions
		rig.feet = previous.feet
	return rig


static func _carry_corrections(previous: SixphaseProfile, profile: SixphaseProfile) -> void:
	# With no regions nothing could work, so emptying that list asks for the rig to be found again.
	var forgotten: Array[StringName] = []
	if previous.regions.is_empty():
		forgotten.assign([&"regions", &"feet"] if previous.feet.is_empty() else [&"regions"])
	_Corrections.carry(previous, profile, forgotten)
	var clips: Dictionary[StringName, SixphaseClip] = profile.clips
	for name: StringName in previous.clips:
		var former: SixphaseClip = previous.clips[name]
		if former and clips.has(name):
			_Corrections.carry(former, clips[name])
		elif former and _Corrections.has_any(former):
			clips[name] = former.duplicate_deep() # Its animation may only have been renamed.
	profile.clips = clips
