@tool
extends RefCounted
## A mixer as the native half follows it, with a tree's graph reduced to what decides its clips.

## As spi_gd_node_kind, which says what parameters each has.
enum Kind { GROUP, CLIP, TIME_SCALE, ONE_SHOT, STATE_MACHINE, TRANSITION, BLEND }

const Surroundings := preload("surroundings.gd")
const TimeScales := preload("time_scales.gd")
const TreeGraph := preload("tree_graph.gd")

var mixer: AnimationMixer
var manual: bool
var is_tree: bool
var root: Dictionary
## The parameters by which a tree's gaits are driven.
var scales: Array[StringName] = []

var _feet: Array[StringName] = []
var _tree: AnimationTree


func _init(around: Surroundings, profile: SixphaseProfile) -> void:
	mixer = around.mixer
	manual = mixer.callback_mode_process == AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	_tree = mixer as AnimationTree
	is_tree = _tree != null
	if not is_tree:
		return
	for foot: SixphaseFoot in profile.feet:
		if foot and not foot.points.is_empty() and foot.points[0]:
			_feet.append_array([foot.points[0].bone, foot.hip])
	TimeScales.new(profile).insert_into(_tree)
	# Asking for a parameter makes the tree list its new ones now, and not after we watch it.
	_tree.get(&"parameters/current_position")
	root = _describe(_tree.tree_root, "parameters/", [])


## [param inputs] are what a blend tree has connected to the node, each described already.
func _describe(node: AnimationNode, path: String, inputs: Array[Dictionary]) -> Dictionary:
	if node is AnimationNodeAnimation:
		return _node(Kind.CLIP, path, ["current_position", "current_delta"], [], {source = node})
	if node is AnimationNodeBlendTree:
		return _describe_in(node as AnimationNodeBlendTree, &"output", path)
	if node is AnimationNodeStateMachine:
		return _node(Kind.STATE_MACHINE, path, ["playback"], _children(node, path))
	if TreeGraph.is_blend_space(node):
		var mode: int = node.get(&"blend_mode")
		return _node(Kind.BLEND, path, ["blend_position"], _children(node, path), {
			takes_legs = true,
			corners = TreeGraph.corners(node as AnimationNodeBlendSpace2D),
			discrete = mode != AnimationNodeBlendSpace1D.BLEND_MODE_INTERPOLATED,
		})
	if node is AnimationNodeTimeScale:
		if not TimeScales.is_ours(node):
			return _node(Kind.TIME_SCALE, path, ["scale"], inputs)
		scales.append(StringName(path + "scale"))
	elif node is AnimationNodeTransition:
		var fade: Dictionary = {fade_in = (node as AnimationNodeTransition).xfade_time}
		return _node(Kind.TRANSITION, path, ["current_index", "prev_index"], inputs, fade)
	elif node is AnimationNodeOneShot:
		return _describe_one_shot(node as AnimationNodeOneShot, path, inputs)
	elif node is AnimationNodeSync:
		return _describe_mix(node, path, inputs)
	return _node(Kind.GROUP, path, [], inputs)


func _describe_in(graph: AnimationNodeBlendTree, name: StringName, path: String) -> Dictionary:
	var inputs: Array[Dictionary] = []
	if not graph.has_node(name):
		return _node(Kind.GROUP, path, [], inputs)
	for source: StringName in TreeGraph.sources(graph, name):
		inputs.append(_describe_in(graph, source, path))
	return _describe(graph.get_node(name), "%s%s/" % [path, name], inputs)


func _children(parent: AnimationNode, path: String) -> Array[Dictionary]:
	var described: Array[Dictionary] = []
	var children: Dictionary[StringName, AnimationNode] = TreeGraph.children(parent)
	for name: StringName in children:
		var child: Dictionary = _describe(children[name], "%s%s/" % [path, name], [])
		child.state = name
		child.point = TreeGraph.blend_point(parent, name)
		described.append(child)
	return described


func _describe_one_shot(
		node: AnimationNodeOneShot, path: String, inputs: Array[Dictionary]) -> Dictionary:
	var facts: Dictionary = _layering(node, node.mix_mode == AnimationNodeOneShot.MIX_MODE_ADD)
	facts.fade_in = node.fadein_time
	facts.fade_out = node.fadeout_time
	return _node(Kind.ONE_SHOT, path, ["internal_active", "active"], inputs, facts)


## The nodes that blend, add or subtract are blend spaces with their inputs at -1, 0 and 1.
func _describe_mix(node: AnimationNode, path: String, inputs: Array[Dictionary]) -> Dictionary:
	var amount: String = "blend_amount"
	if node is AnimationNodeAdd2 or node is AnimationNodeAdd3:
		amount = "add_amount"
	elif node is AnimationNodeSub2:
		amount = "sub_amount"
	for index: int in inputs.size():
		inputs[index].point = Vector2(index + 2 - inputs.size(), 0.0)
	return _node(Kind.BLEND, path, [amount], inputs, _layering(node, amount != "blend_amount"))


func _layering(node: AnimationNode, adds: bool) -> Dictionary:
	var takes_legs: bool = not node.filter_enabled
	for filter: NodePath in node.get(&"filters"):
		takes_legs = takes_legs or _feet.has(filter.get_concatenated_subnames())
	return {layers = adds or node.filter_enabled, takes_legs = takes_legs and not adds}


static func _node(
		kind: Kind, path: String, parameters: PackedStringArray, inputs: Array[Dictionary],
		facts: Dictionary = {},
) -> Dictionary:
	var node: Dictionary = facts.merged({inputs = inputs})
	node.kind = kind if kind == Kind.CLIP or not inputs.is_empty() else Kind.GROUP
	for index: int in parameters.size():
		node[[&"first", &"second"][index]] = StringName(path + parameters[index])
	return node
