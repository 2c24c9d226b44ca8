@abstract
class_name FigureClip
extends RefCounted
## A motion of the figure, before it is baked into an Animation.

# As Godot 4.6 quits, it stops freeing scripts if a base goes together with the last script that
# extends it, and then reports the rest as leaks. This keeps the base until its own turn.
const _ITSELF := preload("figure_clip.gd")

var seconds := 1.0
var loops := false


@abstract func pose_at(time: float) -> FigurePose
