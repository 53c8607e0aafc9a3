@tool
extends RefCounted
## Makes a bake's mesh and its LODs, with the attributes and materials that pose.gdshaderinc needs.

const FrameReader := preload("frame_reader.gd")
const SourceFolder := preload("source_folder.gd")
const SURFACE_INCLUDE := preload("surface.gdshaderinc")

## An entry of vertices.bin is two tracks and eight influences. UV2 is a vertex's entry, as a column and a line.
const ENTRY_BYTES := 40
const ENTRIES_IN_LINE := 2048
const CUSTOM_SHIFTS: Array[int] = [
	Mesh.ARRAY_FORMAT_CUSTOM0_SHIFT,
	Mesh.ARRAY_FORMAT_CUSTOM1_SHIFT,
	Mesh.ARRAY_FORMAT_CUSTOM2_SHIFT,
	Mesh.ARRAY_FORMAT_CUSTOM3_SHIFT,
]
## What surface.gdshaderinc takes from a BaseMaterial3D, under the same names.
const MATERIAL_PROPERTIES: Array[StringName] = [
	&"albedo_color", &"albedo_texture", &"alpha_scissor_threshold", &"metallic", &"roughness", &"roughness_texture",
	&"normal_texture", &"normal_scale", &"ao_texture", &"emission", &"emission_texture", &"emission_energy_multiplier",
]

var _files: SourceFolder
var _manifest: Dictionary
var _entries := PackedByteArray()
var _mipmapped: Dictionary[Texture2D, Texture2D] = {}
var _materials: Dictionary[Array, ShaderMaterial] = {}
var _shaders: Dictionary[String, Shader] = {}


func _init(files: SourceFolder, manifest: Dictionary) -> void:
	_files = files
	_manifest = manifest


func read() -> Array[ArrayMesh]:
	if _manifest.has("vertices"):
		_entries = _files.bytes(_manifest.vertices)
	var full := _parse(_manifest.mesh)
	if _manifest.has("frames"):
		return _read_frames(full.get_materials())
	var meshes: Array[ArrayMesh] = [ArrayMesh.new()]
	for part in full.get_meshes():
		for surface in part.mesh.get_surface_count():
			_add_surface(meshes[0], part.mesh.get_surface_arrays(surface), part.mesh.get_surface_material(surface))
	if not _manifest.has("lod_mesh"):
		return meshes

	for lod in _parse(_manifest.lod_mesh).get_meshes():
		var materials: Array = _manifest.lods[meshes.size() - 1].materials
		meshes.append(ArrayMesh.new())
		for surface in lod.mesh.get_surface_count():
			var material := lod.mesh.get_surface_material(surface)
			if materials[surface] != null and not _files.failed:
				material = full.get_materials()[materials[surface]]
			_add_surface(meshes[-1], lod.mesh.get_surface_arrays(surface), material)
	return meshes


func _read_frames(materials: Array[Material]) -> Array[ArrayMesh]:
	var reader := FrameReader.new(_files, _manifest.frame_meshes)
	var meshes: Array[ArrayMesh] = []
	for frame: Dictionary in _manifest.frames:
		meshes.append(ArrayMesh.new())
		for entry: Dictionary in frame.meshes:
			var arrays := reader.next_mesh(frame, entry)
			if not _files.failed:
				_add_surface(meshes[-1], arrays, materials[entry.material])
	return meshes


func _parse(file: String) -> GLTFState:
	var state := GLTFState.new()
	state.set_handle_binary_image(GLTFState.HANDLE_BINARY_EMBED_AS_UNCOMPRESSED)
	var bytes := _files.bytes(file)
	if _files.failed or GLTFDocument.new().append_from_buffer(bytes, "", state) != OK:
		_files.fail(file, "is not a binary glTF file")
		return GLTFState.new()
	return state


func _add_surface(mesh: ArrayMesh, arrays: Array, source: BaseMaterial3D) -> void:
	if mesh.get_surface_count() == RenderingServer.MAX_MESH_SURFACES:
		_files.fail(_manifest.mesh, "has more parts than the %d of a Godot mesh" % mesh.get_surface_count())
	if _files.failed:
		return
	arrays[Mesh.ARRAY_TANGENT] = null
	if arrays[Mesh.ARRAY_COLOR] != null:
		# Godot keeps eight bits of each, which is too few for dark linear colours.
		var colors: PackedColorArray = arrays[Mesh.ARRAY_COLOR]
		for v in colors.size():
			colors[v] = colors[v].linear_to_srgb()
	var flags := 0 if _entries.is_empty() else _add_influences(arrays)
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], {}, flags)
	var look := [source, arrays[Mesh.ARRAY_NORMAL] == null]
	if not _materials.has(look):
		_materials[look] = _to_material(look[0], look[1])
	mesh.surface_set_material(mesh.get_surface_count() - 1, _materials[look])


## Puts the tracks in UV2, and pairs of a bone and its weight in CUSTOM0 to CUSTOM3. Returns the format's flags.
func _add_influences(arrays: Array) -> int:
	var tracks: PackedVector2Array = arrays[Mesh.ARRAY_TEX_UV2]
	var customs: Array[PackedFloat32Array] = [[], [], [], []]
	for v in tracks.size():
		var at := ENTRY_BYTES * (roundi(tracks[v].x) + ENTRIES_IN_LINE * roundi(tracks[v].y))
		if at + ENTRY_BYTES > _entries.size():
			_files.fail(_manifest.vertices, "has too few entries for the mesh")
			return 0
		tracks[v] = Vector2(_entries.decode_s32(at), _entries.decode_s32(at + 4))
		for number in 16:
			customs[number >> 2].append(_entries.decode_u16(at + 8 + 2 * number))
	var flags := 0
	for i in 4:
		arrays[Mesh.ARRAY_CUSTOM0 + i] = customs[i]
		flags |= Mesh.ARRAY_CUSTOM_RGBA_FLOAT << CUSTOM_SHIFTS[i]
	return flags


func _to_material(source: BaseMaterial3D, flat: bool) -> ShaderMaterial:
	var features: Dictionary[String, bool] = {
		"VAT_TRACKS": _manifest.position_tracks + _manifest.normal_tracks > 0,
		"VAT_BONES": not _entries.is_empty(),
		"FLAT": flat,
		"DOUBLE_SIDED": source.cull_mode == BaseMaterial3D.CULL_DISABLED,
		"UNLIT": source.shading_mode == BaseMaterial3D.SHADING_MODE_UNSHADED,
		"CUT_OUT": source.transparency == BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR,
		"BLENDS": source.transparency in [BaseMaterial3D.TRANSPARENCY_ALPHA, BaseMaterial3D.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS],
		"PIXELATED": source.texture_filter % 2 == BaseMaterial3D.TEXTURE_FILTER_NEAREST,
		"CLAMPED": not source.texture_repeat,
		"HAS_NORMAL_MAP": source.normal_enabled,
		"HAS_EMISSION": source.emission_enabled,
	}
	var code := "shader_type spatial;\n"
	for feature in features:
		code += "#define %s\n" % feature if features[feature] else ""
	if not _shaders.has(code):
		_shaders[code] = Shader.new()
		_shaders[code].code = code + '#include "%s"\n' % SURFACE_INCLUDE.resource_path

	var material := ShaderMaterial.new()
	material.resource_name = source.resource_name
	material.shader = _shaders[code]
	for property in MATERIAL_PROPERTIES:
		var value: Variant = source.get(property)
		material.set_shader_parameter(property, _with_mipmaps(value) if value is Texture2D else value)
	return material


func _with_mipmaps(texture: Texture2D) -> Texture2D:
	if not _mipmapped.has(texture):
		var image := texture.get_image()
		image.generate_mipmaps()
		_mipmapped[texture] = ImageTexture.create_from_image(image)
	return _mipmapped[texture]
