@tool
extends RefCounted
## One character of a ZoetropeCrowd. Its clips are functions of the crowd's clock, so playing them costs the CPU nothing.


class Playback:
	var clip := 0
	## The phase runs from 0 to 1 through the clip.
	var phase_at_zero := 0.0
	var phase_rate := 0.0
	var once := false

	func phase(clock: float) -> float:
		var unbounded := phase_at_zero + phase_rate * clock
		return clampf(unbounded, 0.0, 1.0) if once else fposmod(unbounded, 1.0)

	func is_over(clock: float) -> bool:
		return once and phase(clock) == (0.0 if phase_rate < 0.0 else 1.0)

	## See vat_moment in pose.gdshaderinc.
	func write_to(states: PackedFloat32Array, at: int) -> void:
		states[at] = 2 * clip + int(once)
		states[at + 1] = phase_at_zero
		states[at + 2] = phase_rate


const SLOTS_IN_LINE := 256
const FLOATS_IN_SLOT := 8

var transform := Transform3D.IDENTITY
var color := Color.WHITE
var playing := Playback.new()
var previous := playing
var fade_end := 0.0
var fade_rate := 0.0
## Its place in the crowd's texture of characters.
var slot := Vector2i.ZERO
## Its batch, and its instance there.
var lod := 0
var instance := 0


func change_to(next: Playback, fade_time: float, clock: float) -> void:
	if (fade_end - clock) * fade_rate <= 0.5:
		previous = playing
	playing = next
	fade_end = clock + fade_time
	fade_rate = 1.0 / fade_time if fade_time > 0.0 else 0.0


## Makes it go on unchanged when the clock is set from [param clock] back to 0.
func rewind(clock: float) -> void:
	var phases := PackedFloat64Array([playing.phase(clock), previous.phase(clock)])
	playing.phase_at_zero = phases[0]
	previous.phase_at_zero = phases[1]
	fade_end -= clock


func write_to(states: PackedFloat32Array) -> void:
	var at := FLOATS_IN_SLOT * (slot.y * SLOTS_IN_LINE + slot.x)
	playing.write_to(states, at)
	previous.write_to(states, at + 3)
	states[at + 6] = fade_end
	states[at + 7] = fade_rate
