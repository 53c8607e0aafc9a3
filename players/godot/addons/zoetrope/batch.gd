@tool
extends MultiMeshInstance3D
## The characters of a ZoetropeCrowd that are drawn at one LOD.

const Character := preload("character.gd")

var _characters: Array[Character] = []


func _init(mesh: Mesh = null) -> void:
	multimesh = MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.use_colors = true
	multimesh.use_custom_data = true
	multimesh.mesh = mesh
	# Instances change places here, and interpolation would blend one character into another.
	physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF


func add(character: Character) -> void:
	character.instance = _characters.size()
	_characters.append(character)
	if _characters.size() > multimesh.instance_count:
		multimesh.instance_count = nearest_po2(_characters.size())
		for other in _characters:
			write(other)
	write(character)
	multimesh.visible_instance_count = _characters.size()


func remove(character: Character) -> void:
	var last: Character = _characters.pop_back()
	if last != character:
		last.instance = character.instance
		_characters[last.instance] = last
		write(last)
	multimesh.visible_instance_count = _characters.size()


func write(character: Character) -> void:
	multimesh.set_instance_transform(character.instance, character.transform)
	multimesh.set_instance_color(character.instance, character.color)
	# The slot goes as a column and a row, since the Compatibility renderer keeps custom data as 16-bit floats.
	multimesh.set_instance_custom_data(character.instance, Color(character.slot.x, character.slot.y, 0.0))
