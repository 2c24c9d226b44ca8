class_name Dummy
extends StaticBody3D
## A practice dummy, which rocks when it is hit, and keeps count.

const _STIFFNESS := 90.0
const _DAMPING := 6.0
const _KNOCK := 4.0

var hits := 0

var _lean := Vector3.ZERO
var _lean_velocity := Vector3.ZERO

@onready var _body: Node3D = $Body
@onready var _count: Label3D = $Count
@onready var _thud: Thud = $Thud


func _physics_process(delta: float) -> void:
	_lean_velocity -= (_lean * _STIFFNESS + _lean_velocity * _DAMPING) * delta
	_lean += _lean_velocity * delta
	_body.quaternion = Quaternion(Vector3.UP, (Vector3.UP + _lean).normalized())


func take_hit(direction: Vector3) -> void:
	hits += 1
	_count.text = str(hits)
	_lean_velocity += (direction * global_basis).slide(Vector3.UP).normalized() * _KNOCK
	_thud.sound(1.0, scale.y)
