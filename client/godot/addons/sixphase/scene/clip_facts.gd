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
	if clip.ground_speed > 0.0 and not profile.feet.is_empty() and profile.feet[0]:
		facts.merge(_beat(clip, profile.feet[0].name, mixer.get_animation(name).length))
	return facts.merged({
		calibrated = true,
		regions = regions.keys(),
		first_hit = first_hit,
		last_hit = last_hit,
		ground_speed = clip.ground_speed,
		gait = clip.gait,
		crouch = clip.crouch,
		marks = _marks(clip, profile),
		corrected = clip.has_corrected_footfalls(),
	})


static func _marks(clip: SixphaseClip, profile: SixphaseProfile) -> Array[Dictionary]:
	var feet: Array[StringName] = []
	for foot: SixphaseFoot in profile.feet:
		if foot:
			feet.append(foot.name)
	var marks: Array[Dictionary] = []
	for each: SixphaseFootfall in clip.footfalls:
		if each and feet.has(each.foot):
			marks.append({
				foot = feet.find(each.foot),
				time = each.time,
				kind = each.kind,
				strength = each.strength,
			})
	marks.sort_custom(func(a: Dictionary, b: Dictionary) -> bool: return a.time < b.time)
	return marks


## The seconds of a gait's stride, when the foot lands, and the share for which it is down.
static func _beat(clip: SixphaseClip, foot: StringName, length: float) -> Dictionary:
	var landings: Array[float] = []
	var lifts: Array[float] = []
	for footfall: SixphaseFootfall in clip.footfalls:
		if footfall and footfall.foot == foot:
			(landings if footfall.down else lifts).append(footfall.time)
	if landings.is_empty() or lifts.is_empty():
		return {}
	var held: float = length
	for lift: float in lifts:
		held = minf(held, fposmod(lift - landings[0], length))
	var stride: float = length / landings.size()
	return {stride = stride, landing = landings[0], duty = held / stride}
