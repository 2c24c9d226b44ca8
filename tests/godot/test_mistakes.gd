extends TestCase
## What is wrong with a scene shows as a configuration warning, and what stops the node as an error.

var actor: Actor


func before_each():
	actor = Actor.new()


func warns(text: String) -> bool:
	var warnings := actor.sixphase._get_configuration_warnings()
	var found := Array(warnings).any(func(each): return text in each)
	return check(found, "%s in %s" % [text, warnings])


func calibrate():
	await actor.enter(self)
	actor.sixphase.profile = SixphaseCalibration.new().run(actor.skeleton, actor.player)


func test_a_calibrated_character_has_no_warning():
	await calibrate()
	actor.arm()
	check_equal(actor.sixphase._get_configuration_warnings(), PackedStringArray())


func test_no_profile():
	await actor.enter(self)
	warns("Press Calibrate")


func test_no_mixer():
	actor.player.free()
	expect_error("No AnimationPlayer or AnimationTree animates this skeleton")
	await actor.enter(self)
	warns("No AnimationPlayer")


func test_another_characters_mixer():
	actor.sixphase.mixer = (await Actor.new().enter(self)).player
	expect_error("has no animation for this skeleton")
	await actor.enter(self)
	warns("Set another Mixer")


func test_two_nodes_on_one_skeleton():
	var first := Sixphase3D.new()
	actor.skeleton.add_child(first)
	actor.skeleton.move_child(first, 0)
	expect_error("Remove one of the two")
	await actor.enter(self)


func test_gaits_that_do_not_loop():
	await calibrate()
	for gait in [&"Walk", &"Run"]:
		actor.player.get_animation(gait).loop_mode = Animation.LOOP_NONE
	warns("Loop Mode")


func test_hitboxes_that_cannot_hit():
	await calibrate()
	var bare := Area3D.new()
	actor.add_child(bare)
	actor.sixphase.hitboxes = [null, bare]
	warns("empty slot")
	warns("has no shape")
	await frames(3)


func test_a_profile_of_another_skeleton():
	await calibrate()
	actor.sixphase.profile.feet[0].points[0].bone = &"Hoof"
	expect_error("lacks the profile's bone \"Hoof\"")
	await frames(5)
	warns("Hoof")


func test_a_broken_character_does_not_disturb_another():
	var other := await Actor.new().enter(self)
	await calibrate()
	actor.sixphase.profile.height = -1
	expect_error("height")
	other.player.play(&"Slash")
	await seconds(2)
	check_equal(other.windows, ["Slash 1 open", "Slash 1 close"])


func test_a_ragdoll_above_it():
	await calibrate()
	var ragdoll := PhysicalBoneSimulator3D.new()
	actor.skeleton.add_child(ragdoll)
	check_equal(actor.sixphase._get_configuration_warnings(), PackedStringArray(), "below")
	actor.skeleton.move_child(ragdoll, 0)
	warns("ragdoll")


func test_a_hitbox_that_has_been_freed():
	await calibrate()
	actor.arm().free()
	warns("empty slot")
