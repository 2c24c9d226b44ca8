@tool
extends RefCounted
## A character's open hit windows, and the hitboxes that serve them.

const Hitbox := preload("hitbox.gd")
const Surroundings := preload("../scene/surroundings.gd")

var open_windows: Array[SixphaseHitWindow] = []

var _node: Sixphase3D
var _around: Surroundings
var _profile: SixphaseProfile
var _hitboxes: Array[Hitbox] = []
## Those that were given up since the last physics tick.
var _retired: Array[Hitbox] = []
## Its arguments, for a hitbox that comes later in the frame.
var _latest_swing: Array = []
var _cut_short: Array[SixphaseHitWindow] = []
var _cut_off: Array[SixphaseHitWindow]


## [param cut_off] are the windows that were open when the node last stopped.
func _init(
		node: Sixphase3D, around: Surroundings, profile: SixphaseProfile,
		cut_off: Array[SixphaseHitWindow],
) -> void:
	_node = node
	_around = around
	_profile = profile
	_cut_off = cut_off


## Those that stay go on as they were, and new ones join the open windows in their next swing.
func use(areas: Array[Area3D]) -> void:
	_retired.append_array(_hitboxes)
	_hitboxes = []
	for index: int in areas.size():
		if is_instance_valid(areas[index]):
			_hitboxes.append(_hitbox_for(areas[index]))
	for hitbox: Hitbox in _retired:
		hitbox.retire()


## The frame has taken a play from [param from] to [param to] seconds of its clip.
func swing(play: int, clip: StringName, from: float, to: float) -> void:
	if to > from or from == 0.0:
		_cut_off.clear()
	_latest_swing = [play, clip, from, to]
	for hitbox: Hitbox in _hitboxes:
		hitbox.swing(play, clip, from, to)
	for window: SixphaseHitWindow in open_windows:
		_serve(window, 0.0)


## [param share] says how far through the frame it happened, from 0 to 1.
func open(window: SixphaseHitWindow, share: float) -> void:
	# A seek, or a new start of the node, closes a window and opens it again. That is still one hit.
	for earlier: SixphaseHitWindow in _cut_short:
		if earlier.play == window.play and earlier.hit == window.hit and window.lap == 0:
			window.targets = earlier.targets
	for earlier: SixphaseHitWindow in _cut_off:
		if earlier.clip == window.clip and earlier.hit == window.hit:
			window.targets = earlier.targets
	_cut_short = _cut_short.filter(func(earlier: SixphaseHitWindow) -> bool:
			return earlier.play == window.play and earlier.hit != window.hit)
	open_windows.append(window)
	# A handler may choose the hitboxes.
	_node.hit_opened.emit(window)
	_serve(window, share)


func close(play: int, hit: int, share: float, cut_short: bool) -> void:
	for window: SixphaseHitWindow in open_windows:
		if window.play == play and window.hit == hit:
			open_windows.erase(window)
			window.is_open = false
			window.cut_short = cut_short
			if cut_short:
				_cut_short.append(window)
			for hitbox: Hitbox in _hitboxes:
				hitbox.close(window, share)
			_node.hit_closed.emit(window)
			return


func close_all() -> void:
	use([])
	while not open_windows.is_empty():
		close(open_windows[0].play, open_windows[0].hit, 0.0, true)


## Call it in each physics tick, for as long as it returns true.
func tick() -> bool:
	var busy: bool = false
	var landings: Array[Hitbox.Landing] = []
	for hitbox: Hitbox in _retired + _hitboxes:
		busy = hitbox.tick(landings) or busy
	_retired.clear()
	for landing: Hitbox.Landing in landings:
		if is_instance_valid(landing.target):
			_node.hit_landed.emit(landing.target, landing.window)
	return busy


func _serve(window: SixphaseHitWindow, share: float) -> void:
	for hitbox: Hitbox in _hitboxes:
		if hitbox.open(window, share):
			_node.set_physics_process(true)


func _hitbox_for(area: Area3D) -> Hitbox:
	for index: int in _retired.size():
		if _retired[index].is_for(area):
			return _retired.pop_at(index)
	var hitbox := Hitbox.new(area, _around, _profile)
	if _latest_swing:
		hitbox.swing.callv(_latest_swing)
	return hitbox
