extends TestCase
## Hitboxes are switched by the windows, and land once on whatever they pass through.

var actor: Actor
var sword: Area3D
var hit: SixphaseHit


func before_each():
	actor = await Actor.new().enter(self)
	sword = actor.arm()
	hit = actor.clip(&"Slash").hits[0]
	await frames()


## A small target, where the sword is at that second of the slash.
func target_at(time: float, object: CollisionObject3D = StaticBody3D.new(), size := 0.05):
	var hand := actor.skeleton.find_bone("RightHand")
	var sampler := SixphaseClipSampler.new(actor.skeleton, actor.player, &"Slash")
	var pose := sampler.bone_pose(hand, time)
	Actor.with_box(object, Vector3.ONE * size).position = pose * sword.position
	add_child(object)
	return object


func is_on() -> bool:
	return not sword.get_child(0).disabled


func test_it_is_on_only_in_the_window():
	var on := []
	actor.player.play(&"Slash")
	for frame in 90:
		await frames()
		if is_on():
			on.append(actor.player.current_animation_position)
	check_near(on[0], hit.open, 1.01 / 60)
	check_near(on[-1], hit.close, 1.01 / 60)


func test_it_lands_once_on_each_body_and_area_in_each_swing():
	var middle := (hit.open + hit.close) / 2
	var targets := [target_at(middle, StaticBody3D.new(), 0.5), target_at(middle, Area3D.new())]
	for swing in 2:
		actor.player.play(&"Slash")
		await seconds(2)
	check_equal(targets.map(actor.landed.count), [2, 2])


func test_a_window_between_two_frames_lands_on_the_arc_of_the_clip():
	var target = target_at((hit.open + hit.close) / 2)
	for speed in [12.0, 17.0, 25.0]:
		actor.player.play(&"Slash", -1, speed)
		await seconds(0.5)
	check_equal(actor.landed, [target, target, target])


func test_a_window_between_two_physics_ticks_lands_and_is_seen_by_the_area():
	Engine.physics_ticks_per_second = 2
	var target = target_at(hit.close, StaticBody3D.new(), 5.0)
	var entered := []
	sword.body_entered.connect(entered.append)
	await physics_frames(2)
	actor.player.play(&"Slash", -1, 2)
	await seconds(3)
	check_equal([actor.landed, entered, is_on()], [[target], [target], false])


func test_it_does_not_land_outside_its_window():
	target_at(0.0)
	actor.player.play(&"Slash", -1, 20)
	await seconds(0.5)
	check_equal([actor.windows.size(), actor.landed], [2, []])


func test_it_spares_its_own_character_and_other_layers():
	var middle := (hit.open + hit.close) / 2
	target_at(middle, Area3D.new()).reparent(actor.model)
	target_at(middle).collision_layer = 2
	actor.player.play(&"Slash")
	await seconds(2)
	check_equal([actor.windows.size(), actor.landed], [2, []])


func test_a_sword_does_not_serve_a_kick_but_a_loose_box_does():
	var target = target_at(0.0, StaticBody3D.new(), 5.0)
	actor.player.play(&"Kick")
	await seconds(2)
	check_equal(actor.landed, [], "the sword")
	var box := Actor.with_box(Area3D.new(), Vector3.ONE)
	actor.model.add_child(box)
	actor.sixphase.hitboxes = [sword, box]
	actor.player.play(&"Kick")
	await seconds(2)
	check_equal(actor.landed, [target], "the box")


func test_two_hitboxes_on_one_limb_land_once():
	var target = target_at(0.0, StaticBody3D.new(), 5.0)
	actor.sixphase.hitboxes = [actor.arm(), sword]
	actor.player.play(&"Slash")
	await seconds(2)
	check_equal(actor.landed, [target])


func test_a_seek_within_a_window_does_not_land_again():
	actor.sixphase.profile = actor.sixphase.get_profile_in_use().duplicate_deep()
	actor.sixphase.profile.clips[&"Slash"].hits[0].close = hit.open + 0.4
	await frames(3)
	var target = target_at(0.0, StaticBody3D.new(), 5.0)
	actor.player.play(&"Slash")
	await actor.sixphase.hit_landed
	actor.player.seek(hit.open + 0.3)
	await seconds(2)
	check_equal([actor.windows.size(), actor.landed], [4, [target]])


func test_a_teleport_is_not_swept():
	var between := Actor.with_box(StaticBody3D.new(), Vector3(2, 10, 10))
	between.position.x = 10
	add_child(between)
	actor.player.play(&"Slash")
	await actor.sixphase.hit_opened
	actor.position.x = 20
	await seconds(1)
	check_equal([actor.windows.size(), actor.landed], [2, []])


func test_a_sword_or_a_target_may_be_freed_in_mid_swing():
	var target = target_at(0.0, StaticBody3D.new(), 5.0)
	actor.player.play(&"Slash")
	await actor.sixphase.hit_opened
	target.free()
	sword.queue_free()
	await seconds(1)
	actor.player.play(&"Slash")
	await seconds(2)
	check_equal(actor.windows.size(), 4)


func test_hitboxes_may_be_chosen_as_the_window_opens():
	var target = target_at((hit.open + hit.close) / 2)
	var spare := actor.arm()
	actor.sixphase.hit_opened.connect(func(_window): actor.sixphase.hitboxes = [sword])
	actor.sixphase.hit_closed.connect(func(_window): actor.sixphase.hitboxes = [])
	actor.sixphase.hitboxes = [spare]
	for speed in [1.0, 25.0]:
		actor.player.play(&"Slash", -1, speed)
		await seconds(2)
	check_equal([actor.landed, is_on()], [[target, target], false])


func test_a_hitbox_that_stays_in_a_new_array_keeps_its_swing():
	var target = target_at((hit.open + hit.close) / 2)
	actor.sixphase.hit_closed.connect(func(_window): actor.sixphase.hitboxes = [sword])
	actor.player.play(&"Slash", -1, 25)
	await seconds(1)
	check_equal([actor.landed, is_on()], [[target], false])


func test_a_sword_that_is_drawn_serves_the_hand():
	var target = target_at((hit.open + hit.close) / 2)
	var hand := sword.get_parent()
	var sheath := BoneAttachment3D.new()
	sheath.bone_name = "LeftFoot"
	actor.skeleton.add_child(sheath)
	for draw in [sword.reparent.bind(hand, false), sheath.set_bone_name.bind("RightHand")]:
		sword.reparent(sheath, false)
		actor.player.play(&"Kick", -1, 0.01)
		await frames(3)
		draw.call()
		actor.player.play(&"Slash")
		await seconds(2)
	check_equal(actor.landed, [target, target])


func test_a_shape_that_grows_reaches_further():
	var target = target_at(0.0)
	target.position = Vector3(0, 1, 6)
	for size in [0.1, 14.0]:
		sword.get_child(0).shape.size = Vector3.ONE * size
		actor.player.play(&"Slash")
		await seconds(2)
	check_equal(actor.landed, [target])


func test_it_is_off_from_the_tick_in_which_its_character_is_spawned():
	target_at(0.0, StaticBody3D.new(), 5.0)
	Engine.physics_ticks_per_second = 240
	await frames(2)
	var spawned := Actor.new()
	var entered := []
	spawned.arm().body_entered.connect(entered.append)
	await physics_frames()
	add_child(spawned)
	await frames(10)
	check_equal(entered, [])


func test_it_spares_what_carries_its_character():
	var carrier := Actor.with_box(Area3D.new(), Vector3.ONE * 5)
	add_child(carrier)
	actor.reparent(carrier)
	actor.player.play(&"Slash")
	await seconds(2)
	check_equal([actor.windows.size(), actor.landed], [2, []])


func test_a_swing_lands_once_though_the_node_starts_afresh_in_it():
	var target = target_at(0.0, StaticBody3D.new(), 5.0)
	var profile := actor.sixphase.get_profile_in_use()
	var seat := Node3D.new()
	add_child(seat)
	for change in [actor.reparent.bind(seat), actor.sixphase.set.bind(&"profile", profile)]:
		actor.player.play(&"Slash", -1, 0.5)
		await actor.sixphase.hit_landed
		change.call()
		await seconds(3)
	check_equal(actor.landed, [target, target])


func test_a_new_swing_lands_after_one_that_went_to_the_pool():
	var target = target_at(0.0, StaticBody3D.new(), 5.0)
	actor.player.play(&"Slash")
	await actor.sixphase.hit_landed
	remove_child(actor)
	actor.player.stop()
	add_child(actor)
	actor.player.play(&"Slash")
	await seconds(2)
	check_equal(actor.landed, [target, target])


func test_it_lands_in_its_own_world():
	target_at(0.0, StaticBody3D.new(), 5.0)
	var target = target_at(0.0, StaticBody3D.new(), 5.0)
	var view := SubViewport.new()
	view.own_world_3d = true
	add_child(view)
	actor.reparent(view)
	target.reparent(view)
	actor.player.play(&"Slash")
	await seconds(2)
	check_equal(actor.landed, [target])


func test_a_character_may_shrink_to_nothing_in_mid_swing():
	target_at(0.0, StaticBody3D.new(), 5.0)
	actor.player.play(&"Slash")
	await actor.sixphase.hit_opened
	actor.model.scale = Vector3.ONE * 1e-5
	await seconds(2)
	check_equal(actor.windows.size(), 2)


func test_a_hit_within_the_first_step_lands_on_its_arc():
	var target = target_at((hit.open + hit.close) / 2)
	actor.player.play(&"Slash", -1, (hit.close + 0.05) * 60)
	actor.player.advance(0)
	await seconds(1)
	check_equal(actor.landed, [target])


func test_it_lands_on_each_kind_of_shape():
	var box := BoxShape3D.new()
	box.size = Vector3.ONE * 0.1
	var mesh := BoxMesh.new()
	mesh.size = box.size
	var shapes := [box, mesh.create_convex_shape(), mesh.create_trimesh_shape()]
	for round_shape in [SphereShape3D.new(), CapsuleShape3D.new(), CylinderShape3D.new()]:
		round_shape.radius = 0.05
		round_shape.set(&"height", 0.1)
		shapes.append(round_shape)
	for shape in shapes:
		var target = target_at(lerpf(hit.open, hit.close, 0.15))
		target.get_child(0).shape = shape
		actor.landed.clear()
		actor.player.play(&"Slash", -1, 30)
		await seconds(0.5)
		check_equal(actor.landed.size(), 1, shape.get_class())
		target.free()


func test_a_hitbox_that_comes_in_mid_window_serves_it():
	var target = target_at(0.0, StaticBody3D.new(), 5.0)
	actor.sixphase.hitboxes = []
	actor.player.play(&"Slash")
	await actor.sixphase.hit_opened
	await frames()
	actor.sixphase.hitboxes = [sword]
	await seconds(2)
	check_equal([actor.landed, is_on()], [[target], false])


func test_a_dash_is_swept():
	actor.player.play(&"Slash")
	await actor.sixphase.hit_opened
	actor.player.pause()
	await frames(3)
	var target = target_at(actor.player.current_animation_position, StaticBody3D.new(), 0.01)
	var across := sword.global_basis.z
	target.position += across * 0.5
	await frames(3)
	check_equal(actor.landed, [], "before it")
	actor.position += across
	await frames(3)
	check_equal(actor.landed, [target])
