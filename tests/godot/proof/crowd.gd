class_name ProofCrowd
extends Node3D
## Characters that walk in circles at all paces, but for every tenth, which attacks dummies.

const COUNT := 100
const ONE_FIGHTER_IN := 10
## Radians a second.
const TURN := 0.5

var _actors: Array[ProofActor] = []
var _fighters: Array[ProofFighter] = []
# With each one's velocity, in its own space.
var _walkers: Dictionary[ProofActor, Vector3] = {}


func _init(subject: ProofSubject, mixer: ProofActor.Mixer, with_addon: bool) -> void:
	for index: int in COUNT:
		var actor: ProofActor
		if index % ONE_FIGHTER_IN == 0:
			var clip := subject.moves.attacks[_fighters.size() % subject.moves.attacks.size()]
			actor = ProofFighter.new(subject, mixer, with_addon, clip)
			_fighters.append(actor)
		else:
			actor = ProofActor.new(subject, mixer, with_addon)
			var speed := subject.walk.speed * lerpf(0.7, 1.3, float(index) / COUNT)
			_walkers[actor] = subject.walk.forward * speed
		actor.position.x = 5.0 * subject.height * index
		_actors.append(actor)
		add_child(actor)


func _ready() -> void:
	for walker: ProofActor in _walkers:
		walker.move(1.0)
		walker.mixer().advance(walker.position.x)


func _physics_process(delta: float) -> void:
	for walker: ProofActor in _walkers:
		walker.transform *= Transform3D(Basis(Vector3.UP, TURN * delta), _walkers[walker] * delta)
	for index: int in _fighters.size():
		var fighter := _fighters[index]
		if not fighter.is_attacking():
			fighter.attack(fighter.clip, 1.0 + 0.03 * index)


## A crowd that does not run costs nothing. One that is not animated still goes round.
func switch(runs: bool, is_animated: bool) -> void:
	process_mode = PROCESS_MODE_INHERIT if runs else PROCESS_MODE_DISABLED
	for actor: ProofActor in _actors:
		actor.mixer().process_mode = PROCESS_MODE_INHERIT if is_animated else PROCESS_MODE_DISABLED
