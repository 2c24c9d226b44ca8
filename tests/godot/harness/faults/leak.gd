extends TestCase


func test_orphan() -> void:
	check(Node.new() != null)


## Only the engine sees this one, as it exits.
func test_cycle() -> void:
	var object := RefCounted.new()
	object.set_meta("itself", object)
	check(true)
