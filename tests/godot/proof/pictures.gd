extends SceneTree
## Takes the manual's pictures of our figure, into the folder after [code]--[/code]. It needs a
## display, which may be Xvfb's, and [code]--fixed-fps 60[/code].

const ARENA := preload("res://sample/arena.tscn")
const MAIN := preload("res://sample/main.tscn")
const PANEL := Vector2i(520, 400)
const GAP := 8
const SCREEN := Vector2i(960, 540)
## The stick: seconds, effort and turn.
const ROUTE: Array[Vector3] = [
	Vector3(0.5, 0.0, 0.0),
	Vector3(2.0, 1.0, 0.0),
	Vector3(2.3, 1.0, -1.4),
	Vector3(0.7, 1.0, 0.0),
]

var _folder := ""


func _initialize() -> void:
	await process_frame
	var arguments := OS.get_cmdline_user_args()
	if arguments.size() != 1 or DisplayServer.get_name() == "headless":
		printerr("Run this with a display, and give it a folder after --.")
		quit(2)
		return
	_folder = arguments[0]
	var feet_saved := _save(await _feet(), "godot-feet.png")
	var sample_saved := _save(await _sample(), "godot-sample.png")
	quit(0 if feet_saved and sample_saved else 1)


func _feet() -> Image:
	var subject := ProofSubject.new("figure", _add(root, SampleFigure.build()) as Node3D)
	ProofProbe.mark(subject)
	var views: Array[SubViewport] = [_view(PANEL), _view(PANEL)]
	var walkers: Array[ProofWalker] = [
		_stage_walker(views[0], subject, ProofWalker.Aid.NONE, "Without Sixphase"),
		_stage_walker(views[1], subject, ProofWalker.Aid.SIXPHASE, "With Sixphase"),
	]
	for leg: Vector3 in ROUTE:
		for walker: ProofWalker in walkers:
			walker.wished_effort = leg.y
			walker.wished_turn = leg.z
		await create_timer(leg.x).timeout
	paused = true
	var picture := Image.create(2 * PANEL.x + GAP, PANEL.y, false, Image.FORMAT_RGB8)
	picture.fill(Color.WHITE)
	for index: int in views.size():
		var corner := Vector2i(index * (PANEL.x + GAP), 0)
		picture.blit_rect(await _photograph(views[index]), Rect2i(Vector2i.ZERO, PANEL), corner)
	paused = false
	return picture


func _stage_walker(
	view: SubViewport, subject: ProofSubject, aid: ProofWalker.Aid, title: String
) -> ProofWalker:
	view.add_child(ARENA.instantiate())
	var walker := ProofWalker.new(subject, ProofActor.Mixer.TREE, aid, 1.0, 0)
	walker.position = Vector3(-1.7, 0.0, -1.1)
	walker.rotation.y = PI / 2.0
	view.add_child(walker)
	(_add(view, Footprints.new()) as Footprints).follow(walker.skeleton, subject.profile)
	_aim(_add(view, Camera3D.new()) as Camera3D, Vector3(0.3, 7.2, 3.4), Vector3(0.3, 0.0, -0.1))

	var label := Label.new()
	label.text = title
	label.position = Vector2(16.0, 10.0)
	label.add_theme_font_size_override(&"font_size", 24)
	label.add_theme_color_override(&"font_color", Color(0.1, 0.12, 0.16))
	view.add_child(label)
	return walker


func _sample() -> Image:
	var view := _view(SCREEN)
	var game: SampleGame = _add(view, MAIN.instantiate())
	game.hero.position.x = -2.0
	game.hero.sixphase.debug_view = true
	Input.action_press(SampleControls.RIGHT)
	while game.hero.position.x < 1.5:
		await physics_frame
	Input.action_release(SampleControls.RIGHT)
	await create_timer(1.0).timeout
	var press := InputEventAction.new()
	press.action = SampleControls.ATTACK
	press.pressed = true
	view.push_input(press)
	await game.hero.sixphase.hit_landed
	await create_timer(0.04).timeout
	paused = true
	_aim(view.get_camera_3d(), Vector3(2.6, 3.4, 5.2), Vector3(1.6, 0.95, 0.0))
	return await _photograph(view)


func _view(size: Vector2i) -> SubViewport:
	var view := SubViewport.new()
	view.size = size
	view.own_world_3d = true
	view.msaa_3d = Viewport.MSAA_4X
	view.render_target_update_mode = SubViewport.UPDATE_DISABLED
	root.add_child(view)
	return view


func _photograph(view: SubViewport) -> Image:
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	for frame: int in 3:
		await RenderingServer.frame_post_draw
	var picture := view.get_texture().get_image()
	picture.convert(Image.FORMAT_RGB8)
	view.queue_free()
	return picture


func _save(picture: Image, file: String) -> bool:
	return picture.save_png(_folder.path_join(file)) == OK


static func _aim(camera: Camera3D, from: Vector3, at: Vector3) -> void:
	camera.fov = 30.0
	camera.look_at_from_position(from, at)


static func _add(parent: Node, child: Node) -> Node:
	parent.add_child(child)
	return child
