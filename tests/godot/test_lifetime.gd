extends TestCase
## Whatever becomes of a character, its windows close and the game is left as it was.

const CUT = ["Slash 1 open", "Slash 1 cut"]

var actor: Actor
var windows: Array[String]


func before_each():
	actor = await Actor.new().enter(self)
	windows = actor.windows


func in_mid_swing():
	actor.player.play(&"Slash")
	await actor.sixphase.hit_opened
	await frames()


func test_freeing_the_node_closes_its_window_and_its_hitbox():
	var shape := actor.arm().get_child(0)
	await in_mid_swing()
	check(not shape.disabled)
	actor.sixphase.free()
	await seconds(1)
	check_equal([windows, shape.disabled], [CUT, true])


func test_a_handler_may_free_the_character():
	var other := await Actor.new().enter(self)
	actor.arm()
	actor.sixphase.hit_opened.connect(func(_window): actor.queue_free())
	actor.player.play(&"Slash")
	other.player.play(&"Slash")
	await seconds(2)
	check_equal([windows, other.windows], [CUT, ["Slash 1 open", "Slash 1 close"]])


func test_a_handler_may_take_the_character_out_of_the_tree():
	actor.sixphase.hit_opened.connect(func(_window): remove_child(actor), CONNECT_ONE_SHOT)
	actor.player.play(&"Slash", -1, 30)
	await seconds(1)
	check_equal(windows, CUT)
	await actor.enter(self)
	actor.player.play(&"Kick")
	await seconds(2)
	check_equal(windows, CUT + ["Kick 1 open", "Kick 1 close"], "back from its pool")


func test_freeing_the_player_closes_the_window():
	await in_mid_swing()
	actor.player.free()
	await frames(5)
	check_equal(windows, CUT)


func test_changing_scenes_closes_the_window():
	actor.reparent(get_tree().root)
	get_tree().current_scene = actor
	await frames(3)
	await in_mid_swing()
	var next := Actor.new()
	get_tree().change_scene_to_node(next)
	await frames(5)
	next.player.play(&"Slash")
	await seconds(2)
	check_equal([windows, next.windows], [CUT, ["Slash 1 open", "Slash 1 close"]])


func test_switching_it_off_gives_the_rate_back():
	actor.player.speed_scale = 1.25
	actor.player.play(&"Walk")
	actor.velocity = Vector3.BACK * actor.clip(&"Walk").ground_speed * 0.5
	await seconds(2)
	check_near(actor.player.speed_scale, 0.5, 0.05)
	actor.sixphase.active = false
	await frames(4)
	actor.steps.clear()
	await seconds(2)
	check_equal([actor.player.speed_scale, actor.steps], [1.25, []])
	actor.sixphase.active = true
	await seconds(2)
	check_near(actor.player.speed_scale, 0.5, 0.05, "on again")


func test_switching_it_off_closes_the_window():
	await in_mid_swing()
	actor.sixphase.active = false
	await frames(4)
	check_equal(windows, CUT)


func test_a_character_may_shrink_to_nothing_and_come_back():
	actor.player.play(&"Walk")
	actor.velocity = Vector3.BACK
	await seconds(1)
	actor.model.scale = Vector3.ZERO
	await frames(10)
	actor.model.scale = Vector3.ONE
	await seconds(1)
	actor.steps.clear()
	await seconds(3)
	check(actor.steps.size() >= 3, "its steps")


func test_the_debug_view_draws_feet_and_hits():
	actor.sixphase.debug_view = true
	actor.player.play(&"Idle")
	await seconds(0.5)
	var view: MeshInstance3D = actor.sixphase.get_child(0, true)
	check_equal(view.mesh.get_surface_count(), 2, "a ring for each foot")
	await in_mid_swing()
	await frames(2)
	check(view.mesh.get_surface_count() > 2, "and a trail")
	actor.sixphase.debug_view = false
	await frames(2)
	check(not is_instance_valid(view))


func test_a_copy_of_one_that_walks_has_the_games_own_speed():
	actor.sixphase.debug_view = true
	actor.sixphase.owner = actor.model
	actor.player.speed_scale = 1.25
	actor.player.play(&"Walk")
	actor.velocity = Vector3.BACK * actor.clip(&"Walk").ground_speed * 0.5
	await seconds(2)
	var saved := PackedScene.new()
	saved.pack(actor.model)
	for copy in [actor.model.duplicate(), saved.instantiate()]:
		add_child(copy)
		copy.get_node("AnimationPlayer").play(&"Slash")
		await frames(4)
		check_equal(copy.get_node("AnimationPlayer").speed_scale, 1.25)


func test_a_hit_stop_that_outlasts_a_new_start_gives_the_games_speed_back():
	actor.player.play(&"Walk")
	actor.velocity = Vector3.BACK * actor.clip(&"Walk").ground_speed * 0.5
	await seconds(2)
	var before := actor.player.speed_scale
	actor.player.speed_scale = 0
	remove_child(actor)
	await actor.enter(self)
	actor.player.speed_scale = before
	actor.player.play(&"Slash")
	await frames(2)
	check_equal(actor.player.speed_scale, 1)


func test_a_skeleton_may_be_given_its_bones_in_another_order():
	var skeleton := actor.skeleton
	var original := FigureSkeleton.build()
	skeleton.clear_bones()
	skeleton.add_bone("Prop")
	for bone in original.get_bone_count():
		skeleton.add_bone(original.get_bone_name(bone))
		skeleton.set_bone_rest(bone + 1, original.get_bone_rest(bone))
		if original.get_bone_parent(bone) >= 0:
			skeleton.set_bone_parent(bone + 1, original.get_bone_parent(bone) + 1)
	original.free()
	skeleton.reset_bone_poses()
	actor.player.clear_caches()
	await frames(4)
	actor.player.play(&"Slash")
	var window: SixphaseHitWindow = await actor.sixphase.hit_opened
	var hand := skeleton.get_bone_global_pose(skeleton.find_bone("RightHand")).origin
	check_near(window.position, hand, 0.2)
