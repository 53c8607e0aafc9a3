extends Node2D
## One sprite that fills the window. A click plays its next tag.

const Pack := preload("res://addons/zoetrope/pack.gd")
const PackedSprite := preload("res://addons/zoetrope/sprite.gd")

@onready var _sprite: PackedSprite = $Sprite
@onready var _caption: Label = $Caption


func _ready() -> void:
	_sprite.pack = Pack.open("res://pack")
	_sprite.pixelated = maxi(_sprite.pack.size.x, _sprite.pack.size.y) <= 48
	_sprite.use_pivot = false
	_sprite.play()
	_caption.text = "Click for the next tag." if _sprite.pack.tags else ""
	get_viewport().size_changed.connect(_fit)
	_fit()


func _unhandled_input(event: InputEvent) -> void:
	var tags := _sprite.pack.tags.keys()
	if event is InputEventMouseButton and event.is_pressed() and tags:
		_sprite.play(tags[(tags.find(_sprite.tag) + 1) % tags.size()])
		_caption.text = _sprite.tag


func _fit() -> void:
	var room := get_viewport_rect().size / Vector2(_sprite.pack.size)
	_sprite.position = get_viewport_rect().get_center()
	_sprite.scale = Vector2.ONE * 0.9 * minf(room.x, room.y)
