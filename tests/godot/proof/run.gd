extends SceneTree
## Measures the addon from the engine's final bones and its physics, and prints one table.
##
## Words after [code]--[/code] choose parts (feet, hits, time) and characters. The status is 1 if
## slide, footsteps or hits miss their targets, or if the engine reports anything; time never fails.
## Each part needs an engine of its own, which is the program that GODOT names, or else this one.

const PARTS: Array[String] = ["feet", "hits", "time"]
const FRAME_RATES: Array[int] = [15, 60, 144]
## The body moves in 60 ticks a second all the same, with no interpolation.
const OTHER_FEET_RATES: Array[int] = [20, 144]
const MOST_SLIDE_PERCENT := 5.0
## A script's error leaves an engine running, so each stops after this much of the game's time.
const MOST_SECONDS := 600
const SLIDE_COLUMNS: Dictionary[ProofWalker.Aid, String] = {
	ProofWalker.Aid.NONE: "Slide, rate 1",
	ProofWalker.Aid.TUNED_RATE: "Tuned rate",
	ProofWalker.Aid.SIXPHASE: "Sixphase",
}
const LEGEND := """
Slide: percent of the body's speed, at scales 0.5, 1 and 3. The target is at most 5.
Steps: those of the clips, at the three scales, and the footstep signals missed and extra.
At 20, at 144: the worst slide and the wrong signals at those frame rates, which are not judged.
Hits: at 15, 60 and 144 frames a second and speeds 0.5, 1 and 2, with those missed and extra.
Cut: swings cut short before a hit, and the hits that they landed afterwards.
Area3D: the hits at 15 frames a second that an ordinary hitbox of the same shape missed.
Time: the addon's milliseconds a frame for 100 characters, over Godot's to animate them. The target
is at most 0.25."""

var _parts: PackedStringArray = []
var _characters: PackedStringArray = []
var _table := ProofTable.new()
var _failures: PackedStringArray = []


func _initialize() -> void:
	for word: String in OS.get_cmdline_user_args():
		if word in PARTS:
			_parts.append(word)
		elif word in ProofSubject.CAST:
			_characters.append(word)
		elif word:
			var choices := ", ".join(PARTS + ProofSubject.CAST.keys())
			printerr("Choose from %s, not %s." % [choices, word])
			quit(2)
			return
	if _parts.is_empty() or "feet" in _parts:
		_judge_feet(_run("feet", 60))
		for frame_rate: int in OTHER_FEET_RATES:
			_tell_feet(_run("feet", frame_rate), frame_rate)
	if _parts.is_empty() or "hits" in _parts:
		_judge_hits()
	if _parts.is_empty() or "time" in _parts:
		_tell_time(_run("time", 60))
	print(_table, "\n", LEGEND)
	for failure: String in _failures:
		printerr("FAIL ", failure)
	quit(1 if _failures else 0)


func _run(part: String, frame_rate: int) -> Array[Dictionary]:
	var engine := OS.get_environment("GODOT")
	var script: Script = get_script()
	var arguments: PackedStringArray = [
		"--headless", "--no-header",
		"--path", ProjectSettings.globalize_path("res://"),
		"--fixed-fps", str(frame_rate),
		"--quit-after", str(frame_rate * MOST_SECONDS),
		"--script", script.resource_path.get_base_dir().path_join(part + ".gd"),
		"--",
	]
	var output: Array[String] = []
	var program := engine if engine else OS.get_executable_path()
	var status := OS.execute(program, arguments + _characters, output, true)
	var lines := "".join(output).split("\n", false)
	var results: Array[Dictionary] = []
	var remarks: PackedStringArray = []
	for line: String in lines:
		if line.begins_with(ProofPart.RESULT):
			results.append(JSON.parse_string(line.trim_prefix(ProofPart.RESULT)))
		elif line != ProofPart.DONE:
			remarks.append(line)
	if status != 0 or remarks or results.is_empty() or ProofPart.DONE not in lines:
		_failures.append("%s at %d frames a second gave %d results and the status %d\n%s" % [
			part, frame_rate, results.size(), status, "\n".join(remarks.slice(0, 30))
		])
	return results


func _judge_feet(results: Array[Dictionary]) -> void:
	for actor: String in _actors(results):
		for aid: ProofWalker.Aid in SLIDE_COLUMNS:
			var slides: PackedStringArray = []
			for result: Dictionary in results:
				if result.actor == actor and result.aid == aid:
					slides.append("%.1f" % result.slide)
			_table.put(actor, SLIDE_COLUMNS[aid], " ".join(slides))
		var steps := _sums(results, actor, ["steps", "missed", "extra"])
		_table.put(actor, "Steps", "%d -%d +%d" % steps)
	for result: Dictionary in results:
		if result.aid == ProofWalker.Aid.SIXPHASE:
			_expect(result.slide <= MOST_SLIDE_PERCENT, "slide", result)
			_expect(result.steps > 0 and result.missed + result.extra == 0, "footsteps", result)


func _tell_feet(results: Array[Dictionary], frame_rate: int) -> void:
	for actor: String in _actors(results):
		var worst := 0.0
		for result: Dictionary in results:
			var slide: float = result.slide
			worst = maxf(worst, slide) if result.actor == actor else worst
		var wrong := _sums(results, actor, ["missed", "extra"])
		_table.put(actor, "At %d" % frame_rate, "%.1f -%d +%d" % [worst, wrong[0], wrong[1]])


func _judge_hits() -> void:
	var results: Array[Dictionary] = []
	var slowest: Array[Dictionary] = []
	for frame_rate: int in FRAME_RATES:
		for result: Dictionary in _run("hits", frame_rate):
			result["frame_rate"] = frame_rate
			results.append(result)
			if frame_rate == FRAME_RATES[0]:
				slowest.append(result)
			_expect(result.missed + result.extra + result.after_cut == 0, "hits", result)
	for actor: String in _actors(results):
		var control := _sums(slowest, actor, ["plain_missed", "hits"])
		_table.put(actor, "Hits", "%d -%d +%d" % _sums(results, actor, ["hits", "missed", "extra"]))
		_table.put(actor, "Cut", "%d +%d" % _sums(results, actor, ["cuts", "after_cut"]))
		_table.put(actor, "Area3D", "%d of %d" % control)
		_expect(control[0] > 0, "the dummies are too easy to hit", {"actor": actor})


func _tell_time(results: Array[Dictionary]) -> void:
	for result: Dictionary in results:
		var figures := [result.addon, result.animation, result.addon / result.animation]
		_table.put(str(result.actor), "Time", "%.2f / %.2f = %.2f" % figures)


func _expect(holds: bool, what: String, result: Dictionary) -> void:
	if not holds:
		_failures.append("%s: %s" % [what, result])


static func _actors(results: Array[Dictionary]) -> PackedStringArray:
	var actors: PackedStringArray = []
	for result: Dictionary in results:
		var actor: String = result.actor
		if actor not in actors:
			actors.append(actor)
	return actors


static func _sums(results: Array[Dictionary], actor: String, keys: Array[String]) -> Array[float]:
	var sums: Array[float] = []
	for key: String in keys:
		sums.append(0.0)
		for result: Dictionary in results:
			if result.actor == actor:
				sums[-1] += result.get(key, 0.0)
	return sums
