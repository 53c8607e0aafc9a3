@tool
extends RefCounted
## Unpacks the meshes of a simulation whose topology changes, in the order of their file.

const SourceFolder := preload("source_folder.gd")

var _files: SourceFolder
var _file: String
var _stream := StreamPeerBuffer.new()


func _init(files: SourceFolder, file: String) -> void:
	_files = files
	_file = file
	_stream.data_array = files.bytes(file)


## The arrays of a surface, with linear colours.
func next_mesh(frame: Dictionary, entry: Dictionary) -> Array:
	var count: int = entry.vertices
	var corners: int = 3 * entry.triangles
	if _stream.get_available_bytes() < count * (8 + 4 * int(entry.colors) + 8 * int(entry.uvs)) + 2 * corners:
		_files.fail(_file, "has too few bytes for its frames")
		return []
	var origin := Vector3(frame.origin[0], frame.origin[1], frame.origin[2])
	var unit: float = frame.unit
	var positions := PackedVector3Array()
	var normals := PackedVector3Array()
	for v in count:
		positions.append(origin + unit * Vector3(_stream.get_u16(), _stream.get_u16(), _stream.get_u16()))
		var point := Vector2(_stream.get_u8(), _stream.get_u8()) / 127.0 - Vector2.ONE
		var z := 1.0 - absf(point.x) - absf(point.y)
		point += minf(z, 0.0) * point.sign()
		normals.append(Vector3(point.x, point.y, z).normalized())
	var colors := PackedColorArray()
	for v in count if entry.colors else 0:
		colors.append(Color.from_rgba8(_stream.get_u8(), _stream.get_u8(), _stream.get_u8(), _stream.get_u8()).srgb_to_linear())
	var uvs := PackedVector2Array()
	for v in count if entry.uvs else 0:
		uvs.append(Vector2(_stream.get_float(), _stream.get_float()))
	var indices := PackedInt32Array()
	for i in corners:
		indices.append(_stream.get_u16())
	# Godot's triangles wind clockwise.
	indices.reverse()
	_stream.seek(mini(_stream.get_position() + 2 * (corners % 2), _stream.get_size()))

	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = positions
	arrays[Mesh.ARRAY_INDEX] = indices
	if not entry.flat:
		arrays[Mesh.ARRAY_NORMAL] = normals
	if colors:
		arrays[Mesh.ARRAY_COLOR] = colors
	if uvs:
		arrays[Mesh.ARRAY_TEX_UV] = uvs
	return arrays
