@tool
extends EditorPlugin
## Turns each folder with a bake.json or a pack.json into a resource and a scene.
##
## It watches the file system, since an import plugin would have to claim every JSON file in the project.

const Bake := preload("bake.gd")
const Crowd := preload("crowd.gd")
const Imported := preload("imported.gd")
const Pack := preload("pack.gd")
const PackedSprite := preload("sprite.gd")

var _seen_times: Dictionary[String, int] = {}


func _enter_tree() -> void:
	var files := EditorInterface.get_resource_filesystem()
	files.filesystem_changed.connect(_import_changed)
	files.resources_reimporting.connect(_import_changed.unbind(1))
	_import_changed()


func _import_changed() -> void:
	_import_within(EditorInterface.get_resource_filesystem().get_filesystem())


func _import_within(folder: EditorFileSystemDirectory) -> void:
	for i in folder.get_subdir_count():
		_import_within(folder.get_subdir(i))
	var path := folder.get_path()
	if _is_new(folder, Bake.MANIFEST) and not Imported.is_current(path.path_join(Bake.PRODUCT)):
		_save(Bake.read(path), path.path_join(Bake.PRODUCT), Crowd, "Crowd", "bake")
	if _is_new(folder, Pack.MANIFEST) and not Imported.is_current(path.path_join(Pack.PRODUCT)):
		_save(Pack.read(path), path.path_join(Pack.PRODUCT), PackedSprite, "Sprite", "pack")


func _is_new(folder: EditorFileSystemDirectory, manifest: String) -> bool:
	var path := folder.get_path().path_join(manifest)
	if folder.find_file_index(manifest) < 0 or _seen_times.get(path) == FileAccess.get_modified_time(path):
		return false
	_seen_times[path] = FileAccess.get_modified_time(path)
	# Other tools have files of these names too.
	return FileAccess.get_file_as_string(path).contains('"zoetrope-')


func _save(product: Imported, path: String, node_script: GDScript, node_name: String, property: String) -> void:
	if product == null:
		return
	var folder := path.get_base_dir()
	product.take_over_path(path)
	if ResourceSaver.save(product, path, ResourceSaver.FLAG_COMPRESS) != OK:
		push_error("%s: cannot be written" % path)
		return
	# The resource already holds these files' data. Godot's own import would compress them and export them too.
	for source in product.source_hashes:
		if source.get_extension() in ["png", "glb"]:
			var settings := ConfigFile.new()
			settings.set_value("remap", "importer", "skip")
			settings.save(folder.path_join(source + ".import"))

	var scene_path := folder.path_join(node_name.to_lower() + ".tscn")
	if not FileAccess.file_exists(scene_path):
		var node: Node = node_script.new()
		node.name = node_name
		node.set(property, product)
		var scene := PackedScene.new()
		scene.pack(node)
		node.free()
		ResourceSaver.save(scene, scene_path)
