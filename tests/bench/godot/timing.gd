extends SceneTree
## Times the frames of one scene, which job.json describes, and prints the median.

const FRAMES := 9

var _job: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://job.json"))
var _random := RandomNumberGenerator.new()


func _initialize() -> void:
	await process_frame
	_random.seed = 1
	root.size = Vector2i(1280, 720)
	var started := Time.get_ticks_usec()
	var step: Callable = call(_job.scene)
	var made := Time.get_ticks_usec()
	var frames: Array[int] = []
	var steps: Array[int] = []
	for frame in FRAMES + 3:
		var start := Time.get_ticks_usec()
		step.call(frame / 60.0)
		steps.append(Time.get_ticks_usec() - start)
		await RenderingServer.frame_post_draw
		root.get_texture().get_image()
		if frame >= 3:
			frames.append(Time.get_ticks_usec() - start)
	frames.sort()
	steps.sort()
	root.get_texture().get_image().save_png(_job.picture)
	print("RESULT ", JSON.stringify({
		"renderer": RenderingServer.get_video_adapter_name(),
		"making_ms": (made - started) / 1000.0,
		"frame_ms": frames[FRAMES >> 1] / 1000.0,
		"frame_p95_ms": frames[-1] / 1000.0,
		"cpu_ms": steps[FRAMES >> 1] / 1000.0,
		"triangles": RenderingServer.get_rendering_info(RenderingServer.RENDERING_INFO_TOTAL_PRIMITIVES_IN_FRAME),
	}))
	quit()


func _stage_3d() -> void:
	var camera := Camera3D.new()
	camera.fov = 45.0
	root.add_child(camera)
	camera.look_at_from_position(Vector3(4.7, 3.9, 12.9), Vector3.UP)
	var sun := DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-55, 25, 0)
	root.add_child(sun)


func _place(index: int, time: float) -> Transform3D:
	var side := ceili(sqrt(_job.count))
	var cell := Vector3(index % side - side / 2.0, 0, floorf(float(index) / side) - side / 2.0)
	return Transform3D(Basis(Vector3.UP, index + time), 2.5 * cell)


func our_crowd() -> Callable:
	_stage_3d()
	var crowd: ZoetropeCrowd = load("res://knight/crowd.tscn").instantiate()
	root.add_child(crowd)
	var ids: Array[int] = []
	for i in int(_job.count):
		ids.append(crowd.spawn(_place(i, 0.0), _job.clip, _random.randf()))
	return func(time: float) -> void:
		for i in ids.size():
			crowd.move(ids[i], _place(i, time))


## As the editor imports the model, with Godot's own LODs.
func skinned_crowd() -> Callable:
	_stage_3d()
	var scene: PackedScene = load("res://source/Knight.glb")
	var characters: Array[Node3D] = []
	for i in int(_job.count):
		characters.append(scene.instantiate())
		root.add_child(characters[i])
		var player: AnimationPlayer = characters[i].get_node("AnimationPlayer")
		player.get_animation(_job.clip).loop_mode = Animation.LOOP_LINEAR
		player.play(_job.clip)
		player.advance(_random.randf())
	return func(time: float) -> void:
		for i in characters.size():
			characters[i].transform = _place(i, time)


func _scatter(make: Callable) -> Callable:
	var sprites: Array[Node2D] = []
	for i in int(_job.count):
		sprites.append(make.call())
		sprites[i].position = Vector2(1280 * _random.randf(), 720 * _random.randf())
		sprites[i].scale = Vector2.ONE * 0.1
		root.add_child(sprites[i])
		sprites[i].call(&"play")
	return func(time: float) -> void:
		for i in sprites.size():
			sprites[i].rotation = 0.06 * sin(2.0 * time + i)


func our_sprites() -> Callable:
	var scene: PackedScene = load("res://sylvie/sprite.tscn")
	return _scatter(scene.instantiate)


## Whole frames from one mipmapped sheet.
func animated_sprites() -> Callable:
	var files := Array(DirAccess.get_files_at(_job.frames)).filter(func(file: String) -> bool: return file.ends_with(".png"))
	var size := Image.load_from_file(_job.frames.path_join(files[0])).get_size()
	var sheet := Image.create_empty(size.x * files.size(), size.y, false, Image.FORMAT_RGBA8)
	for i in files.size():
		sheet.blit_rect(Image.load_from_file(_job.frames.path_join(files[i])), Rect2i(Vector2i.ZERO, size), Vector2i(i * size.x, 0))
	sheet.generate_mipmaps()
	var texture := ImageTexture.create_from_image(sheet)
	var frames := SpriteFrames.new()
	frames.set_animation_speed(&"default", 12.0)
	for i in files.size():
		var frame := AtlasTexture.new()
		frame.atlas = texture
		frame.region = Rect2(Vector2(i * size.x, 0), size)
		frames.add_frame(&"default", frame)
	return _scatter(func() -> Node2D:
		var sprite := AnimatedSprite2D.new()
		sprite.sprite_frames = frames
		sprite.texture_filter = CanvasItem.TEXTURE_FILTER_LINEAR_WITH_MIPMAPS
		return sprite)
