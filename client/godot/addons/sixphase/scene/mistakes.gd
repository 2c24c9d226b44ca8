@tool
extends RefCounted
## What is wrong with a [Sixphase3D] and its scene, as sentences that name the cure.

const Hitbox := preload("../hits/hitbox.gd")
const Surroundings := preload("surroundings.gd")


## For the node's configuration warnings.
static func of(node: Sixphase3D) -> PackedStringArray:
	var around := Surroundings.new(node.get_skeleton(), node.mixer)
	var found: PackedStringArray = []
	var failure: String = fatal(node, around)
	if failure:
		found.append(failure)
	elif not node.profile:
		found.append("There is no profile, so the animations are measured each time that the game "
				+ "starts. Press Calibrate to do that once, and to review the hits.")
	else:
		found.append_array(node.profile.problems(around.skeleton, around.mixer))
		found.append_array(_of_gaits(node.profile, around.mixer))
	for sibling: Node in around.skeleton.get_children().slice(0, node.get_index()):
		if sibling is PhysicalBoneSimulator3D:
			found.append("A ragdoll's feet would be planted. Move %s below this node."
					% sibling.name)
	for index: int in node.hitboxes.size():
		var is_there: bool = is_instance_valid(node.hitboxes[index])
		found.append_array(_of_hitbox(node.hitboxes[index] if is_there else null))
	return found


## Why the node cannot work at all, or an empty string.
static func fatal(node: Sixphase3D, around: Surroundings) -> String:
	if not around.mixer:
		return "No AnimationPlayer or AnimationTree animates this skeleton. Add one, or set Mixer."
	if not around.is_animated_by(around.mixer):
		return "%s has no animation for this skeleton. Set another Mixer." % around.mixer.name
	if around.mixer is AnimationTree and not (around.mixer as AnimationTree).tree_root:
		return "%s has no Tree Root. Give it one." % around.mixer.name
	for sibling: Node in around.skeleton.get_children().slice(0, node.get_index()):
		if sibling is Sixphase3D and (sibling as Sixphase3D).active:
			return "This skeleton already has %s. Remove one of the two." % sibling.name
	if _is_on_a_thread(node):
		return "This character is processed on a thread. Set its Thread Group to Main Thread."
	return ""


static func _is_on_a_thread(node: Node) -> bool:
	while node and node.process_thread_group == Node.PROCESS_THREAD_GROUP_INHERIT:
		node = node.get_parent()
	return node and node.process_thread_group == Node.PROCESS_THREAD_GROUP_SUB_THREAD


static func _of_gaits(profile: SixphaseProfile, mixer: AnimationMixer) -> PackedStringArray:
	var gaits: PackedStringArray = []
	for name: StringName in profile.clips:
		var clip: SixphaseClip = profile.clips[name]
		if clip and clip.ground_speed > 0.0 and mixer.has_animation(name):
			if mixer.get_animation(name).loop_mode != Animation.LOOP_NONE:
				return []
			gaits.append(name)
	if gaits.is_empty():
		return []
	return ["No walk or run loops, such as %s. Set its Loop Mode in the model's advanced import "
			% gaits[0] + "settings."]


static func _of_hitbox(area: Area3D) -> PackedStringArray:
	if not area:
		return ["Hitboxes has an empty slot. Choose an Area3D for it, or remove it."]
	if Hitbox.shapes_of(area).is_empty():
		return ["The hitbox %s has no shape. Give it a CollisionShape3D." % area.name]
	if area.collision_mask == 0 and area.collision_layer == 0:
		return ["The hitbox %s can touch nothing. Give it a collision mask." % area.name]
	return []
