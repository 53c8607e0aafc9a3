@tool
extends Resource
## What a bake and a pack share: they are made from the files of one folder.

## Counts the changes to what the add-on keeps in a resource.
const LAYOUT := 2

@export_storage var layout := 1
## The MD5 of each file that was read, by its name.
@export_storage var source_hashes: Dictionary[String, String] = {}


## Whether the resource at [param path] was made by this add-on, from the files that lie beside it now.
static func is_current(path: String) -> bool:
	if not FileAccess.file_exists(path) or load(path).get(&"layout") != LAYOUT:
		return false
	var hashes: Dictionary = load(path).get(&"source_hashes")
	for file: String in hashes:
		if FileAccess.get_md5(path.get_base_dir().path_join(file)) != hashes[file]:
			return false
	return true
