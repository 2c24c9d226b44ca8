extends TestCase


func test_the_engine_loads_the_library() -> void:
	check(GDExtensionManager.is_extension_loaded("res://addons/sixphase/sixphase.gdextension"))
