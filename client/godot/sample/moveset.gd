class_name Moveset
extends RefCounted
## Which of a character's clips the game plays, and for what.

var idle: StringName
## A character with one gait has it for both.
var walk: StringName
var run: StringName
var attacks: Array[StringName] = []
## For each gait, a time at which the same foot is at the same part of its step. Blends keep these
## together.
var beats: Dictionary[StringName, float] = {}


## What the character lacks is left empty.
static func choose(profile: SixphaseProfile) -> Moveset:
	var moves := Moveset.new()
	var walk_speed := profile.walk_speed if profile.walk_speed > 0.0 else profile.run_speed
	moves.idle = _plainest_idle(profile)
	moves.walk = _nearest_gait(profile, walk_speed)
	moves.run = _nearest_gait(profile, maxf(profile.run_speed, walk_speed))
	for name: StringName in profile.clips:
		var clip := profile.clips[name]
		if clip.ground_speed > 0.0:
			moves.beats[name] = _mid_stance(clip, profile.feet[0].name)
		elif clip.hits:
			moves.attacks.append(name)
	moves.attacks.sort_custom(func(a: StringName, b: StringName) -> bool:
			return _punch(profile.clips[a]) > _punch(profile.clips[b]))
	return moves


# Single, strong blows come first.
static func _punch(attack: SixphaseClip) -> float:
	return attack.hits[0].strength / attack.hits.size()


# The shortest name that says "idle", or failing that the shortest of those that take no step.
static func _plainest_idle(profile: SixphaseProfile) -> StringName:
	var best := &""
	var least := INF
	for name: StringName in profile.clips:
		var clip := profile.clips[name]
		var says_idle := name.containsn("idle")
		var is_still := clip.footfalls.is_empty() and clip.strikes.is_empty()
		var cost := name.length() + (0 if says_idle else 1000)
		if clip.ground_speed == 0.0 and (says_idle or is_still) and cost < least:
			best = name
			least = cost
	return best


static func _nearest_gait(profile: SixphaseProfile, speed: float) -> StringName:
	var best := &""
	var least := INF
	for name: StringName in profile.clips:
		var ground_speed := profile.clips[name].ground_speed
		if ground_speed > 0.0 and absf(ground_speed - speed) < least:
			best = name
			least = absf(ground_speed - speed)
	return best


static func _mid_stance(clip: SixphaseClip, foot: StringName) -> float:
	var lands := 0.0
	var lifts := 0.0
	for footfall: SixphaseFootfall in clip.footfalls:
		if footfall.foot == foot and footfall.down:
			lands = footfall.time
		elif footfall.foot == foot:
			lifts = footfall.time
	return fposmod(lands + fposmod(lifts - lands, clip.length) / 2.0, clip.length)
