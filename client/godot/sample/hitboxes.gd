class_name SampleHitboxes
extends RefCounted
## Hangs a hitbox on each limb and weapon of a character that nobody has set up in the editor.

## The physics layer of whatever can be hit.
const TARGETS := 2
## In body heights.
const _RADIUS := 0.06


static func add_to(character: SampleCharacter) -> Array[Area3D]:
	var limbs: Array[StringName] = []
	for attack: StringName in character.moves.attacks:
		for hit: SixphaseHit in character.profile.clips[attack].hits:
			limbs.append(hit.region)
	var hitboxes: Array[Area3D] = []
	for region: SixphaseRegion in character.profile.regions:
		if region.points and (region.name in limbs or region.held_by in limbs):
			hitboxes.append(_add(character, region.points[-1]))
	return hitboxes


# A capsule from the bone to the point, which for a weapon is its tip.
static func _add(character: SampleCharacter, point: SixphasePoint) -> Area3D:
	var capsule := CapsuleShape3D.new()
	capsule.radius = _RADIUS * character.profile.height
	capsule.height = 2.0 * capsule.radius + point.offset.length()
	var shape := CollisionShape3D.new()
	shape.shape = capsule
	if point.offset:
		shape.position = point.offset / 2.0
		shape.quaternion = Quaternion(Vector3.UP, point.offset.normalized())

	var hitbox := Area3D.new()
	hitbox.collision_layer = 0
	hitbox.collision_mask = TARGETS
	# The profile's lengths are the model's, whatever scale the file gives its skeleton.
	hitbox.scale /= character.profile.skeleton_transform.basis.get_scale()
	hitbox.add_child(shape)

	var attachment := BoneAttachment3D.new()
	attachment.bone_name = point.bone
	attachment.add_child(hitbox)
	character.skeleton.add_child(attachment)
	return hitbox
