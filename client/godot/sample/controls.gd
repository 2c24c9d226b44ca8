class_name SampleControls
extends RefCounted
## The sample's input actions. They are added at run time, so that it works in any project.

const LEFT := &"sample_left"
const RIGHT := &"sample_right"
const FORWARD := &"sample_forward"
const BACK := &"sample_back"
const RUN := &"sample_run"
const ATTACK := &"sample_attack"
const RESIZE := &"sample_resize"
const SIXPHASE := &"sample_sixphase"
const DEBUG_VIEW := &"sample_debug_view"

const HELP := """WASD, arrows or left stick: walk      Shift or B: run      Space or A: attack
Tab or Y: size      Q or X: Sixphase on and off      E or RB: debug view
Drop a .glb or .gltf file on the window to play your own character."""


static func register() -> void:
	_add(LEFT, [KEY_A, KEY_LEFT], _stick(JOY_AXIS_LEFT_X, -1.0))
	_add(RIGHT, [KEY_D, KEY_RIGHT], _stick(JOY_AXIS_LEFT_X, 1.0))
	_add(FORWARD, [KEY_W, KEY_UP], _stick(JOY_AXIS_LEFT_Y, -1.0))
	_add(BACK, [KEY_S, KEY_DOWN], _stick(JOY_AXIS_LEFT_Y, 1.0))
	_add(RUN, [KEY_SHIFT], _button(JOY_BUTTON_B))
	_add(ATTACK, [KEY_SPACE], _button(JOY_BUTTON_A))
	_add(RESIZE, [KEY_TAB], _button(JOY_BUTTON_Y))
	_add(SIXPHASE, [KEY_Q], _button(JOY_BUTTON_X))
	_add(DEBUG_VIEW, [KEY_E], _button(JOY_BUTTON_RIGHT_SHOULDER))


## Where the player wants to go: of length 1 for a walk, and 2 for a run.
static func wish() -> Vector3:
	var stick := Input.get_vector(LEFT, RIGHT, FORWARD, BACK)
	return Vector3(stick.x, 0.0, stick.y) * (2.0 if Input.is_action_pressed(RUN) else 1.0)


static func _add(action: StringName, keys: Array[Key], gamepad: InputEvent) -> void:
	if InputMap.has_action(action):
		return
	InputMap.add_action(action)
	gamepad.device = -1  # Any gamepad.
	InputMap.action_add_event(action, gamepad)
	for key: Key in keys:
		var press := InputEventKey.new()
		press.physical_keycode = key
		InputMap.action_add_event(action, press)


static func _stick(axis: JoyAxis, way: float) -> InputEvent:
	var event := InputEventJoypadMotion.new()
	event.axis = axis
	event.axis_value = way
	return event


static func _button(button: JoyButton) -> InputEvent:
	var event := InputEventJoypadButton.new()
	event.button_index = button
	return event
