extends TestCase
## Calibration finds in Godot's animations what is there, however the model was imported.

## Seconds. The importer lays its own keys, 30 a second.
const SAME_TIME := 1.0 / 30.0

var model: Node3D
var skeleton: Skeleton3D
var player: AnimationPlayer
var calibration := SixphaseCalibration.new()


func before_each():
	use(SampleFigure.build())


func use(character: Node3D):
	model = character
	add_child(model)
	skeleton = model.find_children("*", "Skeleton3D", true, false)[0]
	player = model.find_children("*", "AnimationPlayer", true, false)[0]


func calibrate() -> SixphaseProfile:
	var profile := calibration.run(skeleton, player)
	check_equal(calibration.error, "")
	return profile


func each_track(visit: Callable):
	for clip in player.get_animation_list():
		var animation := player.get_animation(clip)
		for track in animation.get_track_count():
			visit.call(animation, track)


func check_same_hits(actual: Array, expected: Array, what: String, tolerance := 0.002):
	if check_equal(actual.size(), expected.size(), what + "'s number of hits"):
		for i in actual.size():
			check_equal(actual[i].region, expected[i].region, what)
			check_near(actual[i].open, expected[i].open, tolerance, what)
			check_near(actual[i].close, expected[i].close, tolerance, what)


func check_same_character(actual: SixphaseProfile, expected: SixphaseProfile, size := 1.0):
	check_near(actual.height, expected.height * size, 0.002)
	check_near(actual.walk_speed, expected.walk_speed * size, 0.01)
	check_near(actual.forward, expected.forward, 0.01)
	var blade := expected.regions[-1].points[0].offset
	check_near(actual.regions[-1].points[0].offset, blade * size, 0.005)
	for clip in expected.clips:
		check_same_hits(actual.clips[clip].hits, expected.clips[clip].hits, clip)


func test_the_figure():
	var profile := calibrate()
	var regions := {}
	for clip in profile.clips:
		regions[clip] = profile.clips[clip].hits.map(func(hit): return hit.region)
	check_equal(regions, {Idle = [], Walk = [], Run = [], HitReact = [], Slash = [&"right_arm"],
			Combo = [&"right_arm", &"right_arm"], Kick = [&"right_leg"]})
	var walk := profile.clips[&"Walk"]
	check_equal([walk.gait, profile.clips.Run.gait, profile.clips.Kick.gait], [1.0, 2.0, 0.0])
	check_near(walk.ground_speed, profile.walk_speed, 0.001)
	check_equal(walk.footfalls.filter(func(each): return each.down).size(), 2)
	check_equal(profile.forward, Vector3.BACK)
	check_equal(profile.feet[0].hip, &"LeftUpperLeg")
	check_equal(profile.problems(skeleton, player), PackedStringArray())


func test_it_leaves_the_scene_alone():
	var slash := player.get_animation(&"Slash")
	var calls := slash.add_track(Animation.TYPE_METHOD)
	slash.track_set_path(calls, ".")
	slash.track_insert_key(calls, 0.1, {method = &"hide", args = []})
	player.play(&"Walk")
	await frames(10)
	var before := [player.current_animation_position, skeleton.get_bone_global_pose(5)]
	calibrate()
	check_equal([player.current_animation_position, skeleton.get_bone_global_pose(5)], before)
	await frames(2)
	check(model.visible)


func test_the_sampler_gives_the_poses_that_the_player_does():
	skeleton.motion_scale = 1.3
	var slash := player.get_animation(&"Slash")
	var swell := slash.add_track(Animation.TYPE_SCALE_3D)
	slash.track_set_path(swell, "Skeleton3D:RightUpperArm")
	slash.scale_track_insert_key(swell, 0, Vector3.ONE)
	slash.scale_track_insert_key(swell, 1, Vector3(1, 2, 3))
	slash.track_set_enabled(slash.find_track("Skeleton3D:Head", Animation.TYPE_ROTATION_3D), false)
	slash.track_set_path(slash.add_track(Animation.TYPE_POSITION_3D), "Skeleton3D:Head")
	var sampler := SixphaseClipSampler.new(skeleton, player, &"Slash")
	player.play(&"Slash")
	player.seek(0.47, true)
	for bone in skeleton.get_bone_count():
		check(sampler.bone_pose(bone, 0.47).is_equal_approx(skeleton.get_bone_global_pose(bone)),
				skeleton.get_bone_name(bone))
	var of_nothing := SixphaseClipSampler.new(skeleton, player, &"Absent")
	check(of_nothing.bone_pose(5, 0).is_equal_approx(skeleton.get_bone_global_rest(5)))


func test_the_size_and_place_that_a_user_gives_do_not_count():
	var plain := calibrate()
	model.transform = Transform3D(Basis.from_euler(Vector3(0.2, 2, 0)) * 3, Vector3(5, 6, 7))
	check_same_character(calibrate(), plain)


func test_a_scale_below_the_root_counts_and_points_are_still_on_their_bones():
	var plain := calibrate()
	var tip := plain.locate(plain.regions[-1].points[0], skeleton)
	skeleton.scale = Vector3.ONE * 0.5
	var small := calibrate()
	check_same_character(small, plain, 0.5)
	model.scale = Vector3.ONE * 6
	check_near(small.locate(small.regions[-1].points[0], skeleton), tip * 3, 0.01)


func test_an_armature_that_was_exported_with_z_up():
	var plain := calibrate()
	var turn := Transform3D(Basis(Vector3.RIGHT, PI / 2))
	var armature := Node3D.new()
	model.add_child(armature)
	skeleton.owner = null
	skeleton.reparent(armature)
	armature.transform = turn.inverse()
	player.root_node = player.get_path_to(armature)
	for bone in skeleton.get_parentless_bones():
		skeleton.set_bone_rest(bone, turn * skeleton.get_bone_rest(bone))
	each_track(func(animation: Animation, track: int):
		var bone := skeleton.find_bone(animation.track_get_path(track).get_subname(0))
		if skeleton.get_bone_parent(bone) >= 0:
			return
		for key in animation.track_get_key_count(track):
			var value = animation.track_get_key_value(track, key)
			animation.track_set_key_value(track, key, turn.basis.get_rotation_quaternion() * value))
	check_same_character(calibrate(), plain)


func test_positions_that_retargeting_has_normalized():
	var plain := calibrate()
	skeleton.motion_scale = 0.1
	each_track(func(animation: Animation, track: int):
		if animation.track_get_type(track) == Animation.TYPE_POSITION_3D:
			for key in animation.track_get_key_count(track):
				var value = animation.track_get_key_value(track, key)
				animation.track_set_key_value(track, key, value * 10))
	check_same_character(calibrate(), plain)


func test_a_parent_that_comes_after_its_child():
	var plain := calibrate()
	var hips := skeleton.get_parentless_bones()[0]
	skeleton.set_bone_parent(hips, skeleton.add_bone("Root"))
	check_same_character(calibrate(), plain)


func test_only_a_visible_mesh_is_a_weapon():
	check_equal(calibrate().regions[-1].held_by, &"right_arm")
	skeleton.get_node("RightHand").get_child(0).hide()
	check_equal(calibrate().regions[-1].held_by, &"")


func test_which_animations_count_and_what_their_names_tell():
	var library := AnimationLibrary.new()
	library.add_animation(&"RESET", player.get_animation(&"Idle"))
	library.add_animation(&"Fade", Animation.new())
	library.add_animation(&"Walk", player.get_animation(&"Walk"))
	library.add_animation(&"mixamo_com", player.get_animation(&"Run"))
	player.add_animation_library(&"sprint", library)
	var clips := calibrate().clips
	check(not clips.has(&"sprint/RESET") and not clips.has(&"sprint/Fade"))
	check_equal([clips[&"sprint/Walk"].gait, clips[&"sprint/mixamo_com"].gait], [1.0, 3.0])


func test_an_animation_tree_serves_as_its_player_does():
	var tree := AnimationTree.new()
	model.add_child(tree)
	tree.anim_player = tree.get_path_to(player)
	await frames(1)
	check_same_character(calibration.run(skeleton, tree), calibrate())


func test_what_cannot_be_calibrated_says_why():
	check_equal(calibration.run(null, player), null)
	check("needs a Skeleton3D" in calibration.error, calibration.error)
	player.get_animation(&"Kick").track_set_key_value(0, 3, Vector3(NAN, 0, 0))
	check_equal(calibration.run(skeleton, player), null)
	check('clip "Kick"' in calibration.error, calibration.error)
	player.root_node = ^"Nowhere"
	check_equal(calibration.run(skeleton, player), null)
	check("has no animation for this skeleton" in calibration.error, calibration.error)


func check_against_the_command_line(character: String):
	var imported := shared_character(character)
	if not imported:
		return
	var file := ProjectSettings.globalize_path(SharedCharacters.FILES[character])
	var output := []
	var sixphase := OS.get_environment("TEST_SIXPHASE")
	check_equal(OS.execute(sixphase, ["calibrate", file, "--json"], output), 0)
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	document.append_from_file(file, state)
	for each: Node3D in [imported, document.generate_scene(state)]:
		use(each)
		var clips := calibrate().clips
		for expected: Dictionary in JSON.parse_string(output[0]):
			var imported_name: String = expected.clip.trim_suffix("_Loop")
			var clip: SixphaseClip = clips.get(expected.clip, clips.get(imported_name))
			check_same_hits(clip.hits, expected.hits, expected.clip, SAME_TIME)


func test_the_knight_has_the_hits_of_the_command_line():
	check_against_the_command_line("knight")


func test_the_mannequin_has_the_hits_of_the_command_line():
	check_against_the_command_line("mannequin")


func test_the_robot_has_the_hits_of_the_command_line():
	check_against_the_command_line("robot")
