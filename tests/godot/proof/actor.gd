class_name ProofActor
extends Node3D
## A subject as a game would play it, by an AnimationPlayer or by the sample's AnimationTree.

## A tree blends its gaits in step. A player cross-fades to each from its start, at any phase.
enum Mixer { PLAYER, TREE }

const MIXER_NAMES: Array[String] = ["player", "tree"]
## Between the idle and the gaits, and in an AnimationPlayer between the gaits too.
const GAIT_FADE_SECONDS := 0.2

var subject: ProofSubject
var model: Node3D
var skeleton: Skeleton3D
## Null without the addon.
var sixphase: Sixphase3D

var _player: AnimationPlayer
var _tree: HeroTree
var _attack: StringName


func _init(played: ProofSubject, kind: Mixer, with_addon: bool) -> void:
	subject = played
	model = subject.instantiate()
	add_child(model)
	skeleton = ProofSubject.skeleton_of(model)
	_player = ProofSubject.player_of(model)
	if kind == Mixer.TREE:
		_tree = HeroTree.new(_player, subject.moves)
		model.add_child(_tree)
	else:
		_player.autoplay = subject.moves.idle
		_player.playback_default_blend_time = GAIT_FADE_SECONDS
	if with_addon:
		sixphase = Sixphase3D.new()
		sixphase.profile = subject.profile
		skeleton.add_child(sixphase)


func mixer() -> AnimationMixer:
	if _tree:
		return _tree
	return _player


## Stands at a [param gait] of 0, walks at 1 and runs at 2. A player takes the nearest.
func move(gait: float) -> void:
	if _tree:
		_tree.move(gait)
		return
	var clip := subject.moves.idle if gait == 0.0 else _nearest(gait).clip
	if _player.assigned_animation != clip:
		_player.play(clip)


## Moves at the rate that a team gets which has measured its clips, for a [param speed] at scale 1.
func move_tuned(gait: float, speed: float) -> void:
	move(gait)
	if _tree:
		var running := maxf(gait - 1.0, 0.0)
		var walk := subject.walk
		var run := subject.run
		var stride := lerpf(walk.speed * walk.seconds, run.speed * run.seconds, running)
		_tree.move(gait, speed * lerpf(walk.seconds, run.seconds, running) / stride)
	else:
		_player.speed_scale = speed / _nearest(gait).speed if gait > 0.0 else 1.0


func attack(clip: StringName, rate: float, fade_seconds := HeroTree.FADE_SECONDS) -> void:
	_attack = clip
	if _tree:
		var graph := _tree.tree_root as AnimationNodeBlendTree
		(graph.get_node(&"shot") as AnimationNodeOneShot).fadein_time = fade_seconds
		_tree.attack(clip, rate)
	else:
		_player.play(clip, fade_seconds, rate)


## Fades back to the idle, whether or not the attack is over.
func stop_attack() -> void:
	if not _tree:
		_player.play(subject.moves.idle, HeroTree.FADE_SECONDS)
	elif _tree.is_attacking():
		_tree.break_off_attack()


func is_attacking() -> bool:
	return _tree.is_attacking() if _tree else _player.current_animation == _attack


## How far the attack's clip has been played.
func attack_time() -> float:
	if _tree:
		var index := subject.moves.attacks.find(_attack)
		return _tree.get("parameters/attack_%d/current_position" % index)
	return _player.current_animation_position


func _nearest(gait: float) -> ProofGait:
	return subject.run if gait > 1.5 else subject.walk
