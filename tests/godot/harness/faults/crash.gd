extends TestCase


func test_killed() -> void:
	check(true)
	OS.kill(OS.get_process_id())
