extends SceneTree
## Loads every script, scene and resource of the project with GDScript's warnings as errors, which
## the engine then prints. A path after [code]--[/code] keeps it to those that contain that.

enum Level { IGNORE, WARN, ERROR }

const WARNINGS := "debug/gdscript/warnings/"
const INCLUDE := 1
## These two are against Godot's own style, which has := and ignores what connect() returns.
const MATTERS_OF_TASTE: Array[String] = ["inferred_declaration", "return_value_discarded"]
const ABOUT_TYPES: Array[String] = ["untyped_declaration", "unsafe_property_access",
		"unsafe_method_access", "unsafe_cast", "unsafe_call_argument", "unsafe_void_return"]

## Held, so that a script that has passed is not compiled again under other rules.
var _loaded: Array[Resource]


func _initialize() -> void:
	ProjectSettings.set_setting(WARNINGS + "directory_rules", {"res://addons": INCLUDE})
	await _forbid_all_but(MATTERS_OF_TASTE)
	_load_all_in("res://addons")
	_load_all_in("res://sample")
	await _forbid_all_but(MATTERS_OF_TASTE + ABOUT_TYPES)
	_load_all_in("res://tests")
	if _loaded.is_empty():
		push_error("No script has such a path.")
	quit()


func _forbid_all_but(allowed: Array[String]) -> void:
	for setting in ProjectSettings.get_property_list():
		if setting.name.begins_with(WARNINGS) and setting.type == TYPE_INT:
			var level := Level.IGNORE if setting.name.get_file() in allowed else Level.ERROR
			ProjectSettings.set_setting(setting.name, level)
	await ProjectSettings.settings_changed


func _load_all_in(folder: String) -> void:
	var filter := "".join(OS.get_cmdline_user_args())
	for file in DirAccess.get_files_at(folder):
		var path := folder.path_join(file)
		if file.get_extension() in ["gd", "tscn", "tres"] and (filter.is_empty() or filter in path):
			_loaded.append(load(path))
	for child in DirAccess.get_directories_at(folder):
		_load_all_in(folder.path_join(child))
