extends Node3D
## A square of characters. A click crossfades them to the next clip.

const Bake := preload("res://addons/zoetrope/bake.gd")
const Crowd := preload("res://addons/zoetrope/crowd.gd")

const SIDE := 10
const SPACING := 1.4

var _ids: Array[int] = []
var _clip := 0

@onready var _crowd: Crowd = $Crowd
@onready var _caption: Label = $Caption


func _ready() -> void:
	var bake := Bake.open("res://bake")
	_crowd.bake = bake
	var moving := RegEx.create_from_string("(?i)walk|run|fly")
	_clip = maxi(Array(bake.clip_names).find_custom(func(clip: String) -> bool: return moving.search(clip) != null), 0)
	# Whatever its units, the model is scaled to two metres across and stood on the ground.
	var box := bake.clip_bounds[_clip]
	var size := 2.0 / box.size.length()
	for row in SIDE:
		for column in SIDE:
			var place := Vector3(column - (SIDE - 1) / 2.0, 0.0, row - (SIDE - 1) / 2.0) * SPACING
			place.y = -minf(box.position.y, 0.0) * size
			var placement := Transform3D(Basis.from_scale(Vector3.ONE * size), place)
			_ids.append(_crowd.spawn(placement, bake.clip_names[_clip], 0.37 * _ids.size()))


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.is_pressed():
		_clip = (_clip + 1) % _crowd.bake.clip_names.size()
		_caption.text = _crowd.bake.clip_names[_clip]
		for id in _ids:
			_crowd.play(id, _caption.text, 0.3, 1.0, 0.0)
