extends TestCase
## Hit windows follow an AnimationTree, through each kind of node.

const ONCE = ["Slash 1 open", "Slash 1 close"]
const CUT = ["Slash 1 open", "Slash 1 cut"]
const KICK = ["Kick 1 open", "Kick 1 close"]
const FIRE = AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE

var actor: Actor
var hit: SixphaseHit


func play(root: AnimationRootNode):
	actor = await Actor.new().use_tree(root).enter(self)
	hit = actor.clip(&"Slash").hits[0]


func give(parameter: String, value):
	actor.tree.set("parameters/" + parameter, value)


func until_open():
	for frame in 300:
		if actor.sixphase.get_open_windows():
			return
		await frames()


func one_shot(fade := 0.1) -> AnimationNodeOneShot:
	var shot := AnimationNodeOneShot.new()
	shot.fadein_time = fade
	shot.fadeout_time = fade
	return shot


func shot_over_idle(attack: AnimationNode, shot := one_shot()) -> AnimationNodeBlendTree:
	return Actor.graph({
		idle = [Actor.node_for(&"Idle")],
		attack = [attack],
		speed = [AnimationNodeTimeScale.new(), &"attack"],
		shot = [shot, &"idle", &"speed"],
	})


func machine(fade: float) -> AnimationNodeStateMachine:
	var states := AnimationNodeStateMachine.new()
	for state in [&"Idle", &"Slash", &"Walk"]:
		states.add_node(state, Actor.node_for(state))
	for way in [
		["Start", "Idle"], ["Idle", "Slash"], ["Slash", "Walk"], ["Walk", "Slash"],
		["Slash", "Idle"],
	]:
		var transition := AnimationNodeStateMachineTransition.new()
		transition.xfade_time = 0.0 if way[0] == "Start" else fade
		if way[1] == "Idle":
			transition.advance_mode = AnimationNodeStateMachineTransition.ADVANCE_MODE_AUTO
		if way == ["Slash", "Idle"]:
			transition.switch_mode = AnimationNodeStateMachineTransition.SWITCH_MODE_AT_END
		states.add_transition(way[0], way[1], transition)
	return states


func at_end() -> AnimationNodeStateMachineTransition:
	var transition := AnimationNodeStateMachineTransition.new()
	transition.advance_mode = AnimationNodeStateMachineTransition.ADVANCE_MODE_AUTO
	transition.switch_mode = AnimationNodeStateMachineTransition.SWITCH_MODE_AT_END
	return transition


## A machine that plays its states one after another.
func chain(nodes: Dictionary) -> AnimationNodeStateMachine:
	var states := AnimationNodeStateMachine.new()
	var before := &"Start"
	for state in nodes:
		states.add_node(state, nodes[state])
		states.add_transition(before, state, at_end())
		before = state
	return states


func test_a_one_shot_hits_on_the_frames_of_its_clip_at_any_speed():
	await play(shot_over_idle(Actor.node_for(&"Slash")))
	for speed in [0.5, 1.0, 2.5]:
		give("speed/scale", speed)
		give("shot/request", FIRE)
		await actor.sixphase.hit_opened
		check_between(actor.tree["parameters/attack/current_position"],
				hit.open - 1e-3, hit.open + speed / 60 + 1e-3)
		await seconds(3)
	check_equal(actor.windows, ONCE + ONCE + ONCE)


func test_a_one_shot_that_is_aborted_or_faded_out_is_cut_short():
	await play(shot_over_idle(Actor.node_for(&"Slash")))
	for request in [
		AnimationNodeOneShot.ONE_SHOT_REQUEST_ABORT, AnimationNodeOneShot.ONE_SHOT_REQUEST_FADE_OUT,
	]:
		actor.windows.clear()
		give("shot/request", FIRE)
		await seconds(hit.open - 0.06)
		give("shot/request", request)
		await seconds(1)
		check_equal(actor.windows, [], "before the hit")
		give("shot/request", FIRE)
		await until_open()
		give("shot/request", request)
		await seconds(1)
		check_equal(actor.windows, CUT, "in the hit")


func test_a_hit_goes_on_through_a_fade_that_is_part_of_the_clip():
	var shot := one_shot()
	shot.fadeout_time = FigureMove.slash().seconds - 0.2
	await play(shot_over_idle(Actor.node_for(&"Slash"), shot))
	give("shot/request", FIRE)
	await seconds(2)
	check_equal(actor.windows, ONCE)


func test_a_one_shot_that_is_fired_again_hits_again():
	await play(shot_over_idle(Actor.node_for(&"Slash")))
	give("shot/request", FIRE)
	await until_open()
	give("shot/request", FIRE)
	await seconds(2)
	check_equal(actor.windows, CUT + ONCE)


func test_a_node_whose_animation_is_swapped_has_the_new_ones_hits():
	var attack := Actor.node_for(&"Slash")
	await play(shot_over_idle(attack))
	attack.animation = &"Kick"
	give("shot/request", FIRE)
	await seconds(2)
	check_equal(actor.windows, KICK)


func test_a_custom_timeline_stretches_the_hits():
	var attack := Actor.node_for(&"Slash")
	attack.use_custom_timeline = true
	attack.timeline_length = 3.0
	attack.stretch_time_scale = true
	await play(shot_over_idle(attack))
	give("shot/request", FIRE)
	await actor.sixphase.hit_opened
	var expected := hit.open * 3.0 / actor.player.get_animation(&"Slash").length
	check_near(actor.tree["parameters/attack/current_position"], expected, 0.02)
	await seconds(3)
	check_equal(actor.windows, ONCE)


func test_states_hit_once_each_time_that_they_are_entered():
	for fade in [0.0, 0.15]:
		await play(machine(fade))
		var playback: AnimationNodeStateMachinePlayback = actor.tree["parameters/playback"]
		playback.travel(&"Slash")
		await seconds(2)
		playback.travel(&"Slash")
		await until_open()
		playback.travel(&"Walk")
		await seconds(1)
		# The state was left in its hit, and shows that place until it is played again.
		playback.travel(&"Slash")
		await seconds(2)
		playback.start(&"Slash")
		await seconds(2)
		check_equal(actor.windows, ONCE + CUT + ONCE + ONCE, "with a fade of %s" % fade)


func test_a_state_that_is_left_before_its_hit_has_none():
	await play(Actor.graph({states = [machine(0.2)]}))
	var playback: AnimationNodeStateMachinePlayback = actor.tree["parameters/states/playback"]
	playback.travel(&"Slash")
	await seconds(hit.open - 0.06)
	playback.travel(&"Walk")
	await seconds(2)
	check_equal(actor.windows, [])


func test_a_transition_node_is_followed():
	var transition := AnimationNodeTransition.new()
	transition.add_input("rest")
	transition.add_input("strike")
	transition.xfade_time = 0.1
	await play(Actor.graph({
		idle = [Actor.node_for(&"Idle")],
		slash = [Actor.node_for(&"Slash")],
		pick = [transition, &"idle", &"slash"],
	}))
	give("pick/transition_request", "strike")
	await until_open()
	give("pick/transition_request", "rest")
	await seconds(1)
	give("pick/transition_request", "strike")
	await seconds(2)
	check_equal(actor.windows, CUT + ONCE)


func test_a_blend_of_attacks_hits_once_though_it_is_aimed_in_mid_swing():
	var aim := AnimationNodeBlendSpace1D.new()
	aim.add_blend_point(Actor.node_for(&"Slash"), -1)
	aim.add_blend_point(Actor.node_for(&"Kick"), 1)
	await play(shot_over_idle(aim))
	give("attack/blend_position", -0.5)
	give("shot/request", FIRE)
	await until_open()
	give("attack/blend_position", 0.5)
	await seconds(2)
	give("shot/request", FIRE)
	await seconds(2)
	check_equal(actor.windows, ONCE + KICK)


func test_a_flinch_cuts_an_attack_short_unless_it_is_only_a_layer():
	for layered in [false, true]:
		var flinch := one_shot()
		flinch.filter_enabled = layered
		flinch.set_filter_path("Skeleton3D:Head", true)
		await play(Actor.graph({
			fight = [shot_over_idle(Actor.node_for(&"Slash"))],
			react = [Actor.node_for(&"HitReact")],
			flinch = [flinch, &"fight", &"react"],
		}))
		give("fight/shot/request", FIRE)
		await until_open()
		give("flinch/request", FIRE)
		await seconds(0.3)
		check_equal(actor.windows, ONCE if layered else CUT)


func test_a_graph_that_is_replaced_is_followed():
	await play(Actor.node_for(&"Idle"))
	actor.tree.tree_root = shot_over_idle(Actor.node_for(&"Slash"))
	await frames(4)
	give("shot/request", FIRE)
	await seconds(2)
	check_equal(actor.windows, ONCE)


func test_the_player_is_followed_while_the_tree_is_off():
	await play(shot_over_idle(Actor.node_for(&"Slash")))
	actor.tree.active = false
	actor.player.play(&"Kick")
	await seconds(2)
	actor.tree.active = true
	give("shot/request", FIRE)
	await seconds(2)
	check_equal(actor.windows, KICK + ONCE)


func test_characters_that_share_a_graph_keep_their_own_hits_and_rates():
	var root := machine(0.1)
	await play(root)
	var other := await Actor.new().use_tree(root).enter(self)
	var speed := actor.clip(&"Walk").ground_speed
	for pair in [[actor, 0.7], [other, 1.4]]:
		pair[0].tree["parameters/playback"].start(&"Walk")
		pair[0].velocity = Vector3.BACK * speed * pair[1]
	await seconds(3)
	check_near(actor.tree["parameters/Walk/gait/current_delta"] * 60, 0.7, 0.05)
	check_near(other.tree["parameters/Walk/gait/current_delta"] * 60, 1.4, 0.1)
	other.tree["parameters/playback"].travel(&"Slash")
	await seconds(2)
	check_equal([actor.windows, other.windows], [[], ONCE])


func test_a_state_machine_that_is_stopped_closes_its_window():
	await play(machine(0.1))
	actor.tree["parameters/playback"].travel(&"Slash")
	await until_open()
	actor.tree["parameters/playback"].stop()
	await frames(3)
	check_equal(actor.windows, CUT)


func test_machines_within_machines_are_followed():
	for type in [
		AnimationNodeStateMachine.STATE_MACHINE_TYPE_NESTED,
		AnimationNodeStateMachine.STATE_MACHINE_TYPE_GROUPED,
	]:
		var fight := chain({Slash = Actor.node_for(&"Slash"), Kick = Actor.node_for(&"Kick")})
		fight.add_transition(&"Kick", &"End", at_end())
		fight.state_machine_type = type
		var states := chain({Idle = Actor.node_for(&"Idle")})
		states.add_node(&"Fight", fight)
		states.add_transition(&"Idle", &"Fight", AnimationNodeStateMachineTransition.new())
		states.add_transition(&"Fight", &"Idle", at_end())
		await play(states)
		for bout in 2:
			actor.tree["parameters/playback"].travel(&"Fight")
			await seconds(4)
		check_equal(actor.windows, ONCE + KICK + ONCE + KICK, "of type %d" % type)


func test_a_loop_that_is_broken_at_its_end_hits_once_in_each_shot():
	var shot := one_shot()
	shot.break_loop_at_end = true
	shot.autorestart = true
	shot.autorestart_delay = 1.0
	var attack := Actor.node_for(&"Slash")
	attack.advance_on_start = true
	await play(shot_over_idle(attack, shot))
	var slash := actor.player.get_animation(&"Slash")
	slash.loop_mode = Animation.LOOP_LINEAR
	give("shot/request", FIRE)
	await seconds(slash.length * 2 + 1.5)
	check_equal(actor.windows, ONCE + ONCE)


func test_a_discrete_blend_space_plays_only_its_nearest_point():
	var space := AnimationNodeBlendSpace1D.new()
	space.blend_mode = AnimationNodeBlendSpace1D.BLEND_MODE_DISCRETE
	space.add_blend_point(Actor.node_for(&"Slash"), 0)
	space.add_blend_point(Actor.node_for(&"Walk"), 1)
	await play(space)
	await until_open()
	give("blend_position", 0.6)
	actor.velocity = Vector3.BACK * actor.clip(&"Walk").ground_speed
	await seconds(2)
	check_equal(actor.windows, CUT)
	check_near(actor.sixphase.get_play_rate(), 1.0, 0.06)


func sought_slash() -> AnimationNodeBlendTree:
	return Actor.graph({
		idle = [Actor.node_for(&"Idle")],
		slash = [Actor.node_for(&"Slash")],
		seek = [AnimationNodeTimeSeek.new(), &"slash"],
		mix = [AnimationNodeBlend2.new(), &"idle", &"seek"],
	})


func test_small_seeks_neither_lose_a_hit_nor_double_it():
	await play(sought_slash())
	give("mix/blend_amount", 1.0)
	for correction in 40:
		await frames(2)
		var now: float = actor.tree["parameters/slash/current_position"]
		give("seek/seek_request", now + (0.03 if correction % 2 else -0.01))
	await seconds(1)
	check_equal(actor.windows, ONCE)


func test_a_loop_that_is_sought_back_skips_what_lay_ahead():
	await play(sought_slash())
	actor.player.get_animation(&"Slash").loop_mode = Animation.LOOP_LINEAR
	give("mix/blend_amount", 1.0)
	await seconds(actor.player.get_animation(&"Slash").length - 0.1)
	give("seek/seek_request", hit.open - 0.1)
	await seconds(hit.close)
	check_equal(actor.windows, ONCE + ONCE)


func test_a_blend_that_is_set_after_the_tree_has_played_has_no_stale_hit():
	await play(sought_slash())
	give("mix/blend_amount", 1.0)
	await until_open()
	give("mix/blend_amount", 0.0)
	await seconds(0.5)
	await actor.tree.mixer_applied
	give("mix/blend_amount", 1.0)
	give("seek/seek_request", 0.0)
	await seconds(2)
	check_equal(actor.windows, CUT + ONCE)


func test_a_tree_that_is_advanced_in_few_frames_has_no_stale_hit():
	actor = Actor.new().use_tree(machine(0.0))
	actor.tree.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	await actor.enter(self)
	var playback: AnimationNodeStateMachinePlayback = actor.tree["parameters/playback"]
	for step in 60:
		if step in [2, 30]:
			playback.travel(&"Slash")
		elif step < 30 and actor.sixphase.get_open_windows():
			playback.travel(&"Walk")
		actor.tree.advance(3.0 / 60)
		await frames(3)
	check_equal(actor.windows, CUT + ONCE)


func test_a_timeline_that_begins_just_before_its_hit_has_it():
	await play(Actor.node_for(&"Idle"))
	var attack := Actor.node_for(&"Slash")
	attack.use_custom_timeline = true
	attack.stretch_time_scale = false
	attack.start_offset = hit.open - 0.01
	await play(shot_over_idle(attack))
	give("speed/scale", (hit.close - hit.open + 0.02) * 60)
	give("shot/request", FIRE)
	await seconds(1)
	check_equal(actor.windows, ONCE)


func test_a_layered_attack_leaves_the_hits_of_other_limbs_alone():
	var legs := one_shot()
	legs.filter_enabled = true
	legs.set_filter_path("Skeleton3D:RightFoot", true)
	await play(Actor.graph({
		fight = [shot_over_idle(Actor.node_for(&"Slash"))],
		kick = [Actor.node_for(&"Kick")],
		legs = [legs, &"fight", &"kick"],
	}))
	give("fight/shot/request", FIRE)
	await until_open()
	give("legs/request", FIRE)
	await seconds(2)
	check_equal(actor.windows, ONCE + KICK)


func test_the_games_own_time_scale_is_allowed_for():
	await play(Actor.graph({
		walk = [Actor.node_for(&"Walk")],
		speed = [AnimationNodeTimeScale.new(), &"walk"],
	}))
	give("speed/scale", 2.0)
	actor.velocity = Vector3.BACK * actor.clip(&"Walk").ground_speed
	await seconds(3)
	check_near(actor.tree["parameters/walk/current_delta"] * 60, 1.0, 0.06)
