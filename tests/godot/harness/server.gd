extends RefCounted
## A real sixphased on a free port of loopback. It ends with this object, or with the engine.

const FOLDER := "user://server"
const GAME_TOKEN := "a-game-token-that-is-long-enough-to-be-taken"
const TOOLS_TOKEN := "a-tools-token-that-is-long-enough-to-be-taken"
const START_MSEC := 10_000

## Empty if it did not start.
var address := ""
## The file that a client must trust, if it has TLS.
var certificate := ""

var _process: Dictionary


## A [param secured] one has TLS and tokens.
func _init(secured := false) -> void:
	OS.unset_environment("LD_PRELOAD") # the sanitizers are for the engine
	var command := ["--pdeathsig", "KILL", OS.get_environment("TEST_SIXPHASED")]
	command += ["--listen", "127.0.0.1:0"]
	if secured:
		command += _make_secrets()
	_process = OS.execute_with_pipe("setpriv", command, false)

	var listening := RegEx.create_from_string(r"listening address=(\S+)\s")
	var deadline := Time.get_ticks_msec() + START_MSEC
	var said := ""
	while not listening.search(said):
		if Time.get_ticks_msec() > deadline:
			push_error("sixphased did not start: " + said)
			return
		OS.delay_msec(5)
		said += _process.stderr.get_buffer(4096).get_string_from_utf8()
	address = listening.search(said).get_string(1)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _process:
		OS.kill(_process.pid)


## With SIGKILL, so that it says no goodbye.
func kill() -> void:
	OS.kill(_process.pid)
	_process = {}


## What [code]sixphase sessions --json[/code] lists.
func sessions() -> Array:
	var arguments := ["sessions", "--json", "--server", address]
	if certificate:
		arguments += ["--ca", certificate, "--token-file", _path("tools-token")]
	var output := []
	if OS.execute(OS.get_environment("TEST_SIXPHASE"), arguments, output, true) != 0:
		push_error(output[0])
		return []
	return JSON.parse_string(output[0]).get("sessions", [])


## Returns the flags that give them to the server.
func _make_secrets() -> Array:
	DirAccess.make_dir_recursive_absolute(FOLDER)
	certificate = _path("certificate.pem")
	OS.execute("openssl", [
		"req", "-x509", "-newkey", "ed25519", "-nodes", "-days", "1", "-subj", "/CN=test",
		"-addext", "subjectAltName=IP:127.0.0.1", "-keyout", _path("key.pem"), "-out", certificate,
	], [], true)
	_write("tokens", "game tests %s\ntools watcher %s\n" % [GAME_TOKEN, TOOLS_TOKEN])
	_write("tools-token", TOOLS_TOKEN)
	return ["--tls-cert", certificate, "--tls-key", _path("key.pem"), "--tokens", _path("tokens")]


static func _write(file: String, text: String) -> void:
	FileAccess.open(_path(file), FileAccess.WRITE).store_string(text)


static func _path(file: String) -> String:
	return ProjectSettings.globalize_path(FOLDER.path_join(file))
