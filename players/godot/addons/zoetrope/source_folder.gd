@tool
extends RefCounted
## Reads the files of a bake or a pack as they are, past Godot's importers. The first fault is reported.

var failed := false
var hashes: Dictionary[String, String] = {}

var _path: String


func _init(path: String) -> void:
	_path = path


func fail(file: String, cause: String) -> void:
	if not failed:
		push_error("%s: %s" % [_path.path_join(file), cause])
	failed = true


func bytes(file: String) -> PackedByteArray:
	var path := _path.path_join(file)
	if not FileAccess.file_exists(path):
		fail(file, "is missing")
		return PackedByteArray()
	hashes[file] = FileAccess.get_md5(path)
	return FileAccess.get_file_as_bytes(path)


func manifest(file: String, format: String, newest_version: int) -> Dictionary:
	var json := JSON.new()
	if json.parse(bytes(file).get_string_from_utf8()) != OK:
		fail(file, "is not JSON: %s" % json.get_error_message())
		return {}
	var entries: Dictionary = json.data if json.data is Dictionary else {}
	if entries.get("format") != format:
		fail(file, "is not of the format %s" % format)
	elif entries.version > newest_version:
		fail(file, "is version %d, and this add-on reads up to %d" % [entries.version, newest_version])
	return entries


## As RGBA8.
func image(file: String) -> Image:
	var png := bytes(file)
	var result := Image.new()
	if failed or result.load_png_from_buffer(png) != OK:
		fail(file, "is not a PNG picture")
		return Image.create_empty(1, 1, false, Image.FORMAT_RGBA8)
	result.convert(Image.FORMAT_RGBA8)
	return result
