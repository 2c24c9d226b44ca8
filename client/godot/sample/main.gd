class_name SampleGame
extends Node3D
## The sample game: it brings in the hero, and joins Sixphase's signals to sounds and dummies.
##
## To play a character of your own, drop its file on the window, or end Godot's command line with
## [code]-- --character FILE[/code].

const SIZES: Array[float] = [1.0, 3.0, 0.5]

var hero: Hero
var steps := 0

@onready var _camera: FollowCamera = $Camera
@onready var _footprints: Footprints = $Footprints
@onready var _step_sound: Thud = $StepSound
@onready var _hud: Hud = $Hud


func _ready() -> void:
	SampleControls.register()
	get_window().files_dropped.connect(_on_files_dropped)
	_bring_in(SampleCharacter.from_model(SampleFigure.build()))
	var arguments := OS.get_cmdline_user_args()
	var option := arguments.find("--character")
	if option >= 0 and option + 1 < arguments.size():
		open(arguments[option + 1])
	elif option >= 0:
		_hud.show_notice("Give --character the path of a .glb or .gltf file.")


func _process(_delta: float) -> void:
	_hud.show_status(hero, steps)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(SampleControls.RESIZE):
		hero.size = SIZES[(SIZES.find(hero.size) + 1) % SIZES.size()]
	elif event.is_action_pressed(SampleControls.SIXPHASE):
		hero.sixphase.active = not hero.sixphase.active
	elif event.is_action_pressed(SampleControls.DEBUG_VIEW):
		hero.sixphase.debug_view = not hero.sixphase.debug_view


## Plays the character in a glTF file. If it will not do, says why, and keeps the present one.
func open(path: String) -> void:
	var character := SampleCharacter.from_file(path)
	if character.error:
		_hud.show_notice("%s cannot be played. %s" % [path.get_file(), character.error])
		return
	_bring_in(character)
	var moves := character.moves
	_hud.show_notice('%s stands with "%s", walks with "%s" and runs with "%s". Attacks: %d.' % [
		path.get_file(), moves.idle, moves.walk, moves.run, moves.attacks.size()
	])


func _bring_in(character: SampleCharacter) -> void:
	if hero:
		hero.queue_free()
	hero = Hero.new(character)
	hero.rotation.y = PI / 2.0  # Towards the first dummy.
	hero.sixphase.footstep.connect(_on_footstep)
	hero.sixphase.hit_landed.connect(_on_hit_landed)
	add_child(hero)
	_camera.hero = hero
	_footprints.follow(character.skeleton, character.profile)


func _on_footstep(
	_foot: StringName, _place: Vector3, _kind: Sixphase3D.Footfall, strength: float
) -> void:
	steps += 1
	_step_sound.sound(strength, hero.size)


func _on_hit_landed(target: Node3D, window: SixphaseHitWindow) -> void:
	var dummy := target as Dummy
	if dummy:
		dummy.take_hit(hero.position.direction_to(dummy.position) + window.direction)


func _on_files_dropped(paths: PackedStringArray) -> void:
	open(paths[0])
