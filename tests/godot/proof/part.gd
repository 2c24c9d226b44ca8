@abstract
class_name ProofPart
extends SceneTree
## A part of the proof, which [code]run.gd[/code] runs in an engine of its own.
##
## It prints each result as a line of JSON. Names of characters after [code]--[/code] choose some.

const RESULT := "RESULT "
const DONE := "DONE"


func _initialize() -> void:
	await process_frame
	var chosen := OS.get_cmdline_user_args()
	for subject: ProofSubject in ProofSubject.all(root):
		if chosen.is_empty() or subject.title in chosen:
			var stage := Node3D.new()
			root.add_child(stage)
			@warning_ignore("redundant_await")
			await measure(subject, stage)
			stage.queue_free()
			await process_frame
	print(DONE)
	quit()


## Measures one subject below [param stage], which is freed afterwards. It may await.
@abstract func measure(subject: ProofSubject, stage: Node3D) -> void


func report(subject: ProofSubject, mixer: ProofActor.Mixer, values: Dictionary) -> void:
	values["actor"] = "%s, %s" % [subject.title, ProofActor.MIXER_NAMES[mixer]]
	print(RESULT, JSON.stringify(values))
