extends TestCase
## A profile can be edited, saved and calibrated again, and says what is wrong with it.

var skeleton: Skeleton3D
var player: AnimationPlayer
var profile: SixphaseProfile
var slash: SixphaseClip
var walk: SixphaseClip
var calibration := SixphaseCalibration.new()


func before_each():
	var figure := SampleFigure.build()
	add_child(figure)
	skeleton = figure.get_node("Skeleton3D")
	player = figure.get_node("AnimationPlayer")
	calibrate()


func use(given: SixphaseProfile):
	profile = given
	slash = profile.clips.get(&"Slash")
	walk = profile.clips.get(&"Walk")


func calibrate():
	use(calibration.run(skeleton, player, profile))


func save_and_load(extension := "tres"):
	var path := "user://profile." + extension
	check_equal(ResourceSaver.save(profile, path), OK)
	use(ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE))
	DirAccess.remove_absolute(path)


func slow_down(clip: StringName):
	var animation := player.get_animation(clip)
	animation.length *= 1.25
	for track in animation.get_track_count():
		for key in range(animation.track_get_key_count(track) - 1, 0, -1):
			var time := animation.track_get_key_time(track, key)
			animation.track_set_key_time(track, key, time * 1.25)


func check_problem(words: String):
	var problems := profile.problems(skeleton, player)
	check(problems.size() == 1 and words in problems[0], "%s in %s" % [words, problems])


func test_corrections_are_kept_and_the_rest_is_measured_again():
	var speed := walk.ground_speed
	var combo := profile.clips[&"Combo"].hits[1].open
	slash.hits[0].close = 0.9
	walk.footfalls[0].time = 0.123
	profile.clips[&"Kick"].hits = []
	profile.clips[&"Run"].ground_speed = 5
	for clip in [&"Slash", &"Combo", &"Walk"]:
		slow_down(clip)
	for extension in ["tres", "res"]:
		save_and_load(extension)
		calibrate()
		check_equal([slash.hits[0].close, walk.footfalls[0].time], [0.9, 0.123])
		check(profile.clips[&"Kick"].hits.is_empty())
		check_equal(profile.clips[&"Run"].ground_speed, 5)
		check(walk.has_corrected_footfalls())
		check(not profile.clips[&"Run"].has_corrected_footfalls())
		check_near(walk.ground_speed, speed / 1.25, 0.03)
		check_near(profile.clips[&"Combo"].hits[1].open, combo * 1.25, 0.04)


func test_the_previous_profile_shares_nothing_with_the_next():
	var typed := slash.hits[0]
	typed.close = 0.9
	calibrate()
	slash.hits[0].close = 1
	check_equal(typed.close, 0.9)


func test_a_corrected_rig_is_measured_with_and_kept_until_it_is_emptied():
	var strength := slash.strikes[0].strength
	profile.height *= 1.25
	var height := profile.height
	profile.feet[0].name = &"peg"
	for again in 2:
		calibrate()
		check_equal([profile.height, profile.feet[0].name], [height, &"peg"])
		check(walk.footfalls.any(func(each): return each.foot == &"peg"))
		check_near(slash.strikes[0].strength, strength / 1.25, 0.1)
	profile.regions = []
	profile.feet = []
	calibrate()
	check_equal([profile.feet[0].name, profile.regions[0].name], [&"left_foot", &"root"])


func test_a_rig_that_does_not_fit_is_refused():
	profile.feet[0].points[0].bone = &"LeftFot"
	check_problem('no bone "LeftFot"')
	check_equal(calibration.run(skeleton, player, profile), null)
	check('did you mean "LeftFoot"?' in calibration.error, calibration.error)


func test_what_was_typed_into_a_new_profile_is_kept():
	var hit := SixphaseHit.new()
	hit.region = &"head"
	hit.close = 0.2
	profile = SixphaseProfile.new()
	profile.clips[&"Idle"] = SixphaseClip.new()
	profile.clips[&"Idle"].hits = [null, hit]
	profile.clips[&"Walk"] = SixphaseClip.new()
	profile.clips[&"Slash"] = null
	for again in 2:
		calibrate()
		check_equal(profile.clips[&"Idle"].hits[1].region, &"head")
		check(walk.ground_speed > 0 and slash.hits.size() == 1 and profile.feet.size() == 2)


func test_corrections_outlive_their_animation():
	slash.hits[0].close = 0.9
	player.get_animation_library(&"").remove_animation(&"Slash")
	player.get_animation_library(&"").remove_animation(&"Walk")
	calibrate()
	check_equal([slash.hits[0].close, walk], [0.9, null])
	check_problem("corrections for Slash")


func test_an_edit_at_any_depth_is_announced_and_names_the_part():
	save_and_load()
	var heard := [0]
	profile.changed.connect(func(): heard[0] += 1)
	var hit := slash.hits[0]
	hit.open = 0.55
	hit.close = 0.63
	check_equal([heard[0], hit.resource_name], [2, "right_arm 0.55-0.63 s"])
	profile.feet[0].points[0].offset = Vector3.UP
	slash.hits = []
	hit.open = 0.1
	check_equal([heard[0], slash.resource_name], [4, "No attack"])


func test_a_broken_clip_is_told():
	var hit := slash.hits[0]
	hit.region = &"tail"
	check_problem('What hits in Slash is the region "tail"')
	hit.region = &"Head"
	hit.close = hit.open
	check_problem("Close it after it opens")
	slash.hits = [null]
	check_problem("The hits of Slash have an empty slot")
	slash.hits = []
	slash.strikes[0].peak = 9
	check_problem("A strike of Slash")
	slash.strikes = []
	walk.footfalls[0].foot = &"hoof"
	check_problem('the foot "hoof"')
	walk.footfalls = []
	slash.ground_speed = 1
	check_problem("Slash has a ground speed but no gait")
	profile.clips[&"Slash"] = null
	check_problem("The clip Slash is empty")


func test_a_broken_rig_is_told():
	profile.feet[0].knee = &""
	check_problem("both a hip and a knee")
	profile.feet[0].hip = &""
	profile.regions[-1].held_by = &"tail"
	check_problem("The holder of right_weapon")
	profile.regions[-1] = null
	check_problem("regions have an empty slot")
	profile = SixphaseProfile.new()
	check_problem("Press Calibrate")


func test_animations_that_are_new_or_have_changed_are_told():
	var library := player.get_animation_library(&"")
	library.add_animation(&"Fade", Animation.new())
	library.add_animation(&"Stroll", player.get_animation(&"Walk"))
	slow_down(&"Kick")
	check_problem("changed in length: Kick, Stroll.")
	calibrate()
	check_equal(profile.problems(skeleton, player), PackedStringArray())


func test_a_profile_of_a_later_release_is_left_alone():
	profile.format += 1
	check_problem("later Sixphase")
	check_equal(calibration.run(skeleton, player, profile), null)


## In that file one hit was corrected. Add a file for each new format, and never change one.
func test_the_first_format_opens_and_tells_corrections_from_measurements():
	use(load("res://tests/fixtures/profile-format-1.tres"))
	check_equal([profile.format, slash.hits[0].open, walk.ground_speed], [1, 0.5, 1.28596])
	check(not walk.has_corrected_footfalls())
	skeleton.scale = Vector3.ONE * 2
	slow_down(&"Combo")
	var former := profile
	calibrate()
	check_equal(slash.hits[0].open, 0.5)
	check(profile.clips[&"Combo"].hits[0].open > former.clips[&"Combo"].hits[0].open + 0.05)
	check_near(profile.height, former.height * 2, 0.1)
	check_near(profile.regions[-1].points[0].offset, former.regions[-1].points[0].offset * 2, 0.1)
