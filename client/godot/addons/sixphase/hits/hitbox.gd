@tool
extends RefCounted
## One [Area3D]: switched on for the windows of its limb, and swept along its path in them.

const Arc := preload("arc.gd")
const Surroundings := preload("../scene/surroundings.gd")
const Sweeper := preload("sweeper.gd")
## Of more plays at once, the oldest is forgotten.
const PLAYS_KEPT: int = 4


## The part of one frame's arc for which a window was open.
class Sweep:
	var window: SixphaseHitWindow
	var arc: Arc
	var begin: float = 0.0
	var end: float = 1.0


class Landing:
	var target: Node3D
	var window: SixphaseHitWindow


var _area: Area3D
var _around: Surroundings
var _profile: SixphaseProfile
var _sweeper: Sweeper
## What it hangs on; null if it is not on a bone.
var _attachment: BoneAttachment3D
var _bone: int = -1
## Empty if it serves all.
var _regions: Array[StringName] = []
var _samplers: Dictionary[StringName, SixphaseClipSampler] = {}
var _arcs: Dictionary[int, Arc] = {}
var _windows: Array[SixphaseHitWindow] = []
var _sweeps: Array[Sweep] = []
## It has been switched on, and the physics has not seen that yet.
var _unseen: bool = false


func _init(area: Area3D, around: Surroundings, profile: SixphaseProfile) -> void:
	_area = area
	_around = around
	_profile = profile
	_sweeper = Sweeper.new(area, around.character())
	_switch(false)


static func shapes_of(area: Area3D) -> Array[Node]:
	return area.get_children().filter(func(child: Node) -> bool:
			return child is CollisionShape3D or child is CollisionPolygon3D)


func is_for(area: Area3D) -> bool:
	return is_instance_valid(_area) and _area == area


## Leaves its windows. What it has already swept still lands in the next tick.
func retire() -> void:
	_windows.clear()
	_unseen = false
	_switch(false)


func swing(play: int, clip: StringName, from: float, to: float) -> void:
	if not _is_there():
		return
	_find_limb()
	var arc := Arc.new(_area.global_transform, from, to)
	var before: Arc = _arcs.get(play)
	if _attachment and is_instance_valid(_around.mixer):
		if not _samplers.has(clip):
			_samplers[clip] = SixphaseClipSampler.new(_around.skeleton, _around.mixer, clip)
		arc.hang_on(_attachment, _samplers[clip], _around.mixer.get_animation(clip))
	arc.follow(before, _around.skeleton.global_position)
	_arcs[play] = arc
	if _arcs.size() > PLAYS_KEPT:
		_arcs.erase(_arcs.keys()[0])
	for window: SixphaseHitWindow in _windows:
		if window.play == play:
			_add_sweep(window, 0.0)


## Returns whether it begins to serve that window.
func open(window: SixphaseHitWindow, share: float) -> bool:
	if _windows.has(window) or not _is_there():
		return false
	if not _regions.is_empty() and not _regions.has(window.region):
		return false
	_windows.append(window)
	_add_sweep(window, share)
	_unseen = true
	_switch(true)
	return true


func close(window: SixphaseHitWindow, share: float) -> void:
	if not _windows.has(window):
		return
	_windows.erase(window)
	# A play that was stopped has not moved in this frame, so its last arc is whole.
	var stopped: bool = window.cut_short and share == 0.0
	for sweep: Sweep in _sweeps:
		if sweep.window == window and sweep.arc == _arcs.get(window.play) and not stopped:
			sweep.end = share
	if _windows.is_empty() and (stopped or not _unseen):
		_switch(false)


## Adds to [param landings], and returns whether it needs the next physics tick too.
func tick(landings: Array[Landing]) -> bool:
	for sweep: Sweep in _sweeps:
		if not _is_there():
			break
		var path: Array[Transform3D] = sweep.arc.path(sweep.begin, sweep.end)
		for target: Node3D in _sweeper.sweep(path, sweep.window.targets):
			var landing := Landing.new()
			landing.target = target
			landing.window = sweep.window
			landings.append(landing)
	_sweeps.clear()
	var busy: bool = _unseen or not _windows.is_empty()
	_unseen = false
	if not busy:
		_switch(false)
	return busy


func _switch(on: bool) -> void:
	if is_instance_valid(_area):
		for shape: Node in shapes_of(_area):
			# The physics allows no change while it reports overlaps, as when a game hears of one.
			shape.set_deferred(&"disabled", not on)


func _is_there() -> bool:
	return is_instance_valid(_area) and _area.is_inside_tree()


func _add_sweep(window: SixphaseHitWindow, begin: float) -> void:
	if _arcs.has(window.play):
		var sweep := Sweep.new()
		sweep.window = window
		sweep.arc = _arcs[window.play]
		sweep.begin = begin
		_sweeps.append(sweep)


## A weapon goes from its sheath to a hand, and from one hand to the other.
func _find_limb() -> void:
	_attachment = null
	var above: Node = _area
	while above and not _attachment:
		var attachment := above as BoneAttachment3D
		if attachment and attachment.get_skeleton() == _around.skeleton:
			_attachment = attachment if attachment.bone_idx >= 0 else null
		above = above.get_parent()
	var bone: int = _attachment.bone_idx if _attachment else -1
	if bone != _bone:
		_bone = bone
		_arcs.clear()
		_regions.assign(_nearest_regions() if _attachment else [])


func _nearest_regions() -> Array[StringName]:
	var nearest: Array[StringName] = []
	var least: int = _around.skeleton.get_bone_count() + 1
	for region: SixphaseRegion in _profile.regions:
		if not region:
			continue
		for point: SixphasePoint in region.points:
			var joints: int = _joints_to(_around.skeleton.find_bone(point.bone)) if point else least
			if joints < least:
				least = joints
				nearest.clear()
			if point and joints == least:
				nearest.append(region.held_by if region.held_by else region.name)
	return nearest


## How many joints lie between its own bone and another.
func _joints_to(bone: int) -> int:
	var ends: Array[int] = [_bone, bone]
	var apart: Dictionary[int, bool] = {}
	for end: int in ends:
		while end >= 0:
			if not apart.erase(end):
				apart[end] = true
			end = _around.skeleton.get_bone_parent(end)
	return apart.size()
