@tool
class_name SixphaseHitWindow
extends RefCounted
## The time in which one hit of an attack can do harm.
##
## [Sixphase3D] gives the same object when the window opens, lands and closes.

## The animation that plays.
var clip: StringName
## Tells one play of an animation from the next.
var play: int
## Which hit of the animation it is, counted from 1.
var hit: int
## Which time round an animation that loops, counted from 0.
var lap: int
## The part of the body that strikes, such as [code]right_arm[/code].
var region: StringName
## Where in the world that was as the window opened.
var position: Vector3
## Where it was going then; zero if the play had only begun.
var direction: Vector3
## Its top speed, in body heights a second.
var strength: float
## Whether it has not closed yet.
var is_open: bool = true
## Whether it closed early, since its attack was stopped.
var cut_short: bool = false
## Those on which it has landed, by their instance ids.
var targets: Array[int] = []


func _init(facts: Dictionary = {}) -> void:
	for key: StringName in facts:
		set(key, facts[key])


func _to_string() -> String:
	return "%s, hit %d (%s)" % [clip, hit, region]
