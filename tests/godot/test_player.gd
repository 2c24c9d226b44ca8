extends TestCase
## Hit windows follow an AnimationPlayer, whatever the game does to it.

const ONCE = ["Slash 1 open", "Slash 1 close"]
const CUT = ["Slash 1 open", "Slash 1 cut"]

var actor: Actor
var player: AnimationPlayer
var hit: SixphaseHit


func before_each():
	actor = await Actor.new().enter(self)
	player = actor.player
	hit = actor.clip(&"Slash").hits[0]


func until_open():
	for frame in 300:
		if actor.sixphase.get_open_windows():
			return
		await frames()


func test_a_window_opens_and_closes_on_the_frames_of_the_clip_at_any_speed():
	for speed in [0.25, 1.0, 3.0]:
		player.play(&"Slash", -1, speed)
		await actor.sixphase.hit_opened
		check_between(player.current_animation_position,
				hit.open - 1e-3, hit.open + speed / 60 + 1e-3)
		await actor.sixphase.hit_closed
		check_between(player.current_animation_position,
				hit.close - 1e-3, hit.close + speed / 60 + 1e-3)
		await player.animation_finished
		await frames(2)
	check_equal(actor.windows, ONCE + ONCE + ONCE)


func test_a_window_tells_where_and_how_hard():
	actor.position = Vector3(10, 0, 0)
	player.play(&"Slash")
	var window: SixphaseHitWindow = await actor.sixphase.hit_opened
	var hand := actor.skeleton.get_bone_global_pose(actor.skeleton.find_bone("RightHand")).origin
	check_equal(window.region, &"right_arm")
	check_near(window.position, actor.position + hand, 0.2)
	check_near(window.direction.length(), 1.0, 1e-3)
	check_near(window.strength, hit.strength, 1e-2)


func test_a_combo_has_each_of_its_hits_and_a_walk_none():
	player.play(&"Combo")
	player.queue(&"Walk")
	await seconds(4)
	check_equal(actor.windows, ["Combo 1 open", "Combo 1 close", "Combo 2 open", "Combo 2 close"])


func test_a_swing_that_is_cut_short_before_its_hit_has_none():
	for cut in [player.play.bind(&"Idle"), player.play.bind(&"Idle", 0.5), player.stop]:
		player.play(&"Slash", 0)
		await seconds(hit.open - 0.06)
		cut.call()
		await seconds(1)
	check_equal(actor.windows, [])


func test_a_swing_that_is_cut_short_in_its_hit_closes_it():
	for cut in [player.play.bind(&"Idle", 0.5), player.stop, player.set_active.bind(false)]:
		player.play(&"Slash", 0)
		await until_open()
		cut.call()
		await frames(2)
	check_equal(actor.windows, CUT + CUT + CUT)


func test_a_hit_stop_keeps_the_window_open():
	var stops := [
		[player.set_speed_scale.bind(0), player.set_speed_scale.bind(1)],
		[player.pause, player.play],
		[Engine.set_time_scale.bind(0), Engine.set_time_scale.bind(1)],
		[get_tree().set_pause.bind(true), get_tree().set_pause.bind(false)],
		[actor.set_process_mode.bind(PROCESS_MODE_DISABLED), actor.set_process_mode.bind(0)],
	]
	for stop in stops:
		actor.windows.clear()
		player.play(&"Slash")
		await until_open()
		stop[0].call()
		await frames(90)
		check_equal(actor.windows, ["Slash 1 open"], str(stop[0]))
		stop[1].call()
		await frames(120)
		check_equal(actor.windows, ONCE, str(stop[0]))


func test_the_engines_time_scale_slows_the_windows():
	Engine.time_scale = 0.2
	player.play(&"Slash")
	await actor.sixphase.hit_opened
	check_near(player.current_animation_position, hit.open, 0.2 / 60 + 1e-3)
	await actor.sixphase.hit_closed
	check_near(player.current_animation_position, hit.close, 0.2 / 60 + 1e-3)


func test_a_seek_skips_a_hit_or_repeats_it():
	player.play(&"Slash")
	await frames(3)
	player.seek(hit.close + 0.01)
	await frames(5)
	check_equal(actor.windows, [], "past it")
	player.seek(0.05)
	await seconds(2)
	check_equal(actor.windows, ONCE, "back before it")


func test_small_corrections_neither_lose_a_hit_nor_double_it():
	player.play(&"Slash")
	for correction in 12:
		await frames(5)
		player.seek(player.current_animation_position + (0.04 if correction % 2 else -0.06))
	await seconds(2)
	check_equal(actor.windows, ONCE)


func test_a_swing_that_is_begun_again_hits_again():
	player.play(&"Slash")
	await until_open()
	player.stop()
	player.play(&"Slash")
	await seconds(2)
	check_equal(actor.windows, CUT + ONCE)


func test_a_hit_in_the_last_frame_survives_the_next_clip():
	actor.sixphase.profile = actor.sixphase.get_profile_in_use().duplicate_deep()
	var last: SixphaseHit = actor.sixphase.profile.clips[&"Slash"].hits[0]
	last.close = player.get_animation(&"Slash").length
	last.open = last.close - 0.01
	await frames(3)
	player.animation_finished.connect(func(_clip): player.play(&"Slash"), CONNECT_ONE_SHOT)
	player.play(&"Slash", -1, 3.7)
	await player.animation_finished
	player.queue(&"Kick")
	await seconds(4)
	check_equal(actor.windows, ONCE + ONCE + ["Kick 1 open", "Kick 1 close"])


func test_a_loop_hits_in_each_lap():
	var laps := []
	actor.sixphase.hit_opened.connect(func(window): laps.append(window.lap))
	player.get_animation(&"Slash").loop_mode = Animation.LOOP_LINEAR
	player.play(&"Slash", -1, 2)
	await seconds(player.get_animation(&"Slash").length * 2)
	check_equal(laps, [0, 1, 2, 3])


func test_a_clip_that_runs_backwards_does_no_harm():
	player.play_backwards(&"Slash")
	await seconds(2)
	check_equal(actor.windows, [])
	player.get_animation(&"Slash").loop_mode = Animation.LOOP_PINGPONG
	player.play(&"Slash")
	await seconds(player.get_animation(&"Slash").length * 4)
	check_equal(actor.windows, ONCE + ONCE, "there and back, twice")


func test_a_section_ends_its_window():
	player.play_section(&"Slash", 0.1, (hit.open + hit.close) / 2)
	await seconds(2)
	check_equal(actor.windows, CUT)


func test_a_player_that_runs_in_physics_ticks_is_followed():
	Engine.physics_ticks_per_second = 23
	actor = Actor.new()
	actor.player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
	await actor.enter(self)
	actor.player.play(&"Slash")
	await seconds(2)
	check_equal(actor.windows, ONCE)


func test_a_player_that_the_game_advances_is_followed():
	actor = Actor.new()
	actor.player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	await actor.enter(self)
	actor.player.play(&"Slash")
	for step in 8:
		await frames(12)
		actor.player.advance(0.2)
	check_equal(actor.windows, ONCE)


func test_an_animation_that_came_after_calibrating_is_learned():
	var chop := player.get_animation(&"Slash").duplicate()
	player.get_animation_library(&"").add_animation(&"Chop", chop)
	for play in 2:
		player.play(&"Chop")
		await seconds(2)
	check_equal(actor.windows, ["Chop 1 open", "Chop 1 close"], "the second play's")


func test_a_strike_is_foretold_and_comes_as_a_peak():
	var foretold := []
	var peaks := []
	var now := func(): return player.current_animation_position
	actor.sixphase.strike_forecast.connect(func(_clip, region, _strike, time, _strength):
			if region == &"right_arm": foretold.append(now.call() + time))
	actor.sixphase.stage_entered.connect(func(region, stage, _strength, _direction):
			if region == &"right_arm" and stage == Sixphase3D.Stage.PEAK: peaks.append(now.call()))
	player.play(&"Slash")
	await player.animation_finished
	check(foretold.any(func(time): return time > hit.open and time < hit.close), str(foretold))
	check(peaks.any(func(time): return time > hit.open and time < hit.close + 0.1), str(peaks))


func test_a_strike_that_is_cut_short_is_withdrawn():
	var withdrawn := []
	actor.sixphase.strike_withdrawn.connect(func(clip, _region, _strike): withdrawn.append(clip))
	player.play(&"Slash")
	await frames(5)
	withdrawn.clear()
	player.play(&"Idle")
	await frames(3)
	check(&"Slash" in withdrawn)


func test_a_hit_that_is_over_within_the_first_step_still_comes():
	actor.sixphase.profile = actor.sixphase.get_profile_in_use().duplicate_deep()
	var first: SixphaseHit = actor.sixphase.profile.clips[&"Slash"].hits[0]
	first.open = 0.0
	first.close = 0.1
	await frames(3)
	player.play(&"Slash", -1, 8)
	player.advance(0)
	await seconds(1)
	check_equal(actor.windows, ONCE, "after advance(0)")
	remove_child(actor)
	add_child(actor)
	player.play(&"Slash", -1, 8)
	await seconds(1)
	check_equal(actor.windows, ONCE + ONCE, "as the character is spawned")


func test_a_clip_may_be_in_a_library_and_have_any_name():
	actor = Actor.new()
	var library := actor.player.get_animation_library(&"")
	library.rename_animation(&"Slash", &"斬る")
	actor.player.rename_animation_library(&"", &"épée")
	actor.player.autoplay = "épée/斬る"
	await actor.enter(self)
	await seconds(2)
	check_equal(actor.windows, ["épée/斬る 1 open", "épée/斬る 1 close"])
