class_name Actor
extends Node3D
## The sample's figure with a Sixphase3D, and a record of what that has told.

var model: Node3D
var skeleton: Skeleton3D
var player: AnimationPlayer
var tree: AnimationTree
var sixphase := Sixphase3D.new()
## It moves by this in each frame.
var velocity := Vector3.ZERO

## Such as "Slash 1 open", "Slash 1 close" and "Slash 1 cut".
var windows: Array[String] = []
var landed: Array[Node3D] = []
var steps: Array[StringName] = []


func _init(figure: Node3D = SampleFigure.build()) -> void:
	model = figure
	add_child(model)
	skeleton = model.find_children("*", "Skeleton3D", true, false)[0]
	player = model.find_children("*", "AnimationPlayer", true, false)[0]
	skeleton.add_child(sixphase)
	sixphase.hit_opened.connect(func(window): _note(window, "open"))
	sixphase.hit_closed.connect(func(window): _note(window, "cut" if window.cut_short else "close"))
	sixphase.hit_landed.connect(func(target, _window): landed.append(target))
	sixphase.footstep.connect(func(foot, _position, _kind, _strength): steps.append(foot))


func _process(delta: float) -> void:
	position += velocity * delta


## Adds it to the test, and waits until it has started.
func enter(test: Node) -> Actor:
	test.add_child(self)
	for frame in 4:
		await get_tree().process_frame
	return self


func use_tree(root: AnimationRootNode) -> Actor:
	tree = AnimationTree.new()
	tree.tree_root = root
	add_child(tree)
	tree.anim_player = tree.get_path_to(player)
	return self


func clip(clip_name: StringName) -> SixphaseClip:
	return sixphase.get_profile_in_use().clips[clip_name]


## A box along the sword's blade.
func arm() -> Area3D:
	var hand: BoneAttachment3D = skeleton.get_node("RightHand")
	var sword: MeshInstance3D = hand.find_children("*", "MeshInstance3D", true, false)[0]
	var area := Actor.with_box(Area3D.new(), sword.get_aabb().size)
	area.transform = sword.transform.translated_local(sword.get_aabb().get_center())
	hand.add_child(area)
	sixphase.hitboxes = [area]
	return area


static func with_box(object: CollisionObject3D, size: Vector3) -> CollisionObject3D:
	var shape := CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	shape.shape.size = size
	object.add_child(shape)
	return object


static func node_for(clip_name: StringName) -> AnimationNodeAnimation:
	var node := AnimationNodeAnimation.new()
	node.animation = clip_name
	return node


## A blend tree: each of [param nodes] is a name with its node, and then the names of its inputs.
## The last feeds the output.
static func graph(nodes: Dictionary) -> AnimationNodeBlendTree:
	var made := AnimationNodeBlendTree.new()
	for node_name in nodes:
		made.add_node(node_name, nodes[node_name][0])
		for input in nodes[node_name].size() - 1:
			made.connect_node(node_name, input, nodes[node_name][input + 1])
	made.connect_node(&"output", 0, nodes.keys()[-1])
	return made


func _note(window: SixphaseHitWindow, what: String) -> void:
	windows.append("%s %d %s" % [window.clip, window.hit, what])
