class_name ProofSubject
extends RefCounted
## A character that is measured, and what is known of it without the addon.

## For each character: its idle, walk and run; the bones of its left and right foot; and for each
## attack, the bone that strikes each hit. A bone in BLADES holds a sword.
const CAST: Dictionary[String, Dictionary] = {
	"figure": {
		"clips": ["Idle", "Walk", "Run"],
		"feet": [["LeftFoot", "LeftToes"], ["RightFoot", "RightToes"]],
		"attacks": {
			"Slash": ["RightHand"],
			"Combo": ["RightHand", "RightHand"],
			"Kick": ["RightFoot"],
		},
	},
	"knight": {
		"clips": ["Idle", "Walking_A", "Running_A"],
		"feet": [["foot.l", "toes.l"], ["foot.r", "toes.r"]],
		"attacks": {
			"1H_Melee_Attack_Slice_Horizontal": ["handslot.r"],
			"1H_Melee_Attack_Stab": ["handslot.r"],
			"Dualwield_Melee_Attack_Chop": ["handslot.r", "handslot.l"],
			"Unarmed_Melee_Attack_Kick": ["foot.r"],
		},
	},
	"mannequin": {
		"clips": ["Idle Listening", "Run Anime", "Run Anime"],
		"feet": [["foot_l", "ball_l"], ["foot_r", "ball_r"]],
		"attacks": {"Fighting Left Jab": ["hand_l"], "Fighting Right Jab": ["hand_r"]},
	},
	"robot": {
		"clips": ["Idle", "Walking", "Running"],
		"feet": [["Foot.L"], ["Foot.R"]],
		"attacks": {"Punch": ["Palm2.R"]},
	},
}
## The middle of each blade, in metres from its bone.
const BLADES: Dictionary[String, Vector3] = {
	"RightHand": Vector3(0.0, -0.055, 0.5),
	"handslot.r": Vector3(0.0, 0.6, 0.0),
	"handslot.l": Vector3(0.0, 0.6, 0.0),
}

var title: String
var moves := Moveset.new()
## The bones of both feet, the left's first.
var points: PackedInt32Array
## From the ground to its highest bone, when it stands.
var height := 0.0
var walk: ProofGait
var run: ProofGait
## What the addon calibrates. It is shared, only to save time.
var profile: SixphaseProfile

var _skeleton: Skeleton3D
var _player: AnimationPlayer
var _scene := PackedScene.new()


## Our figure, and those of the others that are here. Their models are kept below [param parent].
static func all(parent: Node) -> Array[ProofSubject]:
	var subjects: Array[ProofSubject] = []
	for character: String in CAST:
		var is_ours := character == "figure"
		var model := SampleFigure.build() if is_ours else SharedCharacters.instantiate(character)
		if model:
			parent.add_child(model)
			subjects.append(ProofSubject.new(character, model))
	return subjects


static func skeleton_of(model: Node) -> Skeleton3D:
	return model.find_children("*", "Skeleton3D", true, false)[0]


static func player_of(model: Node) -> AnimationPlayer:
	return model.get_node(^"AnimationPlayer")


## Takes a model that is in the scene tree, at the origin.
func _init(character: String, model: Node3D) -> void:
	title = character
	_skeleton = skeleton_of(model)
	_player = player_of(model)
	_read_cast(CAST[character])
	_scene.pack(model)
	profile = SixphaseCalibration.new().run(_skeleton, _player)

	for bone: int in _skeleton.get_bone_count():
		height = maxf(height, bone_at(moves.idle, 0.0, bone).origin.y)
	walk = ProofGait.new(self, moves.walk)
	run = ProofGait.new(self, moves.run)
	moves.beats = {moves.walk: walk.beat, moves.run: run.beat}


func instantiate() -> Node3D:
	return _scene.instantiate()


func animation(clip: StringName) -> Animation:
	return _player.get_animation(clip)


## The bone that strikes each hit of an attack.
func strikers(attack: StringName) -> PackedStringArray:
	return CAST[title]["attacks"][attack]


func find_bone(bone_name: String) -> int:
	return _skeleton.find_bone(bone_name)


## The scale that the file gives its skeleton.
func skeleton_scale() -> Vector3:
	return _skeleton.global_basis.get_scale()


## Where the engine puts a bone at a time of a clip, from the model's root and with no scale.
func bone_at(clip: StringName, time: float, bone: int) -> Transform3D:
	if _player.assigned_animation != clip:
		_player.stop()
		_skeleton.reset_bone_poses()
		_player.assigned_animation = clip
	_player.seek(time, true)
	return (_skeleton.global_transform * _skeleton.get_bone_global_pose(bone)).orthonormalized()


## 0 for a point of the left foot, and 1 for one of the right.
func foot_of(point: int) -> int:
	return int(2 * point >= points.size())


func _read_cast(entry: Dictionary) -> void:
	var clips: PackedStringArray = entry["clips"]
	for clip: String in clips:
		animation(clip).loop_mode = Animation.LOOP_LINEAR
	moves.idle = clips[0]
	moves.walk = clips[1]
	moves.run = clips[2]
	for attack: String in entry["attacks"]:
		moves.attacks.append(attack)
	for foot: Array in entry["feet"]:
		for bone_name: String in foot:
			points.append(find_bone(bone_name))
