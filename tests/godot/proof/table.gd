class_name ProofTable
extends RefCounted
## Text in rows and columns, each in the order of its first cell, laid out as Markdown.

var _rows: PackedStringArray = ["Character"]
var _columns: PackedStringArray = ["Character"]
var _cells: Dictionary[Vector2i, String] = {Vector2i.ZERO: "Character"}


func put(row: String, column: String, text: String) -> void:
	if row not in _rows:
		_cells[Vector2i(0, _rows.size())] = row
		_rows.append(row)
	if column not in _columns:
		_cells[Vector2i(_columns.size(), 0)] = column
		_columns.append(column)
	_cells[Vector2i(_columns.find(column), _rows.find(row))] = text


func _to_string() -> String:
	var widths: Dictionary[int, int] = {}
	for place: Vector2i in _cells:
		var width: int = widths.get(place.x, 0)
		widths[place.x] = maxi(width, _cells[place].length())
	var lines: PackedStringArray = []
	for row: int in _rows.size():
		var line := "|"
		for column: int in _columns.size():
			var text: String = _cells.get(Vector2i(column, row), "")
			line += " %s |" % text.rpad(widths[column])
		lines.append(line)
	var rule := "|"
	for column: int in _columns.size():
		rule += "-".repeat(widths[column] + 2) + "|"
	lines.insert(1, rule)
	return "\n".join(lines)
