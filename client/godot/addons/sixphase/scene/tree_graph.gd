@tool
extends RefCounted
## Reads and changes the graph of an [AnimationTree], whichever kinds of node it is made of.


## The nodes inside a blend tree, a state machine or a blend space, by their names in parameters.
static func children(parent: AnimationNode) -> Dictionary[StringName, AnimationNode]:
	var found: Dictionary[StringName, AnimationNode] = {}
	if parent is AnimationNodeBlendTree or parent is AnimationNodeStateMachine:
		for name: StringName in parent.call(&"get_node_list"):
			found[name] = parent.call(&"get_node", name)
	elif is_blend_space(parent):
		var count: int = parent.call(&"get_blend_point_count")
		for index: int in count:
			found[StringName(str(index))] = parent.call(&"get_blend_point_node", index)
	return found


static func is_blend_space(node: AnimationNode) -> bool:
	return node is AnimationNodeBlendSpace1D or node is AnimationNodeBlendSpace2D


## Where a child lies in its parent, if that is a blend space.
static func blend_point(parent: AnimationNode, name: StringName) -> Vector2:
	if parent is AnimationNodeBlendSpace1D:
		var line := parent as AnimationNodeBlendSpace1D
		return Vector2(line.get_blend_point_position(name.to_int()), 0.0)
	if parent is AnimationNodeBlendSpace2D:
		return (parent as AnimationNodeBlendSpace2D).get_blend_point_position(name.to_int())
	return Vector2.ZERO


## The children at the corners of each triangle, by their indexes. [param plane] may be null.
static func corners(plane: AnimationNodeBlendSpace2D) -> Array[int]:
	var found: Array[int] = []
	for triangle: int in plane.get_triangle_count() if plane else 0:
		for corner: int in 3:
			found.append(plane.get_triangle_point(triangle, corner))
	return found


## What is connected to each input of a node; an empty name where nothing is.
static func sources(graph: AnimationNodeBlendTree, name: StringName) -> Array[StringName]:
	var found: Array[StringName] = []
	found.resize(graph.get_node(name).get_input_count())
	var connections: Array = graph.get(&"node_connections")
	for at: int in range(0, connections.size(), 3):
		if connections[at] == name:
			found[connections[at + 1]] = connections[at + 2]
	return found


## In a state machine or a blend space.
static func replace(parent: AnimationNode, name: StringName, node: AnimationRootNode) -> void:
	if is_blend_space(parent):
		parent.call(&"set_blend_point_node", name.to_int(), node)
	else:
		(parent as AnimationNodeStateMachine).replace_node(name, node)


## Puts [param node] between [param source] and whatever that feeds.
static func splice(
		graph: AnimationNodeBlendTree, source: StringName, name: StringName, node: AnimationNode,
) -> void:
	var connections: Array = graph.get(&"node_connections")
	graph.add_node(name, node)
	for at: int in range(0, connections.size(), 3):
		if connections[at + 2] == source:
			var target: StringName = connections[at]
			var input: int = connections[at + 1]
			graph.disconnect_node(target, input)
			graph.connect_node(target, input, name)
	graph.connect_node(name, 0, source)
