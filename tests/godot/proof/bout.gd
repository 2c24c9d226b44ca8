class_name ProofBout
extends RefCounted
## Has a fighter swing at one speed, whole and cut short before each hit, and counts what lands.
##
## A swing is cut in the last frame before the window would open, and fades out. As a control, an
## ordinary Area3D of the same shape, which is always on, tells which dummies it touched.

const REST_SECONDS := 0.4

var is_over := false
var tally: Dictionary[String, int] = {
	"hits": 0, "missed": 0, "extra": 0, "cuts": 0, "after_cut": 0, "plain_missed": 0
}

var _fighter: ProofFighter
var _speed: float
# In this swing, by hit and dummy.
var _landed: Dictionary[Vector2i, int] = {}
var _touched: Array[Node3D] = []


func _init(fighter: ProofFighter, speed: float) -> void:
	_fighter = fighter
	_speed = speed
	fighter.sixphase.hit_landed.connect(_on_hit_landed)
	for bone_name: String in fighter.subject.strikers(fighter.clip):
		fighter.add_area(bone_name).body_entered.connect(_on_touched)


func fight() -> void:
	var hits := _fighter.dummies.size()
	await _rest()
	# The last whole swing shows that a cut leaves nothing behind.
	for played: int in [hits] + range(hits + 1):
		_landed.clear()
		_touched.clear()
		await _swing(_fighter.window(played).x if played < hits else INF)
		await _rest()
		_judge(played)
	is_over = true


func _swing(cut_before: float) -> void:
	var frame := _fighter.get_process_delta_time()
	var step := frame * _speed
	# A weapon that is still fading in does not go where its clip has it, and where its dummy is.
	var time_to_fade := _fighter.window(0).x / _speed - 2.0 * frame
	_fighter.attack(_fighter.clip, _speed, clampf(time_to_fade, 0.0, HeroTree.FADE_SECONDS))
	await _fighter.get_tree().process_frame
	while _fighter.is_attacking() and _fighter.attack_time() + step < cut_before:
		await _fighter.get_tree().process_frame
	_fighter.stop_attack()


# Returns as a frame begins, before any mixer has moved.
func _rest() -> void:
	await _fighter.get_tree().create_timer(REST_SECONDS).timeout
	await _fighter.get_tree().process_frame


func _judge(played: int) -> void:
	tally["cuts"] += int(played < _fighter.dummies.size())
	for hit: int in played:
		tally["hits"] += 1
		tally["missed"] += int(not _landed.has(Vector2i(hit, hit)))
		tally["plain_missed"] += int(_fighter.dummies[hit] not in _touched)
	for pair: Vector2i in _landed:
		if pair.x >= played:
			tally["after_cut"] += _landed[pair]
		else:
			var is_fair := pair.y >= 0 and _fighter.may_reach(pair.x, pair.y)
			tally["extra"] += _landed[pair] - int(is_fair)


func _on_hit_landed(target: Node3D, window: SixphaseHitWindow) -> void:
	var pair := Vector2i(window.hit - 1, _fighter.dummies.find(target))
	_landed[pair] = _landed.get(pair, 0) + 1


func _on_touched(body: Node3D) -> void:
	_touched.append(body)
