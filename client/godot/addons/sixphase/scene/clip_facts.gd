@tool
extends RefCounted
## What the native half needs to know of an animation.


## Empty if the mixer has no such animation.
static func of(mixer: AnimationMixer, profile: SixphaseProfile, name: StringName) -> Dictionary:
	if not mixer.has_animation(name):
		return {}
	var facts: Dictionary = {name = name, animation = mixer.get_animation(name)}
	var clip: SixphaseClip = profile.clips.get(name)
	if not clip:
		return facts
	var regions: Dictionary[StringName, bool] = {}
	var first_hit: float = INF
	var last_hit: float = 0.0
	for hit: SixphaseHit in clip.hits:
		if hit:
			regions[hit.region] = true
			first_hit = minf(first_hit, hit.open)
			last_hit = maxf(last_hit, hit.close)
	for strike: SixphaseStrike in clip.strikes:
		if strike:
			regions[strike.region] = true
	return facts.merged({
		calibrated = true,
		regions = regions.keys(),
		first_hit = first_hit,
		last_hit = last_hit,
		ground_speed = clip.ground_speed,
		gait = clip.gait,
		crouch = clip.crouch,
		marked = clip.has_corrected_footfalls(),
	})
