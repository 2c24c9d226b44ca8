extends Logger
## Collects the engine's errors and warnings, from any thread.

var _lock := Mutex.new()
var _reports: PackedStringArray


func count() -> int:
	_lock.lock()
	var held := _reports.size()
	_lock.unlock()
	return held


## Those since the last call.
func take() -> PackedStringArray:
	_lock.lock()
	var taken := _reports
	_reports = []
	_lock.unlock()
	return taken


func _log_error(_function: String, _file: String, _line: int, code: String, rationale: String,
		_editor_notify: bool, _error_type: int, _backtraces: Array[ScriptBacktrace]) -> void:
	_lock.lock()
	_reports.append(rationale if rationale else code)
	_lock.unlock()
