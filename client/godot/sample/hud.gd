class_name Hud
extends CanvasLayer
## The text on the screen.

@onready var _status: Label = %Status
@onready var _notice: Label = %Notice
@onready var _help: Label = %Help


func _ready() -> void:
	_help.text = SampleControls.HELP


func show_status(hero: Hero, steps: int) -> void:
	var state := "Sixphase is off: no rate, no planted feet, no steps and no hits"
	if hero.sixphase.active:
		state = "Sixphase is on, and plays the gait at %.2f" % hero.sixphase.get_play_rate()
	_status.text = "%s\nSize %s      Steps %d" % [state, hero.size, steps]


## Stays until the next one.
func show_notice(text: String) -> void:
	_notice.text = text
