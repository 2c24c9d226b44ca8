class_name SampleCharacter
extends RefCounted
## A model that has been calibrated, and the clips that were chosen for it.

## Why it cannot be played, or an empty string. With a reason, the rest is of no use.
var error := ""
## Whoever plays the character frees it.
var model: Node3D
var skeleton: Skeleton3D
var player: AnimationPlayer
var profile: SixphaseProfile
var moves := Moveset.new()


static func from_model(root: Node3D) -> SampleCharacter:
	var character := SampleCharacter.new()
	character.model = root
	character.error = character._study()
	if character.error:
		root.free()
	return character


static func from_file(path: String) -> SampleCharacter:
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	if path.get_extension().to_lower() not in ["glb", "gltf"]:
		return _refused("It is not a .glb or .gltf file.")
	if not FileAccess.file_exists(path):
		return _refused("There is no such file.")
	if document.append_from_file(path, state) != OK:
		return _refused("Godot cannot read it as glTF.")
	var root := document.generate_scene(state) as Node3D
	return from_model(root) if root else _refused("It holds no scene.")


static func _refused(reason: String) -> SampleCharacter:
	var character := SampleCharacter.new()
	character.error = reason
	return character


func _study() -> String:
	for each: Skeleton3D in model.find_children("*", "Skeleton3D", true, false):
		if not skeleton or each.get_bone_count() > skeleton.get_bone_count():
			skeleton = each
	player = model.get_node_or_null(^"AnimationPlayer")
	if not skeleton:
		return "It has no skeleton."
	if not player:
		return "It has no animations."

	# A game with its own characters presses Calibrate in the editor instead.
	var calibration := SixphaseCalibration.new()
	profile = calibration.run(skeleton, player)
	if not profile:
		return calibration.error
	moves = Moveset.choose(profile)
	if not moves.walk:
		return "None of its animations is a walk or a run."
	if not moves.idle:
		return "It has no animation in which it stands still."
	for clip: StringName in [moves.idle, moves.walk, moves.run]:
		player.get_animation(clip).loop_mode = Animation.LOOP_LINEAR
	return ""
