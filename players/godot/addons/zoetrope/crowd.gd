@tool
class_name ZoetropeCrowd
extends Node3D
## Any number of characters of one [ZoetropeBake], in a [MultiMesh] for each LOD, or for each frame of a fluid.
##
## A character is known by the id that [method spawn] returns. In the editor, one stands in for them all.

## A character's clip has come to its end, and holds its last pose.
signal finished(id: int, clip: String)

const Bake := preload("bake.gd")
const Batch := preload("batch.gd")
const Character := preload("character.gd")

const SLOTS_IN_LINE := Character.SLOTS_IN_LINE
const FLOATS_IN_LINE := SLOTS_IN_LINE * Character.FLOATS_IN_SLOT
## How many characters have their LOD chosen again in a frame.
const LOD_CHECKS := 256
## The clock goes back to 0 after this many seconds, so that it stays exact in the shader's 32 bits.
const CLOCK_SPAN := 256.0

## Setting it removes all characters.
@export var bake: Bake:
	set = _set_bake
## A character takes the coarsest LOD that strays at most this many pixels from the full mesh.
@export_range(0.0, 8.0, 0.1, "or_greater") var pixel_error := 1.0
## At 0 only [method advance] moves the clock.
@export var speed_scale := 1.0
@export var cast_shadow := GeometryInstance3D.SHADOW_CASTING_SETTING_ON:
	set(value):
		cast_shadow = value
		for batch in _batches:
			batch.cast_shadow = value

var _clock := 0.0
var _last_id := 0
var _characters: Dictionary[int, Character] = {}
## The characters whose clip does not loop and has not yet ended.
var _ending: Dictionary[int, Character] = {}
var _unchecked_ids: Array[int] = []
var _free_slots: Array[Vector2i] = []
var _batches: Array[Batch] = []
## The crowd's own copy of each of the bake's.
var _materials: Dictionary[Material, ShaderMaterial] = {}
## A float goes to the GPU as the four bytes of a texel, which every device keeps exactly.
var _states := PackedFloat32Array()
var _states_texture := ImageTexture.create_from_image(Image.create_empty(FLOATS_IN_LINE, 1, false, Image.FORMAT_RGBA8))
var _states_changed := false


func _enter_tree() -> void:
	RenderingServer.frame_pre_draw.connect(_upload)


func _exit_tree() -> void:
	RenderingServer.frame_pre_draw.disconnect(_upload)


func _process(delta: float) -> void:
	if not Engine.is_editor_hint():
		advance(delta * speed_scale)


## Adds a character, at [param time] seconds into [param clip], which by default is the first. Returns its id.
func spawn(placement := Transform3D.IDENTITY, clip := "", time := 0.0) -> int:
	if bake == null:
		push_error("%s has no bake" % name)
		return 0
	var character := Character.new()
	character.transform = placement * bake.to_front
	var count := _characters.size()
	@warning_ignore("integer_division")
	character.slot = _free_slots.pop_back() if _free_slots else Vector2i(count % SLOTS_IN_LINE, count / SLOTS_IN_LINE)
	if character.slot.y * FLOATS_IN_LINE == _states.size():
		_states.resize(maxi(2 * _states.size(), FLOATS_IN_LINE))
	_batches[0].add(character)
	_choose_lod(character, _camera())
	_write_state(character)
	_last_id += 1
	_characters[_last_id] = character
	play(_last_id, clip if clip else bake.clip_names[0], 0.0, 1.0, time)
	return _last_id


func despawn(id: int) -> void:
	var character := _find(id)
	if character != null:
		_batches[character.lod].remove(character)
		_free_slots.append(character.slot)
		_characters.erase(id)
		_ending.erase(id)


func has_character(id: int) -> bool:
	return _characters.has(id)


## [param placement] is in the crowd's space. Keep its scale uniform.
func move(id: int, placement: Transform3D) -> void:
	var character := _find(id)
	if character != null:
		character.transform = placement * bake.to_front
		_batches[character.lod].multimesh.set_instance_transform(character.instance, character.transform)


## Multiplies the materials' colours.
func set_color(id: int, color: Color) -> void:
	var character := _find(id)
	if character != null:
		character.color = color
		_batches[character.lod].write(character)


## Crossfades to [param clip], which loops if it was baked so. Unless a [param time] in it is given, a clip that is
## playing already goes on, at the new speed.
func play(id: int, clip: String, fade_time := 0.0, speed := 1.0, time := -1.0) -> void:
	_start(id, clip, fade_time, speed, time, false)


## As [method play], but any clip holds its last pose and emits [signal finished].
func play_once(id: int, clip: String, fade_time := 0.0, speed := 1.0, time := -1.0) -> void:
	_start(id, clip, fade_time, speed, time, true)


func advance(seconds: float) -> void:
	_clock += seconds
	if absf(_clock) > CLOCK_SPAN:
		for character: Character in _characters.values():
			character.rewind(_clock)
			_write_state(character)
		_clock = 0.0
	for id: int in _ending.keys():
		if _ending.has(id) and _ending[id].playing.is_over(_clock):
			var clip := bake.clip_names[_ending[id].playing.clip]
			_ending.erase(id)
			finished.emit(id, clip)


func _start(id: int, clip: String, fade_time: float, speed: float, time: float, once: bool) -> void:
	var character := _find(id)
	if character == null:
		return
	var next := Character.Playback.new()
	next.clip = bake.clip_names.find(clip)
	if next.clip < 0:
		push_error('The bake has no clip "%s"; it has %s' % [clip, ", ".join(bake.clip_names)])
		return
	var duration := maxf(bake.clip_durations[next.clip], 0.001)
	next.once = once or not bake.clip_loops[next.clip]
	next.phase_rate = speed / duration
	var phase := time / duration if time >= 0.0 else float(speed < 0.0)
	if time < 0.0 and next.clip == character.playing.clip and not character.playing.is_over(_clock):
		phase = character.playing.phase(_clock)
		character.playing = next
	else:
		character.change_to(next, fade_time, _clock)
	next.phase_at_zero = phase - next.phase_rate * _clock
	_write_state(character)
	_ending.erase(id)
	if next.once:
		_ending[id] = character


func _find(id: int) -> Character:
	if not _characters.has(id):
		push_error("%s has no character %d" % [name, id])
	return _characters.get(id)


func _write_state(character: Character) -> void:
	character.write_to(_states)
	_states_changed = true


func _camera() -> Camera3D:
	return get_viewport().get_camera_3d() if is_inside_tree() and not Engine.is_editor_hint() else null


func _choose_lod(character: Character, camera: Camera3D) -> void:
	var lod := 0
	if bake.has_frames:
		lod = roundi(character.playing.phase(_clock) * (bake.meshes.size() - 1))
	elif camera != null:
		var placement := global_transform * character.transform
		var size := placement.basis.x.length()
		var distance := camera.global_position.distance_to(placement * bake.bounds.get_center())
		var nearest := maxf(distance - size * bake.bounds.size.length() / 2.0, 0.0)
		var depth := 1.0 if camera.projection == Camera3D.PROJECTION_ORTHOGONAL else nearest
		var focal_pixels := camera.get_camera_projection().y.y * get_viewport().get_visible_rect().size.y / 2.0
		lod = maxi(bake.mesh_errors.bsearch(pixel_error * depth / (focal_pixels * size), false) - 1, 0)
	if lod != character.lod:
		_batches[character.lod].remove(character)
		character.lod = lod
		_batches[lod].add(character)


func _upload() -> void:
	var camera := _camera()
	var has_frames := bake != null and bake.has_frames
	if _unchecked_ids.is_empty() or has_frames:
		_unchecked_ids.assign(_characters.keys())
	for i in _unchecked_ids.size() if has_frames else mini(LOD_CHECKS, _unchecked_ids.size()):
		var character: Character = _characters.get(_unchecked_ids.pop_back())
		if character != null:
			_choose_lod(character, camera)

	if _states_changed:
		@warning_ignore("integer_division")
		var lines := _states.size() / FLOATS_IN_LINE
		var image := Image.create_from_data(FLOATS_IN_LINE, lines, false, Image.FORMAT_RGBA8, _states.to_byte_array())
		if lines == _states_texture.get_height():
			_states_texture.update(image)
		else:
			_states_texture.set_image(image)
	_states_changed = false
	for material: ShaderMaterial in _materials.values():
		material.set_shader_parameter(&"vat_clock", _clock)


func _set_bake(value: Bake) -> void:
	for id: int in _characters.keys():
		despawn(id)
	for batch in _batches:
		batch.queue_free()
	_batches.clear()
	_materials.clear()
	bake = value
	if bake == null:
		return
	for shared in bake.meshes:
		# Each crowd has a clock and characters of its own, and a MultiMesh takes its materials from the mesh.
		var mesh: ArrayMesh = shared.duplicate()
		for surface in mesh.get_surface_count():
			var source := mesh.surface_get_material(surface)
			if not _materials.has(source):
				_materials[source] = source.duplicate()
				bake.set_uniforms(_materials[source])
				_materials[source].set_shader_parameter(&"vat_characters", _states_texture)
			mesh.surface_set_material(surface, _materials[source])
		_batches.append(Batch.new(mesh))
		_batches[-1].cast_shadow = cast_shadow
		add_child(_batches[-1], false, INTERNAL_MODE_FRONT)
	if Engine.is_editor_hint():
		spawn()
