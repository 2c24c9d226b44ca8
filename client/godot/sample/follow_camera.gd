class_name FollowCamera
extends Camera3D
## Trails the hero from above. It draws back less than the hero grows, so that a giant looks big.

const _OFFSET := Vector3(0.0, 2.4, 4.2)
const _EAGERNESS := 5.0

var hero: Hero


func _ready() -> void:
	basis = Basis.looking_at(-_OFFSET)


func _physics_process(delta: float) -> void:
	var goal := hero.position + Vector3.UP * hero.height() * 0.45 + _OFFSET * pow(hero.size, 0.75)
	position = position.lerp(goal, 1.0 - exp(-_EAGERNESS * delta))
