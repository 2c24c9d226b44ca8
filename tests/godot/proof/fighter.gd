class_name ProofFighter
extends ProofActor
## An actor with a thin hitbox on each bone that strikes in one attack, and a small dummy for each
## hit. A dummy stands halfway along the way that its hitbox goes while the window is open.

## Of hitboxes and dummies alike, in heights.
const RADIUS := 0.015
## Of the hitbox on a blade, in heights.
const BLADE_LENGTH := 0.3
const DUMMY_LAYER := 2
const PATH_SAMPLES := 100

var clip: StringName
var dummies: Array[StaticBody3D] = []
var hitboxes: Array[Area3D] = []

var _paths: Array[PackedVector3Array] = []


func _init(played: ProofSubject, kind: Mixer, with_addon: bool, attack_clip: StringName) -> void:
	super(played, kind, with_addon)
	clip = attack_clip
	var strikers := subject.strikers(clip)
	for hit: int in strikers.size():
		if strikers.find(strikers[hit]) == hit:
			hitboxes.append(add_area(strikers[hit]))
		_paths.append(_path(strikers[hit], window(hit)))
		dummies.append(_add_dummy(_halfway(_paths[hit])))
	if sixphase:
		sixphase.hitboxes = hitboxes


## When a hit opens and closes, in seconds of the clip.
func window(hit: int) -> Vector2:
	var marked := subject.profile.clips[clip].hits[hit]
	return Vector2(marked.open, marked.close)


## Whether the hitbox of one hit comes so near the dummy of another that it may fairly strike it.
func may_reach(hit: int, dummy: int) -> bool:
	var reach := (BLADE_LENGTH / 2.0 + 2.0 * RADIUS) * subject.height
	for place: Vector3 in _paths[hit]:
		if place.distance_to(dummies[dummy].position) < reach:
			return true
	return false


## Hangs an area on a bone: along its blade if it has one, and otherwise round its joint.
func add_area(bone_name: String) -> Area3D:
	var capsule := CapsuleShape3D.new()
	capsule.radius = RADIUS * subject.height
	capsule.height = 2.0 * capsule.radius
	var area := Area3D.new()
	area.collision_layer = 0
	area.collision_mask = DUMMY_LAYER
	if ProofSubject.BLADES.has(bone_name):
		capsule.height = BLADE_LENGTH * subject.height
		area.position = ProofSubject.BLADES[bone_name]
		area.quaternion = Quaternion(Vector3.UP, area.position.normalized())
	area.scale /= subject.skeleton_scale()
	_give_shape(area, capsule)
	var attachment := BoneAttachment3D.new()
	attachment.bone_name = bone_name
	attachment.add_child(area)
	skeleton.add_child(attachment)
	return area


func _add_dummy(place: Vector3) -> StaticBody3D:
	var ball := SphereShape3D.new()
	ball.radius = RADIUS * subject.height
	var dummy := StaticBody3D.new()
	dummy.collision_layer = DUMMY_LAYER
	dummy.position = place
	_give_shape(dummy, ball)
	add_child(dummy)
	return dummy


func _path(bone_name: String, span: Vector2) -> PackedVector3Array:
	var middle: Vector3 = ProofSubject.BLADES.get(bone_name, Vector3.ZERO)
	var path: PackedVector3Array = []
	for sample: int in PATH_SAMPLES + 1:
		var time := lerpf(span.x, span.y, float(sample) / PATH_SAMPLES)
		path.append(subject.bone_at(clip, time, subject.find_bone(bone_name)) * middle)
	return path


static func _halfway(path: PackedVector3Array) -> Vector3:
	var gone: PackedFloat64Array = [0.0]
	for sample: int in range(1, path.size()):
		gone.append(gone[-1] + path[sample].distance_to(path[sample - 1]))
	return path[gone.bsearch(gone[-1] / 2.0)]


static func _give_shape(body: CollisionObject3D, shape: Shape3D) -> void:
	var collision := CollisionShape3D.new()
	collision.shape = shape
	body.add_child(collision)
