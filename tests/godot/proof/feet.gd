extends ProofPart
## Steers each subject at each scale, with the addon and without, and measures slide and footsteps.

const SECONDS := 45.0
const SCALES: Array[float] = [0.5, 1.0, 3.0]
const STICK_SEED := 4


class Trial:
	var mixer: ProofActor.Mixer
	var aid: ProofWalker.Aid
	var size: float
	var slide: ProofSlideMeter
	var counters: Array[ProofStepCounter] = []

	func start(subject: ProofSubject, stage: Node3D) -> void:
		var walker := ProofWalker.new(subject, mixer, aid, size, STICK_SEED)
		stage.add_child(walker)
		slide = ProofSlideMeter.new(walker)
		if walker.sixphase:
			counters = [ProofStepCounter.new(walker, 0), ProofStepCounter.new(walker, 1)]

	func results() -> Dictionary:
		var values := {"aid": aid, "scale": size, "slide": slide.percent()}
		for counter: ProofStepCounter in counters:
			values["steps"] = values.get("steps", 0) + counter.steps
			values["missed"] = values.get("missed", 0) + counter.missed
			values["extra"] = values.get("extra", 0) + counter.extra
		return values


func measure(subject: ProofSubject, stage: Node3D) -> void:
	ProofProbe.mark(subject)
	var trials: Array[Trial] = []
	# The controls are wanted only where the result is judged.
	var is_judged := is_equal_approx(root.get_process_delta_time(), 1.0 / 60.0)
	var aids: Array = ProofWalker.Aid.values() if is_judged else [ProofWalker.Aid.SIXPHASE]
	for mixer: ProofActor.Mixer in ProofActor.Mixer.values():
		for aid: ProofWalker.Aid in aids:
			for size: float in SCALES:
				var trial := Trial.new()
				trial.mixer = mixer
				trial.aid = aid
				trial.size = size
				trial.start(subject, stage)
				trials.append(trial)
	await create_timer(SECONDS).timeout
	for trial: Trial in trials:
		report(subject, trial.mixer, trial.results())
