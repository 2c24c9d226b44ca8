extends TestCase
## Rates, planted feet and footsteps, however a game moves its character. proof/ has the figures.

var actor: Actor
var speed: float


func before_each():
	actor = await Actor.new().enter(self)
	speed = actor.clip(&"Walk").ground_speed


## Over so many seconds, the mean speed of the stiller toe as drawn, relative to [param ground].
func slide(time: float, ground: Node3D = self) -> float:
	var skeleton := actor.skeleton
	var toes := []
	var note := func():
		toes.append(["LeftToes", "RightToes", "LeftFoot", "RightFoot"].map(func(bone):
				var pose := skeleton.get_bone_global_pose(skeleton.find_bone(bone))
				return ground.to_local(skeleton.get_global_transform_interpolated() * pose.origin)))
	skeleton.skeleton_updated.connect(note)
	await seconds(time)
	skeleton.skeleton_updated.disconnect(note)
	var slid := 0.0
	for frame in range(1, toes.size()):
		slid += range(4).map(func(toe):
				var step: Vector3 = toes[frame][toe] - toes[frame - 1][toe]
				return Vector2(step.x, step.z).length()).min()
	return slid / time


func walk(share := 1.0):
	actor.player.play(&"Walk")
	actor.velocity = Vector3.BACK * speed * share


## Puts the actor in a body, which moves by the velocity that [param steer] gives in each tick.
func in_a_body(ground: PhysicsBody3D, steer: Callable) -> CharacterBody3D:
	Actor.with_box(ground, Vector3(200, 1, 200)).position.y = -1.0
	add_child(ground)
	var body: CharacterBody3D = Actor.with_box(CharacterBody3D.new(), Vector3.ONE)
	add_child(body)
	actor.reparent(body)
	var move := func():
		body.velocity = steer.call() + Vector3.DOWN
		body.move_and_slide()
	get_tree().physics_frame.connect(move)
	body.tree_exiting.connect(get_tree().physics_frame.disconnect.bind(move))
	return body


func test_the_rate_fits_the_speed_and_the_size():
	for size in [1.0, 0.5, 3.0]:
		actor.scale = Vector3.ONE * size
		walk(1.2)
		await seconds(1)
		check_near(actor.player.speed_scale * size, 1.2, 0.06, "at size %s" % size)


func test_another_gait_has_its_own_rate_at_once():
	walk()
	await seconds(2)
	actor.player.play(&"Run")
	actor.velocity = Vector3.BACK * actor.clip(&"Run").ground_speed * 0.8
	await frames(4)
	check_near(actor.player.speed_scale, 0.8, 0.05)


func test_an_attack_plays_at_the_games_own_speed():
	actor.player.speed_scale = 1.5
	walk(0.5)
	await seconds(1)
	var before := actor.player.speed_scale
	actor.player.speed_scale = 0
	await frames(5)
	check_equal(actor.player.speed_scale, 0, "in a hit-stop")
	actor.player.speed_scale = before
	await frames(5)
	actor.player.play(&"Slash")
	await frames(11)
	check_near(actor.player.current_animation_position, 1.5 * 10 / 60, 1e-3)


func test_a_walk_on_show_is_left_alone():
	actor.player.play(&"Walk")
	await seconds(1)
	check_equal(actor.player.speed_scale, 1)
	check(await slide(2) > 0.5 * speed, "its feet still tread")


func test_the_rate_can_be_left_to_the_game():
	actor.sixphase.drive_rate = false
	walk(1.3)
	await seconds(3)
	check_equal(actor.player.speed_scale, 1)
	check_near(actor.sixphase.get_play_rate(), 1.3, 0.06)


func test_root_motion_keeps_its_rate():
	actor = Actor.new()
	actor.player.root_motion_track = "Skeleton3D:Hips"
	await actor.enter(self)
	walk(1.3)
	await seconds(1)
	check_equal(actor.player.speed_scale, 1)


func test_a_blend_with_the_idle_is_not_slowed_twice():
	var space := AnimationNodeBlendSpace1D.new()
	space.add_blend_point(Actor.node_for(&"Idle"), 0)
	space.add_blend_point(Actor.node_for(&"Walk"), 1)
	actor = await Actor.new().use_tree(space).enter(self)
	actor.tree["parameters/blend_position"] = 0.6
	actor.velocity = Vector3.BACK * speed * 0.6
	await seconds(3)
	check_near(actor.tree["parameters/1/gait/current_delta"] * 60, 1.0, 0.1)


func test_planting_holds_what_a_wrong_rate_would_slide():
	actor.sixphase.drive_rate = false
	walk(1.2)
	await seconds(2)
	check_between(await slide(3), 0, 0.03 * speed, "planted")
	actor.sixphase.plant_feet = false
	check_between(await slide(3), 0.1 * speed, speed, "not planted")


func test_a_mirrored_and_turned_character_is_planted_too():
	actor.sixphase.drive_rate = false
	actor.model.transform = Transform3D(Basis(Vector3.UP, PI / 2).scaled_local(Vector3(-1, 1, 1)))
	walk()
	actor.velocity = Vector3.RIGHT * speed * 1.2
	await seconds(2)
	check_between(await slide(3), 0, 0.03 * speed)


func test_a_body_that_moves_in_slow_ticks_has_a_steady_rate():
	Engine.physics_ticks_per_second = 25
	for interpolated in [false, true]:
		get_tree().physics_interpolation = interpolated
		actor = await Actor.new().enter(self)
		var body := in_a_body(StaticBody3D.new(), func(): return Vector3.BACK * speed * 0.8)
		actor.player.play(&"Walk")
		await seconds(3)
		var rates := []
		for frame in 60:
			await frames()
			rates.append(actor.player.speed_scale)
		check_between(rates.min(), 0.75, 0.85, "interpolated: %s" % interpolated)
		check_between(rates.max(), 0.75, 0.85, "interpolated: %s" % interpolated)
		check_between(await slide(3), 0, 0.05 * speed, "interpolated: %s" % interpolated)
		body.free()
	get_tree().physics_interpolation = false


func test_a_body_that_leaps_from_tick_to_tick_keeps_its_feet_still():
	Engine.physics_ticks_per_second = 25
	var run := actor.clip(&"Run").ground_speed
	in_a_body(StaticBody3D.new(), func():
			actor.rotation.y += 0.05
			return actor.basis.z * run * 0.7)
	actor.player.play(&"Run")
	await seconds(3)
	var skeleton := actor.skeleton
	var toes := []
	skeleton.skeleton_updated.connect(func():
			var toe := skeleton.get_bone_global_pose(skeleton.find_bone("LeftToes")).origin
			toes.append(skeleton.to_global(toe) if actor.sixphase.is_foot_planted(0) else Vector3.INF))
	await seconds(5)
	var moves := []
	for frame in range(1, toes.size()):
		if toes[frame].is_finite() and toes[frame - 1].is_finite():
			moves.append(((toes[frame] - toes[frame - 1]) * Vector3(1, 0, 1)).length())
	moves.sort()
	check_between(moves[int(moves.size() * 0.67)], 0, 0.003, "the way of a planted toe in a frame")


func test_a_player_changes_gait_in_step():
	walk()
	await seconds(1)
	for gait in [&"Run", &"Walk", &"Run", &"Walk", &"Run"]:
		await seconds(0.53)
		actor.player.play(gait, 0.2)
		actor.velocity = Vector3.BACK * actor.clip(gait).ground_speed
	await seconds(1)
	check(actor.steps.size() >= 8, "its steps")
	check(range(1, actor.steps.size()).all(func(i): return actor.steps[i] != actor.steps[i - 1]),
			"%s alternate" % [actor.steps])


func test_a_stance_between_two_frames_still_has_its_step():
	actor.sixphase.drive_rate = false
	actor.player.play(&"Run", 0, 4.3)
	actor.velocity = Vector3.BACK * actor.clip(&"Run").ground_speed * 4.3
	await seconds(2)
	actor.steps.clear()
	await seconds(actor.player.get_animation(&"Run").length / 4.3 * 20)
	check_near(actor.steps.size(), 40, 1)


func test_a_platform_carries_the_feet():
	var platform := AnimatableBody3D.new()
	in_a_body(platform, func(): return Vector3.BACK * speed)
	platform.create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS).tween_property(
			platform, "position:x", 30.0, 10.0)
	actor.player.play(&"Walk")
	await seconds(3)
	check_near(actor.player.speed_scale, 1.0, 0.06)
	check_between(await slide(3, platform), 0, 0.05 * speed)
	var step: Array = await actor.sixphase.footstep
	check_near(step[1], actor.global_position, 0.7, "where a step is")


func test_a_character_in_the_air_makes_no_steps():
	var lift := [Vector3.ZERO]
	in_a_body(StaticBody3D.new(), func(): return Vector3.BACK * speed + lift[0])
	actor.player.play(&"Walk")
	await seconds(2)
	check(actor.steps.size() >= 2)
	lift[0] = Vector3.UP * 1.5
	await frames(3)
	actor.steps.clear()
	await seconds(2)
	check_equal(actor.steps, [])


func test_a_teleport_leaves_the_rate_and_the_legs_alone():
	walk()
	await seconds(2)
	actor.position += Vector3(3, 0, 0)
	await frames(2)
	check_near(actor.player.speed_scale, 1.0, 0.06)
	check_between(await slide(2), 0, 0.03 * speed)


func test_corrected_footfalls_take_the_place_of_those_that_are_seen():
	var profile := SixphaseCalibration.new().run(actor.skeleton, actor.player)
	var only: SixphaseFootfall = profile.clips[&"Walk"].footfalls.filter(
			func(each): return each.down)[0]
	only.time = 0.3
	profile.clips[&"Walk"].footfalls = [only]
	actor.sixphase.profile = profile
	walk()
	await seconds(0.1)
	actor.steps.clear()
	for lap in 3:
		await actor.sixphase.footstep
		check_near(actor.player.current_animation_position, 0.3, 0.02)
	check_equal(actor.steps, [only.foot, only.foot, only.foot])


func test_a_walk_that_plays_backwards_has_its_rate():
	actor.player.play_backwards(&"Walk")
	actor.velocity = Vector3.FORWARD * speed * 0.7
	await seconds(3)
	check_near(actor.player.speed_scale, 0.7, 0.05)
	check_between(await slide(2), 0, 0.03 * speed)


func test_a_mixer_that_is_advanced_in_few_frames_has_its_rate():
	for with_tree in [false, true]:
		actor = Actor.new().use_tree(Actor.node_for(&"Walk")) if with_tree else Actor.new()
		var mixer: AnimationMixer = (actor.tree as AnimationMixer) if with_tree else actor.player
		mixer.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
		await actor.enter(self)
		if not with_tree:
			actor.player.play(&"Walk")
		actor.velocity = Vector3.BACK * speed * 0.8
		for step in 120:
			mixer.advance(3.0 / 60)
			await frames(3)
		check_near(actor.sixphase.get_play_rate(), 0.8, 0.1, "with a tree: %s" % with_tree)


func test_a_strafe_between_two_clips_of_a_plane_is_planted():
	var sideways: Animation = actor.player.get_animation(&"Walk").duplicate()
	var hips := sideways.find_track("Skeleton3D:Hips", Animation.TYPE_ROTATION_3D)
	for key in sideways.track_get_key_count(hips):
		var turned: Quaternion = Quaternion(Vector3.UP, PI / 2) * sideways.track_get_key_value(hips, key)
		sideways.track_set_key_value(hips, key, turned)
	var space := AnimationNodeBlendSpace2D.new()
	space.sync = true
	space.add_blend_point(Actor.node_for(&"Idle"), Vector2.ZERO)
	space.add_blend_point(Actor.node_for(&"Walk"), Vector2.DOWN)
	space.add_blend_point(Actor.node_for(&"Strafe"), Vector2.RIGHT)
	actor = Actor.new().use_tree(space)
	actor.player.get_animation_library(&"").add_animation(&"Strafe", sideways)
	await actor.enter(self)
	for way: Vector2 in [Vector2.DOWN, Vector2(0.5, 0.5), Vector2.RIGHT]:
		actor.tree["parameters/blend_position"] = way
		actor.velocity = Vector3(way.x, 0, way.y).normalized() * speed * 1.3
		await seconds(2)
		check_near(actor.sixphase.get_play_rate(), 1.3, 0.1, "toward %s" % way)
		check_between(await slide(2), 0, 0.03 * speed, "toward %s" % way)


func test_its_influence_weakens_the_planting():
	actor.sixphase.drive_rate = false
	walk(1.2)
	await seconds(2)
	var slides := []
	for influence in [1.0, 0.5, 0.0]:
		actor.sixphase.influence = influence
		slides.append(await slide(3))
	check_between(slides[1], 2 * slides[0], 0.75 * slides[2], str(slides))
