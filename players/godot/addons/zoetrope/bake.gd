@tool
class_name ZoetropeBake
extends "imported.gd"
## A model and its clips, as [code]zoetrope-crowd --bake[/code] wrote them. A [ZoetropeCrowd] plays it.

const Bake := preload("bake.gd")
const MeshReader := preload("mesh_reader.gd")
const RowReader := preload("row_reader.gd")
const SourceFolder := preload("source_folder.gd")

const MANIFEST := "bake.json"
const PRODUCT := "bake.res"
const TO_FRONT: Dictionary[String, float] = {"+z": 0.0, "-z": PI, "+x": -PI / 2.0, "-x": PI / 2.0}

@export var clip_names := PackedStringArray()
## In seconds.
@export var clip_durations := PackedFloat64Array()
@export var clip_loops: Array[bool] = []
## Each holds the model throughout its clip.
@export var clip_bounds: Array[AABB] = []
## Holds the model in every clip.
@export var bounds := AABB()
## Turns the model to face +Z, which is [constant Vector3.MODEL_FRONT].
@export var to_front := Transform3D.IDENTITY
## Whether its topology changes.
@export var has_frames := false
## The full mesh, then its LODs; or with [member has_frames], each frame.
@export var meshes: Array[ArrayMesh] = []
## How far each strays from the full mesh, in the model's units.
@export var mesh_errors := PackedFloat32Array()
## The uniforms of pose.gdshaderinc that come from the bake. A texture is stored as an array of images.
@export_storage var uniforms: Dictionary[StringName, Variant] = {}

var _textures: Dictionary[StringName, Texture2DArray] = {}


## What the editor imported from [param folder]; or, for a folder that it never saw, the files themselves.
static func open(folder: String) -> Bake:
	var product := folder.path_join(PRODUCT)
	return load(product) if ResourceLoader.exists(product) else read(folder)


## Reads a bake's files. Reports a fault and returns [code]null[/code] if they cannot be read.
static func read(folder: String) -> Bake:
	var files := SourceFolder.new(folder)
	var manifest := files.manifest(MANIFEST, "zoetrope-vat", 3)
	if files.failed:
		return null
	var bake := Bake.new()
	bake.to_front = Transform3D(Basis(Vector3.UP, TO_FRONT.get(manifest.get("forward", "+z"), 0.0)))
	for clip: Dictionary in manifest.clips:
		var least := RowReader.to_vector(clip.bounds_min)
		var box := AABB(least, RowReader.to_vector(clip.bounds_max) - least)
		bake.bounds = box if bake.clip_names.is_empty() else bake.bounds.merge(box)
		bake.clip_bounds.append(box)
		bake.clip_names.append(clip.name)
		bake.clip_durations.append(clip.duration)
		bake.clip_loops.append(clip.loop)
	bake.uniforms = RowReader.new(files, manifest).read()
	bake.has_frames = manifest.has("frames")
	bake.meshes = MeshReader.new(files, manifest).read()
	for mesh in bake.meshes:
		mesh.custom_aabb = bake.bounds
	bake.mesh_errors.append(0.0)
	for lod: Dictionary in manifest.get("lods", []):
		bake.mesh_errors.append(lod.error)
	bake.layout = LAYOUT
	bake.source_hashes = files.hashes
	return null if files.failed else bake


## Gives a material that includes pose.gdshaderinc the animation.
func set_uniforms(material: ShaderMaterial) -> void:
	for uniform in uniforms:
		if uniforms[uniform] is Array and not _textures.has(uniform):
			_textures[uniform] = Texture2DArray.new()
			_textures[uniform].create_from_images(uniforms[uniform])
		material.set_shader_parameter(uniform, _textures.get(uniform, uniforms[uniform]))
