@tool
extends RefCounted
## Tells the footfalls of a clip in which somebody has corrected them, as its playhead passes each.


## [param lap] is the length of a clip that loops, and else 0.
static func tell(node: Sixphase3D, clip: SixphaseClip, from: float, to: float, lap: float) -> void:
	var passed: Dictionary[SixphaseFootfall, float] = {}
	for footfall: SixphaseFootfall in clip.footfalls:
		if footfall:
			var ahead: float = footfall.time - from
			ahead = fposmod(ahead, lap) if lap > 0.0 else ahead
			if ahead >= 0.0 and ahead < to - from:
				passed[footfall] = ahead
	var in_order: Array[SixphaseFootfall] = passed.keys()
	in_order.sort_custom(
			func(a: SixphaseFootfall, b: SixphaseFootfall) -> bool: return passed[a] < passed[b])
	for footfall: SixphaseFootfall in in_order:
		var position: Vector3 = _position_of(node, footfall.foot)
		if footfall.down:
			node.footstep.emit.call_deferred(
					footfall.foot, position, footfall.kind, footfall.strength)
		else:
			node.foot_lifted.emit.call_deferred(footfall.foot, position)


## Of the foot's lowest point.
static func _position_of(node: Sixphase3D, name: StringName) -> Vector3:
	var profile: SixphaseProfile = node.get_profile_in_use()
	var lowest: Vector3 = Vector3.INF
	for foot: SixphaseFoot in profile.feet:
		if foot and foot.name == name:
			for point: SixphasePoint in foot.points:
				var position: Vector3 = profile.locate(point, node.get_skeleton())
				lowest = position if position.y < lowest.y else lowest
	return lowest if lowest.is_finite() else node.global_position
