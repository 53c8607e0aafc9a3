@tool
class_name ZoetropeSprite
extends Node2D
## Plays a [ZoetropePack], much as [AnimatedSprite2D] plays its frames. It draws with a material of its own.

## The last frame has ended, and [member loop] is off or the tag has a count of repeats.
signal finished
signal looped
signal frame_changed

const Pack := preload("pack.gd")

## A frame of up to this size counts as pixel art.
const PIXEL_ART_SIDE := 48

@export var pack: Pack:
	set(value):
		pack = value
		_select_frames()
		notify_property_list_changed()
## The run of frames that plays; empty for all. Setting it goes to its first frame.
@export var tag := "":
	set(value):
		tag = value
		_select_frames()
## Counted within the tag.
@export var frame := 0:
	set(value):
		var before := frame
		frame = clampi(value, 0, maxi(_frames.size() - 1, 0))
		_shown_time = 0.0
		queue_redraw()
		if frame != before:
			frame_changed.emit()
@export var autoplay := false
@export var loop := true
@export_range(0.0, 4.0, 0.01, "or_greater") var speed_scale := 1.0
## Stand on the frame's pivot, where it has one, whatever [member centered] says.
@export var use_pivot := true:
	set(value):
		use_pivot = value
		queue_redraw()
@export var centered := true:
	set(value):
		centered = value
		queue_redraw()
@export var flip_h := false:
	set(value):
		flip_h = value
		queue_redraw()
## Show pixels as squares instead of filtering them. They are also shown so where [member CanvasItem.texture_filter] is,
## or inherits, a nearest filter; and for frames of up to 48 pixels, unless a node sets a linear one.
@export var pixelated := false:
	set(value):
		pixelated = value
		queue_redraw()

var _frames := PackedInt32Array()
var _shown_time := 0.0
var _playing := false
var _over := false
var _level := 0


func _ready() -> void:
	if autoplay and not Engine.is_editor_hint():
		play()


func _process(delta: float) -> void:
	advance(delta * speed_scale)
	if pack != null and _level != _wanted_level():
		queue_redraw()


func _draw() -> void:
	if _frames.is_empty():
		return
	_level = _wanted_level()
	var own := pack.get_material(_frames[frame], _level == 0 and _shows_pixels(), _level)
	RenderingServer.canvas_item_set_material(get_canvas_item(), own.get_rid())
	var rect := get_rect()
	draw_set_transform(Vector2(2.0 * rect.get_center().x if flip_h else 0.0, 0.0), 0.0, Vector2(-1 if flip_h else 1, 1))
	draw_rect(rect, Color.WHITE)


func _validate_property(property: Dictionary) -> void:
	if property.name == "tag" and pack != null:
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(pack.tags.keys())


func get_rect() -> Rect2:
	var size := Vector2(pack.size) if pack != null else Vector2.ZERO
	var pivot := pack.get_pivot(_frames[frame]) if use_pivot and _frames else Vector2.INF
	if pivot != Vector2.INF:
		return Rect2(Vector2(pivot.x - size.x if flip_h else -pivot.x, -pivot.y), size)
	return Rect2(-size / 2.0 if centered else Vector2.ZERO, size)


## A slice of the frame on show, in the node's own space and flipped with it. It has no area where the frame lacks it.
func get_slice(slice_name: String) -> Rect2:
	var slice := pack.get_slice(slice_name, _frames[frame]) if _frames else {}
	if slice.is_empty():
		return Rect2()
	var rect: Rect2 = slice.rect
	if flip_h:
		rect.position.x = pack.size.x - rect.end.x
	return Rect2(get_rect().position + rect.position, rect.size)


func get_frame_count() -> int:
	return _frames.size()


## Goes on with the present tag, or starts another. One that has finished starts again.
func play(next_tag := "") -> void:
	if (next_tag and next_tag != tag) or _over:
		tag = next_tag if next_tag else tag
	_playing = true


func pause() -> void:
	_playing = false


func stop() -> void:
	pause()
	frame = 0


func is_playing() -> bool:
	return _playing


func advance(seconds: float) -> void:
	_shown_time += seconds if _playing else 0.0
	while _playing and not _frames.is_empty() and _shown_time >= pack.durations[_frames[frame]]:
		var left_over := _shown_time - pack.durations[_frames[frame]]
		var wraps := frame == _frames.size() - 1
		if wraps and (not loop or tag in pack.counted_tags):
			_playing = false
			_over = true
			finished.emit()
			return
		frame = 0 if wraps else frame + 1
		_shown_time = left_over
		if wraps:
			looped.emit()


func _wanted_level() -> int:
	var on_screen := (get_viewport_transform() * get_global_transform()).get_scale().abs()
	return pack.get_level(minf(on_screen.x, on_screen.y))


func _shows_pixels() -> bool:
	var item: CanvasItem = self
	while item.texture_filter == TEXTURE_FILTER_PARENT_NODE and item.get_parent() is CanvasItem:
		item = item.get_parent()
	if item.texture_filter != TEXTURE_FILTER_PARENT_NODE:
		# The nearest filters have the odd numbers.
		return pixelated or item.texture_filter % 2 == 1
	return pixelated or maxi(pack.size.x, pack.size.y) <= PIXEL_ART_SIDE or get_viewport().canvas_item_default_texture_filter in [
		Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST, Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST_WITH_MIPMAPS
	]


func _select_frames() -> void:
	_frames = PackedInt32Array() if pack == null else pack.tags.get(tag, PackedInt32Array(range(pack.durations.size())))
	if pack != null and tag and not pack.tags.has(tag):
		push_error('The pack has no tag "%s"; it has %s' % [tag, ", ".join(pack.tags.keys()) if pack.tags else "none"])
	_over = false
	frame = 0
