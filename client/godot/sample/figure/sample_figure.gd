class_name SampleFigure
extends RefCounted
## The sample's own character: a swordsman who is 1.8 m tall and faces +Z.
##
## It is laid out as Godot lays out an imported glTF, and says nothing to Sixphase of its hits or
## its feet.

const KEYS_PER_SECOND := 60.0


## Returns a new figure: a root with a Skeleton3D and an AnimationPlayer.
static func build() -> Node3D:
	var root := Node3D.new()
	root.name = "Figure"
	var skeleton := FigureSkeleton.build()
	root.add_child(skeleton)
	skeleton.add_child(FigureLooks.body(skeleton))

	var hand := BoneAttachment3D.new()
	hand.name = "RightHand"
	hand.bone_name = "RightHand"
	hand.transform = skeleton.get_bone_global_rest(skeleton.find_bone(hand.bone_name))
	hand.add_child(FigureLooks.sword())
	skeleton.add_child(hand)

	var player := AnimationPlayer.new()
	player.name = "AnimationPlayer"
	player.add_animation_library(&"", _library())
	root.add_child(player)
	for node: Node in root.find_children("*", "", true, false):
		node.owner = root
	return root


static func _library() -> AnimationLibrary:
	var library := AnimationLibrary.new()
	var clips: Dictionary[StringName, FigureClip] = {
		&"Idle": FigureMove.idle(),
		&"Walk": FigureGait.walk(),
		&"Run": FigureGait.run(),
		&"Slash": FigureMove.slash(),
		&"Combo": FigureMove.combo(),
		&"Kick": FigureMove.kick(),
		&"HitReact": FigureMove.flinch(),
	}
	for clip_name: StringName in clips:
		library.add_animation(clip_name, _bake(clips[clip_name]))
	return library


static func _bake(clip: FigureClip) -> Animation:
	var animation := Animation.new()
	animation.length = clip.seconds
	animation.loop_mode = Animation.LOOP_LINEAR if clip.loops else Animation.LOOP_NONE
	var hips := _add_track(animation, Animation.TYPE_POSITION_3D, &"Hips")
	var tracks: Dictionary[StringName, int] = {}
	for bone: StringName in FigureSkeleton.bones():
		tracks[bone] = _add_track(animation, Animation.TYPE_ROTATION_3D, bone)

	var keys := roundi(clip.seconds * KEYS_PER_SECOND)
	for key: int in keys + 1:
		var time := clip.seconds * key / keys
		var pose := clip.pose_at(time)
		var rotations := pose.rotations()
		animation.position_track_insert_key(hips, time, pose.hips_position())
		for bone: StringName in tracks:
			var rotation := rotations[bone].get_rotation_quaternion()
			animation.rotation_track_insert_key(tracks[bone], time, rotation)
	return animation


static func _add_track(animation: Animation, type: Animation.TrackType, bone: StringName) -> int:
	var track := animation.add_track(type)
	animation.track_set_path(track, "Skeleton3D:" + bone)
	return track
