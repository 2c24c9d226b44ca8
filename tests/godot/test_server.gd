extends TestCase
## The project settings below sixphase/world, against a real server.

const Server := preload("harness/server.gd")
const Settings := preload("res://addons/sixphase/settings.gd")
const Mode := Settings.Mode

const WORLD := "arena"
## A server answers in real time, so frames must take some.
const FRAME_MSEC := 5
## Of the speed that the walk was made for.
const HASTE := 1.2

static var _profile: SixphaseProfile

var _server: Server


## The sample's figure, which notes what its node tells.
class Swordsman extends Node3D:
	var figure := SampleFigure.build()
	var skeleton: Skeleton3D = figure.get_node(^"Skeleton3D")
	var player: AnimationPlayer = figure.get_node(^"AnimationPlayer")
	var sixphase := Sixphase3D.new()
	var speed := 0.0
	var windows: Array[String] = []
	var steps: Array[StringName] = []
	## For each frame in which the left foot stayed planted, the speed of its stillest bone.
	var slides: Array[float] = []

	var _last_places: Array[Vector3] = []

	func _init() -> void:
		add_child(figure)
		skeleton.add_child(sixphase)
		skeleton.skeleton_updated.connect(_watch_foot)
		sixphase.hit_opened.connect(func(window): windows.append("open %d" % window.hit))
		sixphase.hit_closed.connect(func(window):
			windows.append("%s %d" % ["cut" if window.cut_short else "close", window.hit]))
		sixphase.footstep.connect(func(foot, _place, _kind, _strength): steps.append(foot))

	func _process(delta: float) -> void:
		position.z += speed * delta

	func _watch_foot() -> void:
		var places: Array[Vector3] = []
		if sixphase.is_foot_planted(0):
			for bone in ["LeftFoot", "LeftToes"]:
				var pose := skeleton.get_bone_global_pose(skeleton.find_bone(bone))
				places.append(skeleton.to_global(pose.origin))
		if places and _last_places:
			var moved := minf(absf(places[0].z - _last_places[0].z), absf(places[1].z - _last_places[1].z))
			slides.append(moved / get_process_delta_time())
		_last_places = places


func before_each() -> void:
	OS.unset_environment(Settings.TOKEN_VARIABLE)


## The addon keeps its connection until a character brings other settings, and would miss the server.
func after_each() -> void:
	for child in get_children():
		child.free()
	set_setting("sixphase/world/mode", Mode.IN_PROCESS)
	await _hero()


func _process(_delta: float) -> void:
	OS.delay_msec(FRAME_MSEC)


func test_in_process_leaves_the_server_alone() -> void:
	_use_server(Mode.IN_PROCESS)
	await _check_play(await _hero())
	check_equal(_server.sessions(), [])


func test_on_a_server() -> void:
	_use_server(Mode.SERVER)
	await _check_play(await _hero())
	_check_listed(["Hero"])


func test_mirrored() -> void:
	_use_server(Mode.MIRROR)
	await _check_play(await _hero())
	_check_listed(["Hero"])


func test_with_tls_and_a_token() -> void:
	_use_server(Mode.SERVER, true)
	await _check_play(await _hero())
	_check_listed(["Hero"])


func test_the_list_follows_the_characters() -> void:
	_use_server(Mode.SERVER)
	var first := await _hero("Ajax")
	await _hero("Hector")
	_check_listed(["Ajax", "Hector"])
	first.queue_free()
	await frames(20)
	_check_listed(["Hector"])


func test_a_server_killed_in_mid_swing_costs_no_hit() -> void:
	await _check_loss_of_server(Mode.SERVER)


func test_nor_does_a_mirror() -> void:
	await _check_loss_of_server(Mode.MIRROR)


func test_a_malformed_address_is_one_error_for_all_characters() -> void:
	_use_server(Mode.SERVER)
	set_setting("sixphase/world/address", "127.0.0.1:99999")
	expect_error("127.0.0.1:99999")
	await _hero("Other")
	await _check_play(await _hero())


func test_so_it_is_for_a_mirror() -> void:
	_use_server(Mode.MIRROR)
	set_setting("sixphase/world/address", "127.0.0.1:99999")
	expect_error("127.0.0.1:99999")
	await _check_play(await _hero())


func test_an_address_with_no_server_is_one_warning() -> void:
	_use_server(Mode.SERVER)
	_server.kill()
	expect_error(_server.address)
	var hero := await _hero()
	hero.speed = 1.0
	hero.player.play(&"Walk")
	await frames(10)
	check_equal(hero.sixphase.get_play_rate(), 1, "the rate before any answer")
	await _outwait_the_first_try()
	await _check_play(hero)


func test_a_wrong_token_is_one_error() -> void:
	_use_server(Mode.SERVER, true)
	OS.set_environment(Settings.TOKEN_VARIABLE, Server.GAME_TOKEN.reverse())
	expect_error("token")
	await _check_play(await _hero())
	check_equal(_server.sessions(), [])


func test_a_certificate_that_is_not_trusted_is_refused() -> void:
	_use_server(Mode.SERVER, true)
	set_setting("sixphase/world/certificates", "")
	expect_error("certificate")
	var hero := await _hero()
	await _outwait_the_first_try()
	await _check_play(hero)
	check_equal(_server.sessions(), [])


func test_a_missing_file_of_certificates_is_one_error() -> void:
	_use_server(Mode.SERVER, true)
	set_setting("sixphase/world/certificates", "res://missing.pem")
	expect_error("res://missing.pem")
	await _hero("Other")
	await _check_play(await _hero())


## It draws nothing, has no meshes, and animates in its physics ticks.
func test_a_dedicated_server() -> void:
	_use_server(Mode.SERVER)
	var hero := await _hero()
	hero.hide()
	for mesh in hero.find_children("*", "MeshInstance3D", true, false):
		mesh.queue_free()
	hero.player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
	hero.skeleton.modifier_callback_mode_process = Skeleton3D.MODIFIER_CALLBACK_MODE_PROCESS_PHYSICS
	await _check_play(hero)
	_check_listed(["Hero"])


func _use_server(mode: Mode, secured := false) -> void:
	_server = Server.new(secured)
	set_setting("sixphase/world/mode", mode)
	set_setting("sixphase/world/address", _server.address)
	set_setting("sixphase/world/name", WORLD)
	set_setting("sixphase/world/tls", secured)
	set_setting("sixphase/world/certificates", _server.certificate)
	if secured:
		OS.set_environment(Settings.TOKEN_VARIABLE, Server.GAME_TOKEN)


func _hero(title := "Hero") -> Swordsman:
	var hero := Swordsman.new()
	hero.figure.name = title
	add_child(hero)
	if not _profile:
		_profile = SixphaseCalibration.new().run(hero.skeleton, hero.player)
	hero.sixphase.profile = _profile
	hero.player.play(&"Idle")
	await frames(30)
	return hero


## The SDK gives its first server 2 s, and then runs the world itself.
func _outwait_the_first_try() -> void:
	await frames(ceili(2100.0 / FRAME_MSEC))


func _check_play(hero: Swordsman) -> void:
	await _check_walk(hero)
	hero.player.play(&"Combo")
	await _check_combo(hero)


## The rate is left alone, so only planting can keep a foot from sliding.
func _check_walk(hero: Swordsman) -> void:
	const CYCLES := 2
	var cycle := hero.player.get_animation(&"Walk").length
	hero.sixphase.drive_rate = false
	hero.speed = HASTE * _profile.clips[&"Walk"].ground_speed
	hero.player.play(&"Walk")
	await seconds(cycle)
	hero.steps.clear()
	hero.slides.clear()
	await seconds(CYCLES * cycle)

	check_near(hero.steps.size(), 2 * CYCLES, 1, "the number of steps")
	for i in range(1, hero.steps.size()):
		check(hero.steps[i] != hero.steps[i - 1], "that the feet take turns")
	check_near(hero.sixphase.get_play_rate(), HASTE, 0.1, "the rate")
	if check_between(hero.slides.size(), 30, INF, "the number of frames with a planted foot"):
		hero.slides.sort()
		check_between(hero.slides[hero.slides.size() >> 1] / hero.speed, 0, 0.05, "the median slide")
	hero.speed = 0.0


func _check_combo(hero: Swordsman) -> void:
	await hero.player.animation_finished
	await frames(2)
	check_equal(hero.windows, ["open 1", "close 1", "open 2", "close 2"], "the windows")


func _check_loss_of_server(mode: Mode) -> void:
	_use_server(mode)
	var hero := await _hero()
	_check_listed(["Hero"])
	hero.player.play(&"Combo")
	await hero.sixphase.hit_opened
	if mode == Mode.SERVER:
		expect_error(_server.address)
	_server.kill()
	await _check_combo(hero)
	await _check_walk(hero)


func _check_listed(titles: Array[String]) -> void:
	var listed := []
	for session: Dictionary in _server.sessions():
		check_equal(session.world, WORLD, "the world")
		check_between(int(session.counters.analyses), 1, INF, "the number of poses that it analyzed")
		listed.append(session.name)
	listed.sort()
	check_equal(listed, titles, "the characters on the server")
