class_name TestCase
extends Node3D
## The base of each [code]tests/godot/test_*.gd[/code], whose methods [code]test_*[/code] are tests.
##
## Each test gets a new instance in the scene tree, which is freed afterwards with its children. It
## may await, and frames are 1/60 s of the game's time however long they take. A test fails if a
## check does, if it makes none, if it leaves a node outside the tree, or if the engine reports an
## error or a warning that it did not expect.

var _checks := 0
var _failures: PackedStringArray
var _skipped_because := ""
var _expected_reports: PackedStringArray
var _former_settings := {}


## Runs before each test, and may await.
func before_each() -> void:
	pass


## Runs after each test, even one that failed, and may await.
func after_each() -> void:
	pass


## Each check returns whether it held, so that a test can stop where going on makes no sense.
func check(holds: bool, what := "") -> bool:
	return _judge(holds, what, "is not so")


func check_equal(actual: Variant, expected: Variant, what := "") -> bool:
	var comparable := _kind_of(actual) == _kind_of(expected)
	return _judge(comparable and actual == expected, what,
			"is %s, not %s" % [var_to_str(actual), var_to_str(expected)])


## For two numbers, or two vectors.
func check_near(actual: Variant, expected: Variant, tolerance: float, what := "") -> bool:
	var gap: Variant = actual - expected
	var distance: float = absf(gap) if gap is float or gap is int else gap.length()
	return _judge(distance <= tolerance, what,
			"is %s, not within %s of %s" % [actual, tolerance, expected])


func check_between(actual: float, least: float, most: float, what := "") -> bool:
	return _judge(actual >= least and actual <= most, what,
			"is %s, not from %s to %s" % [actual, least, most])


## By the test's end, the engine must have reported one error or warning that contains
## [param text], for each call of this.
func expect_error(text: String) -> void:
	_checks += 1
	_expected_reports.append(text)


## The test should return next.
func skip(reason: String) -> void:
	_skipped_because = reason


## Returns as a frame begins, once [param count] have been processed in full.
func frames(count := 1) -> void:
	for i in count:
		await get_tree().process_frame


func physics_frames(count := 1) -> void:
	for i in count:
		await get_tree().physics_frame


## Waits for so much of the game's time, whatever its time scale, and while it is paused too.
func seconds(time: float) -> void:
	await get_tree().create_timer(time, true, false, true).timeout


## Gives a project setting this value until the test ends.
func set_setting(setting: String, value: Variant) -> void:
	_former_settings.get_or_add(setting, ProjectSettings.get_setting(setting))
	ProjectSettings.set_setting(setting, value)


## One of [constant SharedCharacters.FILES], not yet in the tree. Where it is missing, this skips
## the test and returns null.
func shared_character(character: String) -> Node3D:
	var found := SharedCharacters.instantiate(character)
	if found == null:
		skip("there is no %s here" % character)
	return found


func _judge(holds: bool, what: String, complaint: String) -> bool:
	_checks += 1
	if not holds:
		var caller: Dictionary = get_stack()[2]
		_failures.append("%s:%d: %s %s" % [
			caller.source.get_file(), caller.line, what if what else "this", complaint])
	return holds


## GDScript's == is an error between values of different kinds.
static func _kind_of(value: Variant) -> int:
	match typeof(value):
		TYPE_INT:
			return TYPE_FLOAT
		TYPE_STRING_NAME:
			return TYPE_STRING
		TYPE_NIL:
			return TYPE_OBJECT
	return typeof(value)
