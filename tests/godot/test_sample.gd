extends TestCase
## Plays the sample game by its keys and its gamepad.

const MAIN := preload("res://sample/main.tscn")

var _game: SampleGame
var _dummy: Dummy


func before_each() -> void:
	_game = MAIN.instantiate()
	add_child(_game)
	_dummy = _game.get_node(^"Dummy")
	await frames(5)


func test_keys_walk_and_run_with_steps_and_footprints() -> void:
	_game.hero.rotation.y = 0.0
	await _hold([KEY_S], 3.0)
	var walked := _game.hero.position.z
	check_between(walked, 4.0, 5.5, "the way walked")
	check_between(_game.steps, 6, 9, "the steps")
	check((_game.get_node(^"Footprints") as Footprints).marks > 0, "that there are footprints")
	await _hold([KEY_S, KEY_SHIFT], 3.0)
	check_between(_game.hero.position.z - walked, 8.0, 10.0, "the way run")


func test_a_gamepad_walks_up_to_the_dummy_and_hits_it() -> void:
	await _push_stick(0.8, 4.0)
	await _press_button(JOY_BUTTON_A)
	await seconds(1.5)
	check_equal(_dummy.hits, 1, "the hits")


func test_each_hit_of_each_attack_counts_once() -> void:
	await _hold([KEY_D], 4.0)
	await _attack(3)
	check_equal(_dummy.hits, 4, "the hits of a slash, a combo and a kick")
	check_equal((_dummy.get_node(^"Count") as Label3D).text, "4", "the count shown")


func test_each_size_hits_its_own_dummy() -> void:
	var expected := {^"GiantDummy": 1, ^"SmallDummy": 2} # A slash, and then a combo.
	for path: NodePath in expected:
		var dummy: Dummy = _game.get_node(path)
		await _hold([KEY_TAB], 0.1)
		check_equal(_game.hero.size, dummy.scale.y, "the size")
		_game.hero.position = dummy.position + Vector3.LEFT * dummy.scale.y
		await _hold([KEY_D], 1.0)
		await _attack(1)
		check_equal(dummy.hits, expected[path], "the hits at size %s" % _game.hero.size)


func test_switched_off_there_are_no_steps_or_hits_until_it_is_on_again() -> void:
	await _hold([KEY_Q], 0.1)
	await _hold([KEY_D], 4.0)
	await _attack(1)
	check_equal([_game.steps, _dummy.hits], [0, 0], "the steps and hits")
	check("is off" in _text("Status"), "that the screen says so")
	await _hold([KEY_Q], 0.1)
	await _attack(1)
	check_equal(_dummy.hits, 2, "the hits of the combo")


func test_a_key_shows_the_debug_view() -> void:
	await _hold([KEY_E], 0.1)
	check(_game.hero.sixphase.debug_view)


func test_a_dropped_file_is_played() -> void:
	_drop(_export(SampleFigure.build()))
	check_equal(_text("Notice"),
			'dropped.glb stands with "Idle", walks with "Walk" and runs with "Run". Attacks: 3.')
	await _hold([KEY_D], 4.0)
	await _attack(3)
	check_equal(_dummy.hits, 4, "the hits")


func test_other_peoples_characters_walk_and_hit() -> void:
	for character: String in SharedCharacters.FILES:
		if not FileAccess.file_exists(SharedCharacters.FILES[character]):
			skip("there is no %s here" % character)
			return
		_drop(SharedCharacters.FILES[character])
		check("stands with" in _text("Notice"), _text("Notice"))
		var before := Vector2i(_game.steps, _dummy.hits)
		await _hold([KEY_D], 5.0)
		await _attack(1)
		check(_game.steps > before.x, "that the %s steps" % character)
		check_equal(_dummy.hits, before.y + 1, "the hits after the %s's" % character)


func test_a_file_that_will_not_do_is_explained_and_the_hero_stays() -> void:
	var hero := _game.hero
	_drop("user://notes.txt")
	check_equal(_text("Notice"), "notes.txt cannot be played. It is not a .glb or .gltf file.")
	_drop("user://missing.glb")
	check_equal(_text("Notice"), "missing.glb cannot be played. There is no such file.")

	var prop := Node3D.new()
	prop.add_child(FigureLooks.sword())
	prop.get_child(0).owner = prop
	_drop(_export(prop))
	check_equal(_text("Notice"), "dropped.glb cannot be played. It has no skeleton.")

	var statue := SampleFigure.build()
	var clips := (statue.get_node(^"AnimationPlayer") as AnimationPlayer).get_animation_library(&"")
	clips.remove_animation(&"Walk")
	clips.remove_animation(&"Run")
	_drop(_export(statue))
	check(_text("Notice").ends_with("None of its animations is a walk or a run."), _text("Notice"))
	check(_game.hero == hero, "that the hero stays")


func _attack(times: int) -> void:
	for attack: int in times:
		await _hold([KEY_SPACE], 0.1)
		await seconds(2.0)


func _hold(keys: Array[Key], time: float) -> void:
	for pressed: bool in [true, false]:
		for key: Key in keys:
			var event := InputEventKey.new()
			event.physical_keycode = key
			event.pressed = pressed
			Input.parse_input_event(event)
		await seconds(time if pressed else 0.6)


func _push_stick(right: float, time: float) -> void:
	for value: float in [right, 0.0]:
		var event := InputEventJoypadMotion.new()
		event.axis = JOY_AXIS_LEFT_X
		event.axis_value = value
		Input.parse_input_event(event)
		await seconds(time if value else 0.6)


func _press_button(button: JoyButton) -> void:
	for pressed: bool in [true, false]:
		var event := InputEventJoypadButton.new()
		event.button_index = button
		event.pressed = pressed
		Input.parse_input_event(event)
		await frames(2)


func _drop(path: String) -> void:
	get_window().files_dropped.emit(PackedStringArray([path]))


func _text(label: String) -> String:
	return (_game.get_node("Hud/%" + label) as Label).text


## Frees the model, and returns its file.
func _export(model: Node3D) -> String:
	const PATH := "user://dropped.glb"
	add_child(model)
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	document.append_from_scene(model, state)
	document.write_to_filesystem(state, PATH)
	model.free()
	return PATH
