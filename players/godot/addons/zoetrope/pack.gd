@tool
class_name ZoetropePack
extends "imported.gd"
## A frame animation, as [code]zoetrope-patch --pack[/code] wrote it. A [ZoetropeSprite] plays it.

const Pack := preload("pack.gd")
const SourceFolder := preload("source_folder.gd")
const SHADER := preload("sprite.gdshader")

const MANIFEST := "pack.json"
const PRODUCT := "pack.res"
## In the order of their numbers in the shader.
const LAYOUTS: Array[String] = ["whole", "rectangles", "cells"]

## Of a frame, in pixels.
@export var size := Vector2i.ZERO
## Of each frame, in seconds.
@export var durations := PackedFloat64Array()
## For each tag, its frames in the order in which they show. A ping-pong shows its ends once.
@export var tags: Dictionary[String, PackedInt32Array] = {}
## Those that have a count of repeats, which their frames include. They never loop.
@export var counted_tags := PackedStringArray()
@export_storage var manifest := {}
## The pages of all mip levels, by their files' names.
@export_storage var images: Dictionary[String, Image] = {}

var _textures: Dictionary[String, Texture2D] = {}
var _cell_pages: Dictionary[int, Texture2DArray] = {}
var _materials: Dictionary[Vector3i, ShaderMaterial] = {}


## What the editor imported from [param folder]; or, for a folder that it never saw, the files themselves.
static func open(folder: String) -> Pack:
	var product := folder.path_join(PRODUCT)
	return load(product) if ResourceLoader.exists(product) else read(folder)


## Reads a pack's files. Reports a fault and returns [code]null[/code] if they cannot be read.
static func read(folder: String) -> Pack:
	var files := SourceFolder.new(folder)
	var pack := Pack.new()
	pack.manifest = files.manifest(MANIFEST, "zoetrope-patch", 1)
	if pack.manifest.get("layout") not in LAYOUTS:
		files.fail(MANIFEST, "has no layout that is known")
		return null
	var levels: Array = pack.manifest.levels
	pack.size = Vector2i(levels[0].width, levels[0].height)
	for milliseconds: float in pack.manifest.durations_ms:
		pack.durations.append(milliseconds / 1000.0)
	for tag: Dictionary in pack.manifest.get("tags", []):
		pack.tags.get_or_add(tag.name, _frames_of(tag.from, tag.to, tag.direction, tag.get("repeat", 0)))
		if tag.has("repeat"):
			pack.counted_tags.append(tag.name)
	for level: Dictionary in levels:
		for file: String in level.pages + level.get("index_pages", []):
			pack.images[file] = files.image(file)
	pack.layout = LAYOUT
	pack.source_hashes = files.hashes
	return null if files.failed else pack


static func _frames_of(from: int, to: int, direction: String, repeat: int) -> PackedInt32Array:
	var frames := PackedInt32Array(range(from, to + 1))
	if direction.ends_with("reverse"):
		frames.reverse()
	var count := repeat * frames.size()
	if direction.begins_with("pingpong") and to > from:
		count = repeat * (to - from) + 1
		for i in range(frames.size() - 2, 0, -1):
			frames.append(frames[i])
	if repeat == 0:
		return frames
	while frames.size() < count:
		frames += frames
	return frames.slice(0, count)


## The slices that [param frame] of the whole pack has. Each has a [code]name[/code] and a [code]rect[/code] in the
## frame's pixels, and may have a nine-slice [code]center[/code] and a [code]pivot[/code], from that rectangle's corner.
func get_slices(frame: int) -> Array[Dictionary]:
	var found: Array[Dictionary] = []
	for source: Dictionary in manifest.get("slices", []):
		var key := {}
		for next: Dictionary in source["keys"]:
			key = next if next.frame <= frame else key
		if key.is_empty() or key.bounds.w <= 0 or key.bounds.h <= 0:
			continue
		var slice := {"name": source.name, "rect": _rect_of(key.bounds)}
		if key.has("center"):
			slice["center"] = _rect_of(key.center)
		if key.has("pivot"):
			slice["pivot"] = Vector2(key.pivot.x, key.pivot.y)
		found.append(slice)
	return found


## One of [method get_slices], or an empty dictionary where the frame lacks it.
func get_slice(slice_name: String, frame: int) -> Dictionary:
	for slice in get_slices(frame):
		if slice.name == slice_name:
			return slice
	var names: Array = manifest.get("slices", []).map(func(slice: Dictionary) -> String: return slice.name)
	if slice_name not in names:
		push_error('The pack has no slice "%s"; it has %s' % [slice_name, ", ".join(names) if names else "none"])
	return {}


## The pixel that [param frame] stands on: the pivot of the slice named "pivot", or else of the first that has one.
## [constant Vector2.INF] if there is none.
func get_pivot(frame: int) -> Vector2:
	var pivot := Vector2.INF
	for slice in get_slices(frame):
		if slice.has("pivot") and (pivot == Vector2.INF or slice.name == "pivot"):
			pivot = slice.rect.position + slice.pivot
	return pivot


static func _rect_of(box: Dictionary) -> Rect2:
	return Rect2(box.x, box.y, box.w, box.h)


## The mip level for a sprite of which a pixel covers [param scale] pixels of the screen.
func get_level(scale: float) -> int:
	return clampi(floori(0.35 - log(maxf(scale, 1e-6)) / log(2.0)), 0, len(manifest.levels) - 1)


## What draws [param frame] on a quad. Its sprites share it.
func get_material(frame: int, pixelated: bool, level := 0) -> ShaderMaterial:
	var key := Vector3i(frame, pixelated, level)
	if not _materials.has(key):
		_materials[key] = _create_material(frame, pixelated, level)
	return _materials[key]


func _texture_of(file: String) -> Texture2D:
	if not _textures.has(file):
		_textures[file] = ImageTexture.create_from_image(images[file])
	return _textures[file]


func _create_material(frame: int, pixelated: bool, number: int) -> ShaderMaterial:
	var level: Dictionary = manifest.levels[number]
	var files: Array = level.get("index_pages", level.pages)
	if manifest.layout == "cells" and not _cell_pages.has(number):
		var layers: Array[Image] = []
		for file: String in level.pages:
			layers.append(images[file])
		_cell_pages[number] = Texture2DArray.new()
		_cell_pages[number].create_from_images(layers)
	var place: Dictionary = level.frames[frame]
	var base: Dictionary = level.get("base", place)
	var overlay: Array = place.get("overlay", [0, 0, 0, 0])
	var uniforms: Dictionary[StringName, Variant] = {
		&"layout_number": LAYOUTS.find(manifest.layout),
		&"size": Vector2(level.width, level.height),
		&"extent": Vector2(size) / (1 << number),
		&"pixelated": pixelated,
		&"page": _texture_of(files[place.page]),
		&"place": Vector2(place.x, place.y),
		&"base_page": _texture_of(files[base.page]),
		&"base": Vector2(base.x, base.y),
		&"overlay": Vector4(overlay[0], overlay[1], overlay[2], overlay[3]),
		&"cell_pages": _cell_pages.get(number),
		&"cell_size": level.get("cell_size", 0),
		&"cell_border": manifest.get("cell_border", 0),
	}
	var material := ShaderMaterial.new()
	material.shader = SHADER
	for uniform in uniforms:
		material.set_shader_parameter(uniform, uniforms[uniform])
	return material
