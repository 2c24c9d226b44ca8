@abstract
class_name FigureClip
extends RefCounted
## A motion of the figure, before it is baked into an Animation.

var seconds := 1.0
var loops := false


@abstract func pose_at(time: float) -> FigurePose
