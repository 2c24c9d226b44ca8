class_name Hero
extends CharacterBody3D
## The player's character. All that it does for Sixphase is in [method _add_sixphase].

## Metres tall, at size 1.
const _HEIGHT := 1.8
## Of the speed that a clip was made for. A game's speeds suit its play, and seldom its clips.
const _WALK_SHARE := 1.25
const _RUN_SHARE := 0.9
# Each of these is a change in a second.
const _EFFORT_RATE := 4.0
const _FADE_RATE := 5.0
const _TURN_RATE := 4.0

var character: SampleCharacter
var sixphase := Sixphase3D.new()
var size := 1.0:
	set = set_size

var _tree: HeroTree
var _shape := CollisionShape3D.new()
var _effort := 0.0  # 0 stands, 1 walks and 2 runs.
var _moving := 0.0  # The weight of the gaits, against the idle.
var _attacks_made := 0


func _init(played: SampleCharacter) -> void:
	character = played
	var forward := character.profile.forward
	if forward:
		character.model.rotation.y = forward.signed_angle_to(Vector3.MODEL_FRONT, Vector3.UP)
	_tree = HeroTree.new(character.player, character.moves)
	character.model.add_child(_tree)
	add_child(character.model)
	add_child(_shape)
	set_size(size)
	_add_sixphase()


func _physics_process(delta: float) -> void:
	var wish := Vector3.ZERO if _tree.is_attacking() else SampleControls.wish()
	if wish:
		rotation.y = rotate_toward(rotation.y, atan2(wish.x, wish.z), _TURN_RATE * delta)
	_effort = move_toward(_effort, wish.length(), _EFFORT_RATE * delta)
	_moving = move_toward(_moving, signf(_effort), _FADE_RATE * delta)
	_tree.move(_moving * maxf(_effort, 1.0))

	velocity = basis.z * _speed() + Vector3.UP * velocity.y + get_gravity() * delta
	move_and_slide()


func _unhandled_input(event: InputEvent) -> void:
	var attacks := character.moves.attacks
	if event.is_action_pressed(SampleControls.ATTACK) and attacks and not _tree.is_attacking():
		_tree.attack(attacks[_attacks_made % attacks.size()])
		_attacks_made += 1


func set_size(value: float) -> void:
	size = value
	character.model.scale = Vector3.ONE * height() / character.profile.height
	var capsule := CapsuleShape3D.new()
	capsule.radius = 0.17 * height()
	capsule.height = height()
	_shape.shape = capsule
	_shape.position.y = height() / 2.0


## In metres.
func height() -> float:
	return _HEIGHT * size


func _add_sixphase() -> void:
	sixphase.profile = character.profile
	sixphase.hitboxes = SampleHitboxes.add_to(character)
	character.skeleton.add_child(sixphase)


# A giant goes faster than a man, but not in proportion.
func _speed() -> float:
	var clips := character.profile.clips
	var run := _RUN_SHARE * clips[character.moves.run].ground_speed
	var walk := minf(_WALK_SHARE * clips[character.moves.walk].ground_speed, 0.7 * run)
	var speed := walk * _effort if _effort < 1.0 else lerpf(walk, run, _effort - 1.0)
	return speed * character.model.scale.y / sqrt(size)
