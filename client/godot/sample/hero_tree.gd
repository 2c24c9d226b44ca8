class_name HeroTree
extends AnimationTree
## An ordinary tree, which knows nothing of Sixphase: a blend space of the idle, the walk and the
## run, and over it a one-shot that plays any attack.

const FADE_SECONDS := 0.1

var _walk_seconds: float
var _run_seconds: float


## Add it to the scene as a sibling of [param player].
func _init(player: AnimationPlayer, moves: Moveset) -> void:
	name = "AnimationTree"
	anim_player = "../" + player.name
	_walk_seconds = player.get_animation(moves.walk).length
	_run_seconds = player.get_animation(moves.run).length

	var gaits := AnimationNodeBlendSpace1D.new()
	gaits.min_space = 0.0
	gaits.max_space = 2.0
	gaits.sync = true
	gaits.add_blend_point(_clip(moves.idle), 0.0)
	gaits.add_blend_point(_in_step(moves.walk, moves.beats[moves.walk] / _walk_seconds), 1.0)
	gaits.add_blend_point(_in_step(moves.run, moves.beats[moves.run] / _run_seconds), 2.0)

	var graph := AnimationNodeBlendTree.new()
	graph.add_node(&"gaits", gaits)
	graph.add_node(&"pace", AnimationNodeTimeScale.new())
	graph.connect_node(&"pace", 0, &"gaits")
	if moves.attacks:
		_add_attacks(graph, moves.attacks)
	graph.connect_node(&"output", 0, &"shot" if moves.attacks else &"pace")
	tree_root = graph


## Stands at a [param gait] of 0, walks at 1 and runs at 2. At a [param rate] of 1, each clip plays
## as fast as it was made to.
func move(gait: float, rate := 1.0) -> void:
	var cycle_seconds := lerpf(_walk_seconds, _run_seconds, maxf(gait - 1.0, 0.0))
	set(&"parameters/gaits/blend_position", gait)
	set(&"parameters/pace/scale", rate * _walk_seconds / cycle_seconds)


func attack(clip: StringName, rate := 1.0) -> void:
	set(&"parameters/attacks/transition_request", String(clip))
	set(&"parameters/attack_pace/scale", rate)
	set(&"parameters/shot/request", AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE)


func break_off_attack() -> void:
	set(&"parameters/shot/request", AnimationNodeOneShot.ONE_SHOT_REQUEST_FADE_OUT)


func is_attacking() -> bool:
	return get(&"parameters/shot/active") == true


# Blended gaits must take the same time, and put the same foot down together.
func _in_step(clip: StringName, phase: float) -> AnimationNodeAnimation:
	var node := _clip(clip)
	node.use_custom_timeline = true
	node.timeline_length = _walk_seconds
	node.stretch_time_scale = true
	node.start_offset = phase * _walk_seconds
	node.loop_mode = Animation.LOOP_LINEAR
	return node


static func _add_attacks(graph: AnimationNodeBlendTree, attacks: Array[StringName]) -> void:
	var choice := AnimationNodeTransition.new()
	for clip: StringName in attacks:
		choice.add_input(clip)
	graph.add_node(&"attacks", choice)
	for index: int in attacks.size():
		graph.add_node("attack_%d" % index, _clip(attacks[index]))
		graph.connect_node(&"attacks", index, "attack_%d" % index)

	var shot := AnimationNodeOneShot.new()
	shot.fadein_time = FADE_SECONDS
	shot.fadeout_time = FADE_SECONDS
	graph.add_node(&"attack_pace", AnimationNodeTimeScale.new())
	graph.add_node(&"shot", shot)
	graph.connect_node(&"attack_pace", 0, &"attacks")
	graph.connect_node(&"shot", 0, &"pace")
	graph.connect_node(&"shot", 1, &"attack_pace")


static func _clip(clip: StringName) -> AnimationNodeAnimation:
	var node := AnimationNodeAnimation.new()
	node.animation = clip
	return node
