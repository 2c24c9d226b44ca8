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
var _cut_short: Array[SixphaseHitWindow] = []


func _init(node: Sixphase3D, around: Surroundings, profile: SixphaseProfile) -> void:
	_node = node
	_around = around
	_profile = profile


## Switches the earlier hitboxes off. The new ones serve from the next window on.
func use(areas: Array[Area3D]) -> void:
	for hitbox: Hitbox in _hitboxes:
		hitbox.switch(false)
	_hitboxes = []
	for index: int in areas.size():
		if is_instance_valid(areas[index]):
			_hitboxes.append(Hitbox.new(areas[index], _around, _profile))


## The frame has taken a play from [param from] to [param to] seconds of its clip.
func swing(play: int, clip: StringName, from: float, to: float) -> void:
	for hitbox: Hitbox in _hitboxes:
		hitbox.swing(play, clip, from, to)


## [param share] says how far through the frame it happened, from 0 to 1.
func open(window: SixphaseHitWindow, share: float) -> void:
	# A seek closes a window and opens it again, which is still one hit.
	for earlier: SixphaseHitWindow in _cut_short:
		if earlier.play == window.play and earlier.hit == window.hit and window.lap == 0:
			window.targets = earlier.targets
	_cut_short = _cut_short.filter(func(earlier: SixphaseHitWindow) -> bool:
			return earlier.play == window.play and earlier.hit != window.hit)
	open_windows.append(window)
	for hitbox: Hitbox in _hitboxes:
		if hitbox.open(window, share):
			_node.set_physics_process(true)
	_node.hit_opened.emit(window)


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
	for hitbox: Hitbox in _hitboxes:
		busy = hitbox.tick(landings) or busy
	for landing: Hitbox.Landing in landings:
		if is_instance_valid(landing.target):
			_node.hit_landed.emit(landing.target, landing.window)
	return busy
