@tool
@icon("icon.svg")
class_name Sixphase3D
extends SixphaseModifier3D
## Gives a character its hit windows, its footsteps and feet that do not slide.
##
## Add it as a child of the [Skeleton3D], press [b]Calibrate[/b], and connect to its signals. It
## finds the [AnimationPlayer] or [AnimationTree] by itself, and follows whatever that plays.
## [br][br]
## It reads the pose as the modifiers above it have left it. So put an arm's aim above it, and IK
## that fits the feet to the ground below. With [member SkeletonModifier3D.active] off it does
## nothing, and [member SkeletonModifier3D.influence] weakens the planting.

@warning_ignore_start("unused_signal")
## A hit has begun: the swing and follow-through of an attack. Each is followed by exactly one
## [signal hit_closed].
signal hit_opened(window: SixphaseHitWindow)
## A hit is over, or its attack was cut short.
signal hit_closed(window: SixphaseHitWindow)
## One of the [member hitboxes] touched a body or an area, at any moment of an open window. It comes
## once for each target and window, in the next physics tick, which may be after the window closed.
signal hit_landed(target: Node3D, window: SixphaseHitWindow)
## A foot came down at [param position] in the world. [param strength] is its fastest descent in
## body heights a second: about 0.2 in a walk, and 1 in a run.
signal footstep(foot: StringName, position: Vector3, kind: Footfall, strength: float)
## A foot left the ground, up to a quarter of a second ago.
signal foot_lifted(foot: StringName, position: Vector3)
## A part of the body entered a stage of its motion. [param strength] is its speed in body heights a
## second, and [param direction] is in the world.
signal stage_entered(region: StringName, stage: Stage, strength: float, direction: Vector3)
## An attack will be at its fastest in so many [param seconds]. It replaces any earlier forecast of
## the same clip, region and strike.
signal strike_forecast(
		clip: StringName, region: StringName, strike: int, seconds: float, strength: float)
## A strike will not come as foretold, since its attack was paused or cut short.
signal strike_withdrawn(clip: StringName, region: StringName, strike: int)
@warning_ignore_restore("unused_signal")

## How a foot came down.
enum Footfall {
	STEP = 1, ## From a stride.
	SHUFFLE = 2, ## It had hardly risen, and has not gone far.
	LANDING = 3, ## From a jump or a fall.
}
## The stages of a motion, in their order.
enum Stage {
	ONSET = 1, ## It leaves rest.
	ACCELERATE = 2, ## It gathers speed.
	PEAK = 3, ## It is at its top speed.
	BRAKE = 4, ## It has lost a good part of that.
	REVERSE = 5, ## It turns back.
	SETTLE = 6, ## It has come to rest.
}

const ClipFacts := preload("scene/clip_facts.gd")
const DebugView := preload("debug_view.gd")
const Hits := preload("hits/hits.gd")
const MixerLayout := preload("scene/mixer_layout.gd")
const Mistakes := preload("scene/mistakes.gd")
const Settings := preload("settings.gd")
const SpareProfiles := preload("scene/spare_profiles.gd")
const Surroundings := preload("scene/surroundings.gd")

## Measures the character's animations into [member profile], and keeps what you corrected there.
@export_tool_button("Calibrate", "Skeleton3D") var calibrate_button: Callable:
	get:
		return _calibrate_in_editor
## The character's rig, and the hits and footfalls of its animations. With none, they are measured
## when the game starts, which takes a moment.
@export var profile: SixphaseProfile:
	set(value):
		if profile:
			profile.changed.disconnect(_stop)
		profile = value
		if profile:
			profile.changed.connect(_stop)
		_stop()
## What animates the skeleton. Leave it empty to have it found.
@export var mixer: AnimationMixer:
	set(value):
		mixer = value
		_stop()
## The areas whose shapes are switched on during hits, and tested for [signal hit_landed] against
## their [member CollisionObject3D.collision_mask]. One below a [BoneAttachment3D] serves the limb
## that it hangs on, and any other serves every hit. To change them in a game, assign a new array.
@export var hitboxes: Array[Area3D] = []:
	set(value):
		hitboxes = value
		if _hits:
			_hits.use(hitboxes)
		_pass_choices()

@export_group("Feet")
## Plays walks and runs at the rate that fits the character's speed and size. It does not where the
## mixer has root motion, nor before the character has first moved.
@export var drive_rate: bool = true:
	set(value):
		drive_rate = value
		_pass_choices()
## The slowest that a walk or run is played.
@export_range(0.01, 1.0, 0.01) var min_rate: float = 0.1:
	set(value):
		min_rate = value
		_pass_choices()
## The fastest that a walk or run is played.
@export_range(1.0, 10.0, 0.1) var max_rate: float = 4.0:
	set(value):
		max_rate = value
		_pass_choices()
## Bends the legs so that each foot stays where it came down, through starts, stops and turns.
@export var plant_feet: bool = true:
	set(value):
		plant_feet = value
		_pass_choices()

@export_group("Debug")
## Draws the open hit windows and the planted feet, while the game runs.
@export var debug_view: bool = false:
	set(value):
		debug_view = value
		_show_debug_view()

# Counts the stops, so that a deferred call from before one is known for stale.
var _session: int = 0
# The windows that the last stop closed, whose swings may go on.
var _cut_off: Array[SixphaseHitWindow] = []
# These exist from a start to the next stop.
var _in_use: SixphaseProfile
var _around: Surroundings
var _hits: Hits
var _debug_view: DebugView


static func _static_init() -> void:
	Settings.declare()


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_EXIT_TREE:
			_stop()
		NOTIFICATION_RESET_PHYSICS_INTERPOLATION:
			_teleport()
		NOTIFICATION_PHYSICS_PROCESS:
			set_physics_process(_hits != null and _hits.tick())


func _get_configuration_warnings() -> PackedStringArray:
	return Mistakes.of(self) if get_skeleton() else PackedStringArray()


## The [member profile], or the one that was measured for lack of it. It is [code]null[/code] until
## the character's first frame.
func get_profile_in_use() -> SixphaseProfile:
	return _in_use


## The rate at which the character's walk or run should play now, or 1 if none does. With
## [member drive_rate] off, it is yours to apply.
func get_play_rate() -> float:
	return _rate()


## Whether a foot is held to the ground. [param foot] counts among [member SixphaseProfile.feet].
func is_foot_planted(foot: int) -> bool:
	return _is_planted(foot)


## The hit windows that are open now.
func get_open_windows() -> Array[SixphaseHitWindow]:
	var windows: Array[SixphaseHitWindow] = []
	if _hits:
		windows.assign(_hits.open_windows)
	return windows


## Says that the character has been put somewhere else, so that its feet let go. Only a jump of less
## than about a third of its height needs this: a longer one is noticed.
func report_teleport() -> void:
	_teleport()


# The native half calls this when it finds itself at work with no character.
func _start() -> void:
	if Engine.is_editor_hint() or _in_use or not is_inside_tree() or not get_skeleton():
		return
	var around := Surroundings.new(get_skeleton(), mixer)
	var failure: String = Mistakes.fatal(self, around)
	var found: SixphaseProfile = profile
	if not failure and not found:
		var spare := SpareProfiles.find(around)
		found = spare.profile
		failure = spare.failure
	if not failure:
		failure = _open(_setup(around, found))
	if failure:
		push_error("Sixphase: %s: %s" % [get_path(), failure])
		return
	_in_use = found
	_around = around
	_around.watch(_stop)
	_hits = Hits.new(self, around, found, _cut_off)
	_hits.use(hitboxes)
	_pass_choices()
	_show_debug_view()


# The next frame starts it again, with whatever has changed.
func _stop() -> void:
	_session += 1
	_close()
	var hits := _hits
	if _around:
		_around.release()
	_in_use = null
	_around = null
	_hits = null
	_show_debug_view()
	update_configuration_warnings()
	if hits:
		_cut_off = hits.open_windows.duplicate()
		hits.close_all()


func _setup(around: Surroundings, found: SixphaseProfile) -> Dictionary:
	# A name in the world has at most 255 bytes.
	const LETTERS: int = 60
	var named: String = found.resource_path.trim_prefix("res://")
	return {
		session = _session,
		settings = Settings.read(),
		name = String(around.character().name).right(LETTERS),
		profile_name = (named if named else around.model_name()).right(LETTERS),
		profile = found,
		skeleton = around.skeleton,
		body = around.body as CharacterBody3D,
		layout = MixerLayout.new(around, found),
	}


func _pass_choices() -> void:
	update_configuration_warnings()
	if _around:
		_choose({
			drive_rate = drive_rate and not _around.has_root_motion(),
			plant_feet = plant_feet,
			has_hitboxes = not hitboxes.is_empty() or hit_landed.has_connections(),
			min_rate = min_rate,
			max_rate = max_rate,
		})


func _show_debug_view() -> void:
	if _debug_view:
		_debug_view.queue_free()
		_debug_view = null
	if debug_view and _in_use:
		_debug_view = DebugView.new(self)
		add_child(_debug_view, false, INTERNAL_MODE_BACK)


func _calibrate_in_editor() -> void:
	# It is loaded only here, since a game has none of the editor's classes.
	var script: Script = get_script()
	var button: Script = load(script.resource_path.get_base_dir() + "/editor/calibrate_button.gd")
	button.call(&"press", self)


# The native half calls the rest.

func _describe_clip(clip: StringName) -> Dictionary:
	return ClipFacts.of(_around.mixer, _in_use, clip)


func _open_window(session: int, facts: Dictionary, share: float) -> void:
	if session == _session:
		_hits.open(SixphaseHitWindow.new(facts), share)


func _close_window(session: int, play: int, hit: int, share: float, cut_short: bool) -> void:
	if session == _session:
		_hits.close(play, hit, share, cut_short)


func _swing(session: int, play: int, clip: StringName, from: float, to: float) -> void:
	if session == _session:
		_hits.swing(play, clip, from, to)
