extends SceneTree
## Runs the tests of one file: [code]--script run.gd -- FILE [PART OF A NAME][/code].
##
## It prints RUN before each, then PASS, FAIL or SKIP, and DONE after the last. What the engine says
## outside a test, or a missing DONE, is for [code]verdict.awk[/code] to judge.

const Reports := preload("reports.gd")
const TIME_LIMIT_MSEC := 120_000
## A test is given up after so many errors and warnings.
const MOST_REPORTS := 100

var _reports := Reports.new()


func _initialize() -> void:
	OS.add_logger(_reports)
	await process_frame
	var arguments := OS.get_cmdline_user_args()
	var suite: GDScript = load(arguments[0])
	var filter := arguments[1] if arguments.size() > 1 else ""
	if suite != null and suite.can_instantiate():
		for method in suite.get_script_method_list():
			var title := "%s.%s" % [arguments[0].get_file().get_basename(), method.name]
			if method.name.begins_with("test_") and (filter.is_empty() or filter in title):
				await _run(suite, method.name, title)
		print("DONE")
	OS.remove_logger(_reports)
	quit()


func _run(suite: GDScript, method: String, title: String) -> void:
	_reports.take()
	print("RUN ", title)
	var orphans := Node.get_orphan_node_ids()
	var test: TestCase = suite.new()
	root.add_child(test)
	for step: String in ["before_each", method, "after_each"]:
		if not await _finishes(Callable(test, step)):
			test._failures.append(step + " was given up, for its time or its errors")
	var failures := test._failures
	var skipped_because := test._skipped_because
	var expected := test._expected_reports
	if test._checks == 0 and not skipped_because:
		failures.append("it checks nothing")
	await _clear_up(test)

	for id in Node.get_orphan_node_ids():
		if id not in orphans:
			failures.append("it leaks the node %s" % instance_from_id(id))
	failures.append_array(_surprises(_reports.take(), expected))
	for failure in failures:
		print("  ", failure)
	if failures:
		print("FAIL ", title)
	elif skipped_because:
		print("SKIP %s: %s" % [title, skipped_because])
	else:
		print("PASS ", title)


func _finishes(step: Callable) -> bool:
	var deadline := Time.get_ticks_msec() + TIME_LIMIT_MSEC
	var ended := []
	var watch := func() -> void:
		await step.call()
		ended.append(true)
	watch.call()
	while not ended and Time.get_ticks_msec() < deadline and _reports.count() < MOST_REPORTS:
		await process_frame
	return not ended.is_empty()


## Undoes what tests commonly do to the whole engine.
func _clear_up(test: TestCase) -> void:
	for setting: String in test._former_settings:
		ProjectSettings.set_setting(setting, test._former_settings[setting])
	test.queue_free()
	unload_current_scene()
	paused = false
	Engine.time_scale = 1.0
	Engine.physics_ticks_per_second = ProjectSettings.get_setting("physics/common/physics_ticks_per_second")
	await process_frame
	await process_frame


static func _surprises(reports: PackedStringArray, expected: Array) -> PackedStringArray:
	var surprises: PackedStringArray
	for report in reports:
		var found := expected.find_custom(func(text: String) -> bool: return text in report)
		if found >= 0:
			expected.remove_at(found)
		else:
			surprises.append("the engine reported: " + report)
	for text: String in expected:
		surprises.append("the engine did not report: " + text)
	return surprises
