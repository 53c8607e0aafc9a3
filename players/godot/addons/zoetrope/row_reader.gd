@tool
extends RefCounted
## Lays the rows of all of a bake's clips end to end, in the textures that pose.gdshaderinc reads.

const SourceFolder := preload("source_folder.gd")

const WIDTH := 4096
const MOST_LINES := 16384
const STEPPINGS: Array[String] = ["linear", "hold", "split"]

var _files: SourceFolder
var _manifest: Dictionary
var _bone_count: int
## By the manifest's key for their pictures.
var _pixels: Dictionary[String, PackedByteArray] = {}
var _bones := PackedFloat32Array()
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
		_add_skeleton()

	var table := PackedFloat32Array()
	for clip: Dictionary in _manifest.clips:
		_add_picture(clip, "positions_high", _manifest.position_tracks, clip.steps)
		table.append_array(_add_picture(clip, "positions_low", _manifest.position_tracks, clip.steps))
		table.append_array(_add_picture(clip, "normals", _manifest.normal_tracks, clip.normal_steps))
		table.append_array(_add_bones(clip))
		table.append_array(clip.offset_min + [0.0] + clip.offset_size + [0.0])
	uniforms[&"vat_clips"] = _to_image(table.to_byte_array(), Image.FORMAT_RGBAF)
	uniforms[&"vat_bones"] = _to_image(_bones.to_byte_array(), Image.FORMAT_RGBAF)
	for key in _pixels:
		uniforms["vat_" + key] = _to_image(_pixels[key], Image.FORMAT_RGBA8)
	return uniforms


## Two rows: each bone's origin and parent, then its turn at rest in its parent's frame.
func _add_skeleton() -> void:
	var turns: Array[Quaternion] = []
	var local_turns := PackedFloat32Array()
	for bone: Dictionary in _manifest.bones:
		var origin := to_vector(bone.origin) - to_vector(_manifest.pivot)
		_bones.append_array([origin.x, origin.y, origin.z, bone.parent])
		var turn: Array = bone.get("rest_turn", [0, 0, 0, 1])
		turns.append(Quaternion(turn[0], turn[1], turn[2], turn[3]).normalized())
		var local := turns[-1] if bone.parent < 0 else turns[bone.parent].inverse() * turns[-1]
		local_turns.append_array([local.x, local.y, local.z, local.w])
	_bones.append_array(local_turns)


## Returns the clip's texel of the table: its first row, its steps and its stepping.
func _add_picture(clip: Dictionary, key: String, tracks: int, steps: int) -> PackedFloat32Array:
	if tracks == 0:
		return [0, 1, 0, 0]
	var pixels: PackedByteArray = _pixels.get_or_add(key, PackedByteArray())
	var first_row := pixels.size() / (4.0 * tracks)
	var needed := 4 * tracks * _row_count(steps, clip.stepping)
	var own := _files.image(clip[key]).get_data()
	if own.size() < needed:
		_files.fail(clip[key], "has too few pixels for its clip")
	pixels.append_array(own.slice(0, needed))
	return [first_row, steps, STEPPINGS.find(clip.stepping), 0]


## Each half of a stored texel becomes a texel of floats. Returns the clip's texel of the table, which also has the
## number of texels for each bone.
func _add_bones(clip: Dictionary) -> PackedFloat32Array:
	if _bone_count == 0:
		return [0, 1, 0, 0]
	var rows: Dictionary = clip.bones
	var units := PackedFloat64Array([1.0 / 32767.0, rows.translation_unit])
	if rows.stretch_unit > 0.0:
		units.append_array([rows.stretch_unit, rows.stretch_unit])
	var first_row := _bones.size() / (4.0 * _bone_count)
	var texels := _row_count(rows.steps, rows.stepping) * _bone_count * units.size()
	if _bone_bytes_read + 8 * texels > _bone_file.size():
		_files.fail(_manifest.bone_rows, 'ends within the clip "%s"' % clip.name)
		return [0, 1, 0, 0]
	for texel in texels:
		var unit := units[texel % units.size()]
		# Even texels take the high halves of a stored texel's words, and odd texels the low halves.
		var at := _bone_bytes_read + 8 * texel + (2 if texel % 2 == 0 else -8)
		for word in 4:
			_bones.append(_bone_file.decode_s16(at + 4 * word) * unit)
	_bone_bytes_read += 8 * texels
	return [first_row, rows.steps, STEPPINGS.find(rows.stepping), units.size()]


func _to_image(data: PackedByteArray, format: Image.Format) -> Image:
	var line_bytes := WIDTH * (16 if format == Image.FORMAT_RGBAF else 4)
	var lines := maxi(ceili(data.size() / float(line_bytes)), 1)
	if lines > MOST_LINES:
		_files.fail("bake.json", "needs a texture of over %d lines; bake it with --storage bones" % MOST_LINES)
		return null
	data.resize(lines * line_bytes)
	return Image.create_from_data(WIDTH, lines, false, format, data)
