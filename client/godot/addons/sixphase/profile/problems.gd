@tool
extends RefCounted
## What is wrong with a [SixphaseProfile], as sentences that name the cure.

const Corrections := preload("corrections.gd")
const Model := preload("model.gd")
const MOST_HITS: int = 16
const MOST_NAMED: int = 3
## Seconds by which an animation's length may differ from the one that was measured.
const SAME_LENGTH: float = 0.001

var _regions: Array[SixphaseRegion]
var _feet: Array[SixphaseFoot]
var _clips: Dictionary[StringName, SixphaseClip]
var _found: PackedStringArray = []
## In lower case, as the SDK compares them.
var _region_names: PackedStringArray = []
var _foot_names: PackedStringArray = []


## It takes the parts, since two scripts that name each other may never be freed.
func _init(regions: Array[SixphaseRegion], feet: Array[SixphaseFoot],
		clips: Dictionary[StringName, SixphaseClip]) -> void:
	_regions = regions
	_feet = feet
	_clips = clips


func find(skeleton: Skeleton3D, mixer: AnimationMixer) -> PackedStringArray:
	if _regions.is_empty():
		return ["The profile has no regions. Press Calibrate."]
	_check_rig(skeleton)
	for name: StringName in _clips:
		if _clips[name]:
			_check_clip(name, _clips[name])
		else:
			_found.append("The clip %s is empty. Press Calibrate, or remove it." % name)
	_check_animations(skeleton, mixer)
	return _found


static func _some_of(names: PackedStringArray) -> String:
	var more: int = names.size() - MOST_NAMED
	return ", ".join(names.slice(0, MOST_NAMED)) + (" and %d more" % more if more > 0 else "")


## The parts in a list, less its empty slots.
func _filled(list: Array, whose: String) -> Array:
	var parts: Array = list.filter(is_instance_valid)
	if parts.size() < list.size():
		_found.append("%s have an empty slot. Fill it, or remove it." % whose)
	return parts


func _check_rig(skeleton: Skeleton3D) -> void:
	var bones: Array[StringName] = []
	for region: SixphaseRegion in _filled(_regions, "The profile's regions"):
		_region_names.append(region.name.to_lower())
		bones.append_array(_bones_of(region.points, region.name))
	for foot: SixphaseFoot in _filled(_feet, "The profile's feet"):
		_foot_names.append(foot.name.to_lower())
		bones.append_array(_bones_of(foot.points, foot.name))
		if foot.points.is_empty():
			_found.append("The foot %s has no points. Give it its ankle." % foot.name)
		if foot.hip and foot.knee:
			bones.append_array([foot.hip, foot.knee])
		elif foot.hip or foot.knee:
			_found.append("The foot %s needs both a hip and a knee, or neither." % foot.name)
	if "" in _region_names or "" in _foot_names:
		_found.append("A region or a foot of the profile has no name. Give it one.")
	for region: SixphaseRegion in _regions:
		if region and region.held_by:
			_check_region(region.held_by, "The holder of " + region.name)
	_check_bones(bones, skeleton)


func _bones_of(points: Array[SixphasePoint], whose: StringName) -> Array[StringName]:
	var bones: Array[StringName] = []
	for point: SixphasePoint in _filled(points, "The points of " + whose):
		bones.append(point.bone)
	return bones


func _check_bones(bones: Array[StringName], skeleton: Skeleton3D) -> void:
	var missing: PackedStringArray = []
	for bone: StringName in bones:
		var quoted: String = '"%s"' % bone
		if skeleton.find_bone(bone) < 0 and quoted not in missing:
			missing.append(quoted)
	if missing:
		_found.append("The skeleton has no bone %s. " % _some_of(missing)
				+ "Correct the profile's rig, or empty its regions and feet and press Calibrate.")


func _check_region(region: StringName, what: String) -> void:
	if region.to_lower() not in _region_names:
		_found.append('%s is the region "%s", which the profile lacks. Choose one of %s.'
				% [what, region, ", ".join(_region_names)])


func _check_clip(name: StringName, clip: SixphaseClip) -> void:
	if clip.hits.size() > MOST_HITS:
		_found.append("%s has over %d hits. Remove some." % [name, MOST_HITS])
	for hit: SixphaseHit in _filled(clip.hits, "The hits of " + name):
		_check_region(hit.region, "What hits in " + name)
		if hit.open < 0.0 or hit.close <= hit.open:
			_found.append("A hit of %s is from %.3f s to %.3f s. Close it after it opens."
					% [name, hit.open, hit.close])
	for strike: SixphaseStrike in _filled(clip.strikes, "The strikes of " + name):
		_check_region(strike.region, "What strikes in " + name)
		if strike.peak <= 0.0 or strike.peak < strike.start or strike.end < strike.peak:
			_found.append("A strike of %s needs a start, a peak after 0 and an end, in that order."
					% name)
	for footfall: SixphaseFootfall in _filled(clip.footfalls, "The footfalls of " + name):
		if footfall.foot.to_lower() not in _foot_names and clip.has_corrected_footfalls():
			_found.append('A footfall of %s is of the foot "%s", which the profile lacks. Choose '
					% [name, footfall.foot] + "another, or remove it.")
	if clip.ground_speed > 0.0 and clip.gait < 1.0:
		_found.append("%s has a ground speed but no gait. Give it one from 1 to 3." % name)


func _check_animations(skeleton: Skeleton3D, mixer: AnimationMixer) -> void:
	var stale: PackedStringArray = []
	for name: StringName in mixer.get_animation_list():
		var clip: SixphaseClip = _clips.get(name)
		if clip and clip.length > 0.0:
			if absf(clip.length - mixer.get_animation(name).length) > SAME_LENGTH:
				stale.append(name)
		elif not _clips.has(name):
			if Model.counts(name, SixphaseClipSampler.new(skeleton, mixer, name)):
				stale.append(name)
	if stale:
		_found.append("These animations are new or have changed in length: %s. Press Calibrate."
				% _some_of(stale))
	for name: StringName in _clips:
		var clip: SixphaseClip = _clips[name]
		if clip and not mixer.has_animation(name) and Corrections.has_any(clip):
			_found.append("The profile has corrections for %s, but %s has no such animation. "
					% [name, mixer.name] + "Rename the clip, or remove it.")
