class_name Footprints
extends MultiMeshInstance3D
## Marks the ground in each frame wherever a foot touches it. A foot that holds still leaves a
## print, and one that slides leaves a smear.
##
## It reads only the final bones, so it works alike with Sixphase on and off.

const _MOST_MARKS := 4000
# In body heights.
const _TOUCH := 0.006
const _MARK_RADIUS := 0.028

@export var colour := Color(0.25, 0.22, 0.2)

## How many marks have been made. The oldest make way for new ones.
var marks := 0

var _skeleton: Skeleton3D
var _profile: SixphaseProfile


func _ready() -> void:
	var disc := CylinderMesh.new()
	disc.top_radius = 1.0
	disc.bottom_radius = 1.0
	disc.height = 0.1
	disc.radial_segments = 12
	disc.rings = 0
	var ink := StandardMaterial3D.new()
	ink.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	ink.albedo_color = colour
	disc.material = ink
	multimesh = MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.mesh = disc
	multimesh.instance_count = _MOST_MARKS
	multimesh.visible_instance_count = 0
	cast_shadow = SHADOW_CASTING_SETTING_OFF


func follow(skeleton: Skeleton3D, profile: SixphaseProfile) -> void:
	if is_instance_valid(_skeleton):
		_skeleton.skeleton_updated.disconnect(_on_skeleton_updated)
	_skeleton = skeleton
	_profile = profile
	# Only in this signal do the bones include the work of modifiers.
	_skeleton.skeleton_updated.connect(_on_skeleton_updated)


func _on_skeleton_updated() -> void:
	var model := _skeleton.global_transform * _profile.skeleton_transform.affine_inverse()
	var height := _profile.height * model.basis.get_scale().y
	for foot: SixphaseFoot in _profile.feet:
		for point: SixphasePoint in foot.points:
			var bone := _skeleton.find_bone(point.bone)
			var at_rest := _skeleton.global_transform * _skeleton.get_bone_global_rest(bone)
			var place := _skeleton.global_transform * _skeleton.get_bone_global_pose(bone).origin
			if place.y < at_rest.origin.y + _TOUCH * height:
				_mark(Vector3(place.x, model.origin.y, place.z), _MARK_RADIUS * height)


func _mark(place: Vector3, radius: float) -> void:
	var disc := Transform3D(Basis.from_scale(Vector3.ONE * radius), place)
	multimesh.set_instance_transform(marks % _MOST_MARKS, disc)
	marks += 1
	multimesh.visible_instance_count = mini(marks, _MOST_MARKS)
