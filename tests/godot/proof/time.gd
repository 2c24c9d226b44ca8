extends ProofPart
## Times whole frames of a crowd with the addon, of its twin without, and of that twin with no
## animation. The three take turns in short blocks, and the quickest block of each counts, as the
## one that the machine's other work has disturbed least.

const ROUNDS := 9
const WARM_UP_FRAMES := 8
const TIMED_FRAMES := 20


func measure(subject: ProofSubject, stage: Node3D) -> void:
	for mixer: ProofActor.Mixer in ProofActor.Mixer.values():
		var aided := ProofCrowd.new(subject, mixer, true)
		var plain := ProofCrowd.new(subject, mixer, false)
		plain.position.z = 100.0 * subject.height
		stage.add_child(aided)
		stage.add_child(plain)
		var with_addon := INF
		var without := INF
		var empty := INF
		for turn: int in ROUNDS:
			with_addon = minf(with_addon, await _time(aided, plain, true))
			without = minf(without, await _time(plain, aided, true))
			empty = minf(empty, await _time(plain, aided, false))
		report(subject, mixer, {"addon": with_addon - without, "animation": without - empty})
		aided.queue_free()
		plain.queue_free()


# The mean milliseconds of a frame.
func _time(timed: ProofCrowd, resting: ProofCrowd, is_animated: bool) -> float:
	resting.switch(false, false)
	timed.switch(true, is_animated)
	for frame: int in WARM_UP_FRAMES:
		await process_frame
	var start := Time.get_ticks_usec()
	for frame: int in TIMED_FRAMES:
		await process_frame
	return (Time.get_ticks_usec() - start) / 1000.0 / TIMED_FRAMES
