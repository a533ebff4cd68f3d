extends "../case.gd"
## The visible edge against what the physics server says is inside the same circle.

var layer
var puddle
var camera
var viewport


func _exit_tree():
	get_window().content_scale_mode = Window.CONTENT_SCALE_MODE_DISABLED
	get_window().content_scale_aspect = Window.CONTENT_SCALE_ASPECT_KEEP
	get_window().content_scale_factor = 1.0
	get_window().size = Vector2i(320, 180)


## A bare puddle on green.
func build(parent = self):
	viewport = parent.get_viewport()
	add_backdrop(Color.GREEN, parent)
	layer = add(WarpPuddleLayer2D.new(), parent, {"style": bare_style(), "rotation": -0.3})
	layer.position = Vector2(5000, -3000)

	var area = add(Area2D.new(), layer, {"position": Vector2(40, 20), "scale": Vector2(1.5, 1.5)})
	add(CollisionShape2D.new(), area, {"shape": CircleShape2D.new(), "shape:radius": 21.0})
	puddle = add_puddle(area, Vector2.ZERO, 21)
	camera = add(Camera2D.new(), parent, {"ignore_rotation": false, "rotation": 0.9})
	camera.position = area.global_position + Vector2(14, -9)
	camera.zoom = Vector2(1.4, 1.4)
	await physics_frames(2)


## Nothing is turned, so an uneven scale makes an upright ellipse.
func build_upright():
	await build()
	layer.rotation = 0
	camera.rotation = 0
	camera.position = puddle.global_position + Vector2(14, -9)


func check_edge(what):
	check_equal(await misses(), 0, "the number of misses " + what)


## Of 72 rays that hit the physics circle, those that are not within a pixel of the visible edge.
func misses():
	var image = await screenshot(viewport)
	var unstretch = viewport.get_visible_rect().size / Vector2(image.get_size())
	var to_world = viewport.canvas_transform.affine_inverse().scaled_local(unstretch)
	var space = viewport.find_world_2d().direct_space_state
	var center = layer.get_child(0).global_position
	var wrong = 0
	for degrees in range(0, 360, 5):
		var outside = center + Vector2.from_angle(deg_to_rad(degrees)) * 100
		var ray = PhysicsRayQueryParameters2D.create(outside, center)
		ray.collide_with_areas = true
		var hit = space.intersect_ray(ray)
		var edge = to_world.affine_inverse() * hit.position
		var tangent = to_world.affine_inverse().basis_xform(hit.normal.orthogonal())
		var outwards = -tangent.orthogonal().normalized()
		var is_right = greenness(image, edge - outwards) < 0.5
		wrong += int(not (is_right and greenness(image, edge + outwards) > 0.5))
	return wrong


func greenness(image, point):
	var color = image.get_pixelv(Vector2i(point))
	return color.g - color.r


func test_under_a_moved_zoomed_and_turned_camera():
	await build()
	await check_edge("with an even zoom")
	camera.zoom = Vector2(2.4, 0.9)
	await check_edge("with an uneven zoom")


func test_in_the_very_frame_that_a_tween_moves_the_camera():
	await build()
	# The same turn in every frame, however short that is.
	create_tween().tween_method(func(_share): camera.rotation += 0.3, 0.0, 1.0, 600.0)
	var before = camera.rotation
	for i in 4:
		await check_edge("while turning")
	check(camera.rotation > before + 0.5, "the camera turned")


func test_in_every_stretch_mode_and_after_a_resize():
	await build()
	var window = get_window()
	for size in [Vector2i(700, 310), Vector2i(481, 403)]:
		window.size = size
		await frames(5)
		for mode in 3:
			for aspect in 5:
				window.content_scale_mode = mode
				window.content_scale_aspect = aspect
				window.content_scale_factor = 1.1 if aspect == 2 else 1.0
				await check_edge("at %s in mode %d with aspect %d" % [size, mode, aspect])


func test_in_a_stretched_sub_viewport():
	var sub_viewport = add(SubViewport.new(), self, {"size": Vector2i(450, 300)})
	sub_viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	sub_viewport.size_2d_override = Vector2i(300, 200)
	sub_viewport.size_2d_override_stretch = true
	await build(add(Node.new(), sub_viewport))
	await check_edge("in a SubViewport")


func test_at_a_lower_resolution():
	await build()
	layer.resolution_scale = 0.47
	await check_edge("at about half the resolution")


func test_under_an_uneven_scale():
	await build_upright()
	add_puddle(layer, Vector2(-45, 20), 8)
	for uneven in [Vector2(2, 1), Vector2(-0.8, 1.7)]:
		puddle.get_parent().scale = uneven
		await physics_frames(2)
		await check_edge("under a scale of %s" % uneven)


func test_a_kept_shape_under_y_scale():
	await build_upright()
	puddle.collision_shape = puddle.get_parent().get_child(0)
	puddle.radius = 33
	puddle.position = Vector2(3, -2)
	layer.y_scale = 0.5
	await physics_frames(3)
	await check_edge("under y_scale")


func test_the_check_sees_two_pixels_of_error():
	await build()
	puddle.radius += 2 / (1.5 * 1.4)
	check_equal(await misses(), 72, "the number of misses")
