extends RefCounted
## What godot.test.js has Godot do. Pictures go to files, and are judged there.

var view := SubViewport.new()
var camera := Camera3D.new()
var folder := ""


func _init(root: Window) -> void:
	folder = OS.get_cmdline_user_args()[1]
	view.size = Vector2i(256, 256)
	view.transparent_bg = true
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	root.add_child(view)
	camera.fov = 35.0
	camera.environment = Environment.new()
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.5, 0.5, 0.5)
	view.add_child(camera)
	var sun := DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-55, 25, 0)
	sun.light_energy = 0.7
	view.add_child(sun)


func aim(box: AABB, distance := 2.6) -> void:
	var radius := box.size.length() / 2.0
	camera.near = radius / 10.0
	camera.far = radius * 200.0
	camera.look_at_from_position(box.get_center() + Vector3(0.7, 0.35, 0.6).normalized() * distance * radius, box.get_center())


## Draws [param node] alone. Returns the triangles that took.
func shoot(node: Node, file: String, frames := 2) -> int:
	node.visible = true
	for i in frames:
		await RenderingServer.frame_post_draw
	view.get_texture().get_image().save_png(folder.path_join(file + ".png"))
	node.visible = false
	return view.get_render_info(Viewport.RENDER_INFO_TYPE_VISIBLE, Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME)


func staged(node: Node) -> Node:
	node.visible = false
	node.set(&"speed_scale", 0.0)
	view.add_child(node)
	return node


func imported(scene: String) -> Node:
	return staged(load("res://" + scene).instantiate())


func skinned(file: String) -> Node3D:
	var state := GLTFState.new()
	var document := GLTFDocument.new()
	# Godot reports an error when it tries a JPEG as a PNG first.
	Engine.print_error_messages = false
	document.append_from_file(file, state)
	Engine.print_error_messages = true
	var scene := document.generate_scene(state, 240.0, false, false)
	for mesh: MeshInstance3D in scene.find_children("*", "MeshInstance3D", true, false):
		mesh.extra_cull_margin = 1000.0
	return staged(scene)


func poses(job: Dictionary) -> void:
	for model: String in job:
		var clips: Array = job[model].clips
		var crowd: ZoetropeCrowd = imported(model + "/crowd.tscn")
		aim(crowd.bake.bounds)
		for number: int in len(job[model].moments):
			var moment: Dictionary = job[model].moments[number]
			var id := crowd.spawn(Transform3D.IDENTITY, clips[0])
			crowd.pixel_error = 0.0
			crowd.advance(moment.before)
			if moment.fade > 0.0:
				crowd.play(id, clips[-1], moment.fade)
			crowd.advance(moment.after)
			await shoot(crowd, "%s-%d-ours" % [model, number])
			crowd.despawn(id)

			var source := skinned(job[model].source)
			var player: AnimationPlayer = source.get_node("AnimationPlayer")
			player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
			# As in an AnimationTree: a joint that one clip leaves alone counts as at rest in it.
			player.deterministic = true
			for clip: String in clips:
				player.get_animation(clip).loop_mode = Animation.LOOP_LINEAR
			player.play(clips[0])
			player.advance(0.0)
			player.advance(moment.before)
			if moment.fade > 0.0:
				player.play(clips[-1], moment.fade)
				player.advance(0.0)
			player.advance(moment.after)
			player.advance(0.0)
			await shoot(source, "%s-%d-theirs" % [model, number])
			source.free()


func simulations(job: Dictionary) -> void:
	for model: String in job.triangles:
		var crowd: ZoetropeCrowd = imported(model + "/crowd.tscn")
		crowd.pixel_error = 0.0
		aim(crowd.bake.bounds)
		for i: int in len(job.frames):
			var id := crowd.spawn()
			crowd.advance(job.frames[i] / 24.0)
			await shoot(crowd, "%s-%d-ours" % [model, job.frames[i]])
			crowd.despawn(id)

			var arrays := []
			arrays.resize(Mesh.ARRAY_MAX)
			arrays[Mesh.ARRAY_VERTEX] = PackedFloat32Array(job.triangles[model][i]).to_byte_array().to_vector3_array()
			var source: MeshInstance3D = staged(MeshInstance3D.new())
			source.mesh = ArrayMesh.new()
			source.mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
			source.material_override = StandardMaterial3D.new()
			source.material_override.cull_mode = BaseMaterial3D.CULL_DISABLED
			await shoot(source, "%s-%d-theirs" % [model, job.frames[i]])


func crowd_life(job: Dictionary) -> Dictionary:
	var crowd: ZoetropeCrowd = imported(job.model + "/crowd.tscn")
	var size := crowd.bake.bounds.size.length()
	var duration := crowd.bake.clip_durations[crowd.bake.clip_names.find("run")]
	var ids: Array[int] = []
	for i in 600:
		ids.append(crowd.spawn(Transform3D.IDENTITY, "run", 0.3 * i))
	var fresh: ZoetropeCrowd = imported(job.model + "/crowd.tscn")
	crowd.advance(1000 * duration)
	for i in 600:
		var placement := Transform3D(Basis(Vector3.UP, i), Vector3(i % 25 - 20, 0, floorf(i / 25.0) - 20) * size)
		crowd.move(ids[i], placement)
		if i % 3 == 0:
			crowd.despawn(ids[i])
		else:
			var color := Color.from_hsv(0.1 * i, 0.5, 1.0)
			crowd.set_color(ids[i], color)
			fresh.set_color(fresh.spawn(placement, "run", 0.3 * i), color)
	aim(crowd.bake.bounds, 16.0)
	var found := {"coarse": await shoot(crowd, "coarse", 6), "finishes": []}
	crowd.pixel_error = 0.0
	fresh.pixel_error = 0.0
	found.full = await shoot(crowd, "churned", 6)
	await shoot(fresh, "fresh", 1)

	crowd.finished.connect(func(id: int, clip: String) -> void: found.finishes.append([found.step, id == ids[1], clip]))
	crowd.play_once(ids[1], "run", 0.1, 0.5, 0.0)
	for step in 12:
		found.step = step + 1
		crowd.advance(0.3 * duration)
	return found


func frames(job: Dictionary) -> void:
	for pack: String in job.packs:
		var sprite: ZoetropeSprite = imported(pack + "/sprite.tscn")
		sprite.centered = false
		view.size = sprite.pack.size
		for frame in sprite.get_frame_count():
			sprite.frame = frame
			await shoot(sprite, "%s-%d" % [pack, frame])

		var image := Image.load_from_file(folder.path_join(pack + "-frames/f%d.png" % sprite.get_frame_count()))
		var plain: Sprite2D = staged(Sprite2D.new())
		plain.texture = ImageTexture.create_from_image(image)
		plain.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
		sprite.pixelated = true
		view.size = Vector2i(300, 300)
		for node: Node2D in [sprite, plain]:
			node.transform = Transform2D(0.4, Vector2(2.3, 2.3), 0.0, Vector2(150, 140))
			node.modulate = Color(1.0, 0.8, 0.5, 0.8)
			node.centered = true
			node.flip_h = true
			await shoot(node, "%s-%s" % [pack, "ours" if node == sprite else "theirs"])


## Our sprite and a Sprite2D: small with mip levels, and large under a nearest filter that they inherit.
func filters(job: Dictionary) -> void:
	for pack: String in job.packs:
		var sprite: ZoetropeSprite = imported(pack + "/sprite.tscn")
		var image := Image.load_from_file(folder.path_join(pack + "-frames/f1.png"))
		image.generate_mipmaps()
		var plain: Sprite2D = staged(Sprite2D.new())
		plain.texture = ImageTexture.create_from_image(image)
		for large: bool in [false, true]:
			view.canvas_item_default_texture_filter = (
				Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST if large else Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_LINEAR_WITH_MIPMAPS
			)
			view.size = Vector2i(270, 210) if large else Vector2i(22, 17)
			for node: Node2D in [sprite, plain]:
				node.centered = false
				node.scale = Vector2.ONE * (3.0 if large else 0.25)
				await shoot(node, "%s-%s-%s" % [pack, "large" if large else "small", "ours" if node == sprite else "theirs"], 3)


## The format and the longer side of each image that a crowd gives the GPU.
func textures(job: Dictionary) -> Array:
	var found := []
	for model: String in job.models:
		var crowd: ZoetropeCrowd = imported(model + "/crowd.tscn")
		crowd.spawn()
		await RenderingServer.frame_post_draw
		var images: Array = [crowd._states_texture.get_image()]
		for value: Variant in crowd.bake.uniforms.values():
			images.append_array(value if value is Array else [])
		for image: Image in images:
			found.append([image.get_format() == Image.FORMAT_RGBA8, maxi(image.get_width(), image.get_height())])
	return found


func slices(_job: Dictionary) -> Array:
	var sprite: ZoetropeSprite = imported("sliced/sprite.tscn")
	var rows := []
	for frame: int in [0, 1, 2, 3, 1]:
		sprite.frame = frame
		sprite.flip_h = rows.size() == 4
		var hit := sprite.get_slice("hit")
		var row := [sprite.get_rect().position.x, sprite.get_rect().position.y]
		rows.append(row + [hit.position.x, hit.position.y, hit.size.x, hit.size.y] if hit.has_area() else row)
	return rows


func tags(_job: Dictionary) -> Array:
	var logs := []
	for tag: String in ["bounce", "back", "thrice"]:
		var sprite: ZoetropeSprite = imported("tagged/sprite.tscn")
		var now := [0]
		var lines := []
		sprite.loop = tag != "back"
		sprite.play(tag)
		sprite.frame_changed.connect(func() -> void: lines.append("%d %d" % [now[0], sprite.pack.tags[tag][sprite.frame]]))
		sprite.looped.connect(func() -> void: lines.append("%d loop" % now[0]))
		sprite.finished.connect(func() -> void: lines.append("%d end, playing %s" % [now[0], sprite.is_playing()]))
		for step in 28:
			now[0] += 50
			sprite.advance(0.050001)
		logs.append("; ".join(lines))
	return logs


## The mesh and the texture of an OpenVAT export, as Godot's own importers left them.
func openvat(job: Dictionary) -> Dictionary:
	var scene: Node = load(job.mesh).instantiate()
	var image: Image = load(job.texture).get_image()
	var found := {"width": image.get_width(), "height": image.get_height(), "vertices": [], "pixels": []}
	for mesh: MeshInstance3D in scene.find_children("*", "MeshInstance3D", true, false):
		for surface in mesh.mesh.get_surface_count():
			var arrays := mesh.mesh.surface_get_arrays(surface)
			for v: int in len(arrays[Mesh.ARRAY_VERTEX]):
				var position: Vector3 = arrays[Mesh.ARRAY_VERTEX][v]
				var uv: Vector2 = arrays[Mesh.ARRAY_TEX_UV2][v]
				found.vertices.append([position.x, position.y, position.z, uv.x, uv.y])
	for y in image.get_height():
		for x in image.get_width():
			var pixel := image.get_pixel(x, y)
			found.pixels.append([pixel.r, pixel.g, pixel.b])
	scene.free()
	return found
