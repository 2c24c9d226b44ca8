@tool
extends RefCounted
## The project settings below [code]sixphase/world[/code], which say where the work is done.

enum Mode { IN_PROCESS, SERVER, MIRROR }

const PREFIX: String = "sixphase/world/"
## The token is no project setting, since those are exported to every player.
const TOKEN_VARIABLE: String = "SIXPHASE_TOKEN"

# The file of certificates that has been complained of, so that each character does not.
static var _unread: String = ""


static func declare() -> void:
	_declare("mode", Mode.IN_PROCESS, PROPERTY_HINT_ENUM, "In Process,Server,Mirror")
	_declare("address", "127.0.0.1:7466")
	_declare("name", "")
	_declare("tls", false)
	_declare("certificates", "", PROPERTY_HINT_FILE, "*.pem,*.crt")


## What the native half connects with.
static func read() -> Dictionary:
	var mode: int = _value("mode")
	if mode == Mode.IN_PROCESS:
		return {in_process = true}
	var path: String = _value("certificates")
	var certificates: String = FileAccess.get_file_as_string(path) if path else ""
	if path and not certificates:
		if path != _unread:
			push_error("Sixphase: %scertificates: cannot read %s; " % [PREFIX, path]
					+ "in an export, add it to the files that are no resources. "
					+ "Playing with no server")
		_unread = path
		return {in_process = true}
	return {
		in_process = mode == Mode.MIRROR,
		address = _value("address"),
		name = _value("name"),
		tls = _value("tls"),
		certificates = certificates,
		token = OS.get_environment(TOKEN_VARIABLE),
	}


static func _value(key: String) -> Variant:
	return ProjectSettings.get_setting_with_override(PREFIX + key)


static func _declare(
		key: String, default: Variant,
		hint: PropertyHint = PROPERTY_HINT_NONE, choices: String = "",
) -> void:
	var setting: String = PREFIX + key
	if not ProjectSettings.has_setting(setting):
		ProjectSettings.set_setting(setting, default)
	ProjectSettings.set_initial_value(setting, default)
	ProjectSettings.set_as_basic(setting, true)
	ProjectSettings.add_property_info(
			{name = setting, type = typeof(default), hint = hint, hint_string = choices})
