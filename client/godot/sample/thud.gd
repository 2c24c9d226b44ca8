class_name Thud
extends AudioStreamPlayer
## A short, dull sound, made of a falling tone and a burst of noise.

const _SAMPLE_RATE := 22050

@export_custom(PROPERTY_HINT_NONE, "suffix:Hz") var frequency := 110.0
@export_custom(PROPERTY_HINT_NONE, "suffix:s") var seconds := 0.12
@export_range(0.0, 1.0) var noisiness := 0.5


func _ready() -> void:
	var count := roundi(seconds * _SAMPLE_RATE)
	var samples := PackedByteArray()
	samples.resize(2 * count)
	var noise := 0.0
	for index: int in count:
		var age := float(index) / count
		var tone := sin(TAU * frequency * seconds * age * (1.0 - 0.3 * age))
		noise = lerpf(noise, randf_range(-1.0, 1.0), 0.3)
		var level := lerpf(tone, noise, noisiness) * pow(1.0 - age, 3.0)
		samples.encode_s16(2 * index, roundi(level * 30000.0))
	var wave := AudioStreamWAV.new()
	wave.format = AudioStreamWAV.FORMAT_16_BITS
	wave.mix_rate = _SAMPLE_RATE
	wave.data = samples
	stream = wave


## Plays it at a [param loudness] of up to 1, and deeper for a larger [param size].
func sound(loudness: float, size: float) -> void:
	volume_linear = clampf(loudness, 0.2, 1.0)
	pitch_scale = randf_range(0.92, 1.08) / sqrt(size)
	play()
