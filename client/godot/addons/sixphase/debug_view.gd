@tool
extends MeshInstance3D
## Draws what a [Sixphase3D] believes: a ring at each foot, green while it is planted, and a red
## trail wherever a hit window was open.

const PLANTED := Color(0.1, 1.0, 0.3)
const LIFTED := Color(0.6, 0.6, 0.6, 0.6)
const HIT := Color(1.0, 0.15, 0.1)
## For which a trail stays, so that the shortest window can be seen.
const TRAIL_SECONDS: float = 0.6
## In body heights.
const RING_RADIUS: float = 0.06
const RING_SIDES: int = 20


## The limb and the tip of its weapon, in one frame of a window.
class Stroke:
	var window: SixphaseHitWindow
	var limb: Vector3
	var tip: Vector3
	var age: float = 0.0


var _node: Sixphase3D
var _lines := ImmediateMesh.new()
var _label := Label3D.new()
var _trail: Array[Stroke] = []


func _init(node: Sixphase3D = null) -> void:
	_node = node
	top_level = true
	physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	mesh = _lines
	var paint := StandardMaterial3D.new()
	paint.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	paint.vertex_color_use_as_albedo = true
	paint.no_depth_test = true
	paint.cull_mode = BaseMaterial3D.CULL_DISABLED
	paint.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material_override = paint
	_label.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	_label.no_depth_test = true
	add_child(_label)


func _ready() -> void:
	global_transform = Transform3D.IDENTITY
	_node.get_skeleton().skeleton_updated.connect(_draw_all)
	_node.hit_opened.connect(_add_stroke)
	_node.hit_closed.connect(_add_stroke)


func _process(delta: float) -> void:
	for stroke: Stroke in _trail:
		stroke.age += delta
	_trail = _trail.filter(func(stroke: Stroke) -> bool: return stroke.age < TRAIL_SECONDS)


func _draw_all() -> void:
	var profile: SixphaseProfile = _node.get_profile_in_use()
	if not profile or is_queued_for_deletion():
		return
	for window: SixphaseHitWindow in _node.get_open_windows():
		_add_stroke(window)
	var bones: Skeleton3D = _node.get_skeleton()
	var model: Transform3D = bones.global_transform * profile.skeleton_transform.affine_inverse()
	var height: float = profile.height * model.basis.y.length()
	_lines.clear_surfaces()
	for index: int in profile.feet.size():
		var foot: SixphaseFoot = profile.feet[index]
		if foot and not foot.points.is_empty():
			var colour: Color = PLANTED if _node.is_foot_planted(index) else LIFTED
			_draw_ring(profile.locate(foot.points[-1], bones), RING_RADIUS * height, colour)
	_draw_trail(height)


func _add_stroke(window: SixphaseHitWindow) -> void:
	var profile: SixphaseProfile = _node.get_profile_in_use()
	if not profile:
		return
	var stroke := Stroke.new()
	stroke.window = window
	for region: SixphaseRegion in profile.regions:
		if region and region.name == window.region and not region.points.is_empty():
			stroke.limb = profile.locate(region.points[0], _node.get_skeleton())
	stroke.tip = stroke.limb + Vector3.UP * RING_RADIUS * profile.height
	for region: SixphaseRegion in profile.regions:
		if region and region.held_by == window.region and not region.points.is_empty():
			stroke.tip = profile.locate(region.points[0], _node.get_skeleton())
	_trail.append(stroke)


func _draw_ring(centre: Vector3, radius: float, colour: Color) -> void:
	_lines.surface_begin(Mesh.PRIMITIVE_TRIANGLE_STRIP)
	_lines.surface_set_color(colour)
	for side: int in RING_SIDES + 1:
		var out: Vector3 = Vector3.RIGHT.rotated(Vector3.UP, TAU * side / RING_SIDES) * radius
		_lines.surface_add_vertex(centre + out)
		_lines.surface_add_vertex(centre + out * 0.75)
	_lines.surface_end()


func _draw_trail(height: float) -> void:
	var last: Dictionary[SixphaseHitWindow, Stroke] = {}
	for stroke: Stroke in _trail:
		var before: Stroke = last.get(stroke.window)
		last[stroke.window] = stroke
		if before:
			_lines.surface_begin(Mesh.PRIMITIVE_TRIANGLE_STRIP)
			_lines.surface_set_color(Color(HIT, 0.6 * (1.0 - stroke.age / TRAIL_SECONDS)))
			for corner: Vector3 in [before.limb, before.tip, stroke.limb, stroke.tip]:
				_lines.surface_add_vertex(corner)
			_lines.surface_end()
	_label.visible = not _trail.is_empty()
	if _label.visible:
		_label.text = str(_trail[-1].window)
		_label.pixel_size = height / 500.0
		_label.position = _node.global_position + Vector3.UP * height * 1.2
