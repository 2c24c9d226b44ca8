@tool
extends RefCounted
## What belongs to a skeleton in its scene: the mixer that animates it, and the body it is in.

var skeleton: Skeleton3D
## Null if nothing animates the skeleton.
var mixer: AnimationMixer
## Null if it has none.
var body: PhysicsBody3D

var _other_mixers: Array[AnimationMixer] = []
var _on_change: Callable
var _own_mode: Skeleton3D.ModifierCallbackModeProcess


func _init(of: Skeleton3D, chosen: AnimationMixer) -> void:
	skeleton = of
	mixer = chosen
	var above: Node = skeleton
	while above and not body:
		body = above as PhysicsBody3D
		above = above.get_parent()
	if not mixer:
		_other_mixers = _find_mixers()
		for each: AnimationMixer in _other_mixers:
			if not mixer or _rank(each) > _rank(mixer):
				mixer = each
		_other_mixers.erase(mixer)


## Whether [param by] has an animation that moves a bone of the skeleton.
func is_animated_by(by: AnimationMixer) -> bool:
	var root: Node = by.get_node_or_null(by.root_node)
	if not root:
		return false
	for clip: StringName in by.get_animation_list():
		var animation: Animation = by.get_animation(clip)
		for track: int in animation.get_track_count():
			var path: NodePath = animation.track_get_path(track)
			if path.get_subname_count() == 1 and root.get_node_or_null(path) == skeleton:
				return true
	return false


## The node that stands for the whole character.
func character() -> Node:
	if body:
		return body
	var node: Node = mixer
	while node != skeleton and not node.is_ancestor_of(skeleton):
		node = node.get_parent()
	return node


## A name that the characters of one model share.
func model_name() -> String:
	var model: Node = skeleton.owner if skeleton.owner else mixer.get_node(mixer.root_node)
	return model.scene_file_path.get_file() if model.scene_file_path else String(model.name)


func has_root_motion() -> bool:
	return is_instance_valid(mixer) and not mixer.root_motion_track.is_empty()


## Until [method release], keeps the skeleton on its mixer's clock, and calls [param on_change] when
## the bones or a tree's graph change, or another mixer takes over.
func watch(on_change: Callable) -> void:
	_on_change = on_change
	_own_mode = skeleton.modifier_callback_mode_process
	if _own_mode != Skeleton3D.MODIFIER_CALLBACK_MODE_PROCESS_MANUAL:
		match mixer.callback_mode_process:
			AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS:
				_set_mode(Skeleton3D.MODIFIER_CALLBACK_MODE_PROCESS_PHYSICS)
			AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_IDLE:
				_set_mode(Skeleton3D.MODIFIER_CALLBACK_MODE_PROCESS_IDLE)
	var bones: String = skeleton.get_concatenated_bone_names()
	skeleton.bone_list_changed.connect(_bones_changed.bind(bones), CONNECT_DEFERRED)
	if mixer is AnimationTree:
		mixer.property_list_changed.connect(_changed, CONNECT_DEFERRED)
	for other: AnimationMixer in _other_mixers:
		other.mixer_applied.connect(_other_has_played.bind(other), CONNECT_DEFERRED)


func release() -> void:
	_set_mode(_own_mode)
	_on_change = Callable()


func _set_mode(mode: Skeleton3D.ModifierCallbackModeProcess) -> void:
	skeleton.modifier_callback_mode_process = mode


func _changed() -> void:
	if _on_change.is_valid():
		_on_change.call()


## A bone that is added leaves the others their numbers.
func _bones_changed(before: String) -> void:
	if _on_change.is_valid() and not skeleton.get_concatenated_bone_names().begins_with(before):
		_changed()


func _other_has_played(other: AnimationMixer) -> void:
	if not is_instance_valid(mixer) or _rank(other) > _rank(mixer):
		_changed()


## Mixers lie beside the skeleton or one of its ancestors, or else somewhere in their own scene.
func _find_mixers() -> Array[AnimationMixer]:
	var found: Array[AnimationMixer] = []
	var above: Node = skeleton
	while above:
		var whole_scene: bool = above == body or above == skeleton.owner
		for each: AnimationMixer in above.find_children("*", "AnimationMixer", whole_scene, false):
			if not found.has(each) and is_animated_by(each):
				found.append(each)
		above = above.get_parent()
	return found


## An active tree rules over its player, and a player that plays over a tree that is off.
static func _rank(of: AnimationMixer) -> int:
	var tree := of as AnimationTree
	if tree:
		return 3 if tree.active and tree.tree_root else 0
	var player := of as AnimationPlayer
	return 2 if player and player.active and player.is_playing() else 1
