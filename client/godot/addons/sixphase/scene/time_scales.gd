@tool
extends RefCounted
## Gives the gaits of an [AnimationTree] time scales of our own, while the game runs.
##
## No parameter of the game's changes its path, and nothing is saved. Trees that share a graph share
## the change, which at a scale of 1 does nothing.

const TreeGraph := preload("tree_graph.gd")
const MARK: StringName = &"_sixphase"

var _profile: SixphaseProfile


func _init(profile: SixphaseProfile) -> void:
	_profile = profile


static func is_ours(node: AnimationNode) -> bool:
	return node.has_meta(MARK)


func insert_into(tree: AnimationTree) -> void:
	if _is_gait(tree.tree_root):
		tree.tree_root = _wrapped(tree.tree_root)
	else:
		_insert_below(tree.tree_root)


func _insert_below(parent: AnimationNode) -> void:
	var graph := parent as AnimationNodeBlendTree
	var children: Dictionary[StringName, AnimationNode] = TreeGraph.children(parent)
	for name: StringName in children:
		var child: AnimationNode = children[name]
		if graph and (_is_gait(child) or _blends_gaits(child)):
			_scale(graph, name)
		elif _is_gait(child):
			TreeGraph.replace(parent, name, _wrapped(child))
		else:
			_insert_below(child)


func _clip_of(node: AnimationNode) -> SixphaseClip:
	var player := node as AnimationNodeAnimation
	return _profile.clips.get(player.animation) if player else null


func _is_gait(node: AnimationNode) -> bool:
	var clip: SixphaseClip = _clip_of(node)
	return clip and clip.ground_speed > 0.0


## One scale serves a whole blend space of gaits and idles, and costs less than one for each.
func _blends_gaits(node: AnimationNode) -> bool:
	if not TreeGraph.is_blend_space(node):
		return false
	var points: Array[AnimationNode] = TreeGraph.children(node).values()
	return points.any(_is_gait) and points.all(func(point: AnimationNode) -> bool:
			return _clip_of(point) and _clip_of(point).hits.is_empty())


static func _scale(graph: AnimationNodeBlendTree, source: StringName) -> void:
	var name := StringName("%s%s" % [source, MARK])
	if not graph.has_node(name):
		var scale := AnimationNodeTimeScale.new()
		scale.set_meta(MARK, true)
		TreeGraph.splice(graph, source, name, scale)


static func _wrapped(gait: AnimationNode) -> AnimationNodeBlendTree:
	var graph := AnimationNodeBlendTree.new()
	graph.add_node(&"gait", gait)
	graph.connect_node(&"output", 0, &"gait")
	_scale(graph, &"gait")
	return graph
