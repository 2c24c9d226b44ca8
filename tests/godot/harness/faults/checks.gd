extends TestCase
## The tests in this folder are wrong on purpose. verdict.txt has what the harness must say of them.


func test_all_is_well() -> void:
	expect_error("foreseen")
	push_warning("This was foreseen.")
	await frames(2)
	check_equal(&"name", "name")
	check_near(Vector3.ONE, Vector3(1, 1, 1.05), 0.1)


func test_skipped() -> void:
	skip("for a reason")


func test_false() -> void:
	check(false)


func test_unequal() -> void:
	check_equal([1], [2])


func test_of_another_kind() -> void:
	check_equal(1, "1")


func test_not_a_number() -> void:
	check_near(NAN, 0.0, 1.0)


func test_out_of_range() -> void:
	check_between(2, 0, 1)


func test_no_check() -> void:
	await frames()


func test_script_error_after_a_wait() -> void:
	check(true)
	await frames()
	get_meta("nothing", 0).free()


func test_one_error_too_many() -> void:
	expect_error("twice")
	push_error("twice")
	push_error("twice")


func test_error_that_never_comes() -> void:
	expect_error("never")


func test_warning_as_it_is_freed() -> void:
	check(true)
	tree_exiting.connect(func() -> void: push_warning("late"))
