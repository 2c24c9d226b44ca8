extends ProofPart
## Has each subject swing each of its attacks at each speed, at the engine's frame rate.

const SPEEDS: Array[float] = [0.5, 1.0, 2.0]
## Between fighters, in heights.
const SPACING := 5.0


func measure(subject: ProofSubject, stage: Node3D) -> void:
	for clip: StringName in subject.moves.attacks:
		var found := subject.profile.clips[clip].hits.size()
		if found != subject.strikers(clip).size():
			push_error("%s of the %s was calibrated with %d hits" % [clip, subject.title, found])
			return
	for mixer: ProofActor.Mixer in ProofActor.Mixer.values():
		var bouts: Dictionary[ProofBout, Dictionary] = {}
		for clip: StringName in subject.moves.attacks:
			for speed: float in SPEEDS:
				var fighter := ProofFighter.new(subject, mixer, true, clip)
				fighter.position.x = SPACING * subject.height * stage.get_child_count()
				fighter.rotation.y = stage.get_child_count()
				stage.add_child(fighter)
				var bout := ProofBout.new(fighter, speed)
				bouts[bout] = {"clip": clip, "speed": speed}
				@warning_ignore("missing_await") # They all fight at once.
				bout.fight()
		for bout: ProofBout in bouts:
			while not bout.is_over:
				await process_frame
			report(subject, mixer, bouts[bout].merged(bout.tally))
