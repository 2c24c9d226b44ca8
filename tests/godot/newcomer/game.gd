extends Node3D
## A first game, in a project that has nothing else but the zip: one node, and no settings.

const SPEED := 1.2
const WALK_SECONDS := 3.0

var _figure := SampleFigure.build()
var _player: AnimationPlayer = _figure.get_node(^"AnimationPlayer")
var _steps := 0
var _hits := 0


func _ready() -> void:
	var sixphase := Sixphase3D.new()
	sixphase.footstep.connect(func(..._facts: Array) -> void: _steps += 1)
	sixphase.hit_opened.connect(func(_window: SixphaseHitWindow) -> void: _hits += 1)
	_figure.get_node(^"Skeleton3D").add_child(sixphase)
	add_child(_figure)

	_player.play(&"Walk")
	await get_tree().create_timer(WALK_SECONDS).timeout
	_player.play(&"Combo")
	await _player.animation_finished
	var is_right := _steps >= 4 and _hits == 2
	print("%d steps and %d hits" % [_steps, _hits])
	get_tree().quit(0 if is_right else 1)


func _process(delta: float) -> void:
	if _player.current_animation == &"Walk":
		_figure.position.z += SPEED * delta
