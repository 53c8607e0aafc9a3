@tool
extends RefCounted
## Lays the rows of all of a bake's clips end to end, in the textures that pose.gdshaderinc reads.
##
## All are RGBA8, with a float in a texel's four bytes: on many phones Godot would halve the bits of a float texture.

const SourceFolder := preload("source_folder.gd")

const SIDE := 2048
const MOST_LAYERS := 256
const STEPPINGS: Array[String] = ["linear", "hold", "split"]

var _files: SourceFolder
var _manifest: Dictionary
var _bone_count: int
## By the manifest's key for their pictures.
var _pixels: Dictionary[String, PackedByteArray] = {}
var _bone_file := PackedByteArray()
var _bone_bytes_read := 0


func _init(files: SourceFolder, manifest: Dictionary) -> void:
	_files = files
	_manifest = manifest
	# A bake of version 1 may have bones, but no vertex follows them.
	_bone_count = len(manifest.bones) if manifest.has("vertices") else 0


static func to_vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


static func _row_count(steps: int, stepping: String) -> int:
	return (2 if stepping == "split" else 1) * steps + 1


func read() -> Dictionary[StringName, Variant]:
	var uniforms: Dictionary[StringName, Variant] = {
		&"vat_track_counts": Vector2i(_manifest.position_tracks, _manifest.normal_tracks),
		&"vat_bone_count": _bone_count,
	}
	if _bone_count > 0:
		uniforms[&"vat_pivot"] = to_vector(_manifest.pivot)
		_bone_file = _files.bytes(_manifest.bone_rows)
		uniforms[&"vat_bones"] = _to_layers(_bone_file.duplicate())
		uniforms[&"vat_skeleton"] = _to_layers(_skeleton().to_byte_array())

	var table := PackedFloat32Array()
	for clip: Dictionary in _manifest.clips:
		_add_picture(clip, "positions_high", _manifest.position_tracks, clip.steps)
		table.append_array(_add_picture(clip, "positions_low", _manifest.position_tracks, clip.steps))
		table.append_array(_add_picture(clip, "normals", _manifest.normal_tracks, clip.normal_steps))
		table.append_array(_add_bones(clip))
		table.append_array(clip.offset_min + clip.offset_size)
	uniforms[&"vat_clips"] = _to_layers(table.to_byte_array())
	for key in _pixels:
		uniforms["vat_" + key] = _to_layers(_pixels[key])
	return uniforms


## For each bone its origin and its parent, then its turn at rest in its parent's frame.
func _skeleton() -> PackedFloat32Array:
	var turns: Array[Quaternion] = []
	var numbers := PackedFloat32Array()
	for bone: Dictionary in _manifest.bones:
		var origin := to_vector(bone.origin) - to_vector(_manifest.pivot)
		var turn: Array = bone.get("rest_turn", [0, 0, 0, 1])
		turns.append(Quaternion(turn[0], turn[1], turn[2], turn[3]).normalized())
		var local := turns[-1] if bone.parent < 0 else turns[bone.parent].inverse() * turns[-1]
		numbers.append_array([origin.x, origin.y, origin.z, bone.parent, local.x, local.y, local.z, local.w])
	return numbers


## Its steps, with their stepping in the two lowest bits.
static func _timing(steps: int, stepping: String) -> float:
	return 4 * steps + STEPPINGS.find(stepping)


## Returns the clip's first row and its timing.
func _add_picture(clip: Dictionary, key: String, tracks: int, steps: int) -> PackedFloat32Array:
	if tracks == 0:
		return [0, 4]
	var pixels: PackedByteArray = _pixels.get_or_add(key, PackedByteArray())
	var first_row := pixels.size() / (4.0 * tracks)
	var needed := 4 * tracks * _row_count(steps, clip.stepping)
	var own := _files.image(clip[key]).get_data()
	if own.size() < needed:
		_files.fail(clip[key], "has too few pixels for its clip")
	pixels.append_array(own.slice(0, needed))
	return [first_row, _timing(steps, clip.stepping)]


## Returns the clip's first row, its timing, and its units of translation and stretch.
func _add_bones(clip: Dictionary) -> PackedFloat32Array:
	if _bone_count == 0:
		return [0, 4, 0, 0]
	var rows: Dictionary = clip.bones
	var first_row := _bone_bytes_read / (16.0 * _bone_count)
	_bone_bytes_read += _row_count(rows.steps, rows.stepping) * _bone_count * (32 if rows.stretch_unit > 0.0 else 16)
	if _bone_bytes_read > _bone_file.size():
		_files.fail(_manifest.bone_rows, 'ends within the clip "%s"' % clip.name)
	return [first_row, _timing(rows.steps, rows.stepping), rows.translation_unit, rows.stretch_unit]


func _to_layers(data: PackedByteArray) -> Array[Image]:
	var lines := maxi(ceili(data.size() / (4.0 * SIDE)), 1)
	var height := mini(lines, SIDE)
	var layers: Array[Image] = []
	if lines > SIDE * MOST_LAYERS:
		_files.fail("bake.json", "needs a texture of over %d layers; bake it with --storage bones" % MOST_LAYERS)
		return layers
	var layer_bytes := 4 * SIDE * height
	data.resize(ceili(lines / float(height)) * layer_bytes)
	for start in range(0, data.size(), layer_bytes):
		layers.append(Image.create_from_data(SIDE, height, false, Image.FORMAT_RGBA8, data.slice(start, start + layer_bytes)))
	return layers
