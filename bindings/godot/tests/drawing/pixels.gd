extends "../case.gd"
## Screenshots against the C API's drawing over the same background.

const SCENE = "time=3.7 group member=130,80,45,1 member=175,100,30,2 group member=250,60,25,3"
const STILL_CAMERA = " camera=160,90,1,0"

var layer
var pool
var gradient = Gradient.new()


func _ready():
	# Dark enough that the default light clips no sooner over it than in a layer.
	gradient.colors = [Color(0.0, 0.3, 0.02), Color(0.02, 0.1, 0.0)]
	var backdrop = add(TextureRect.new(), add(CanvasLayer.new(), self, {"layer": -1}))
	backdrop.texture = GradientTexture2D.new()
	backdrop.texture.gradient = gradient
	backdrop.set_anchors_and_offsets_preset(Control.PRESET_FULL_RECT)

	layer = add(WarpPuddleLayer2D.new(), self, {"time": 3.7, "speed_scale": 0.0})
	pool = add(WarpPuddleGroup2D.new(), layer, {"position": Vector2(130, 80)})
	add_puddle(pool, Vector2.ZERO, 45, 1)
	add_puddle(add(Node2D.new(), pool, {"scale": Vector2(3, 3)}), Vector2(45, 20) / 3, 10, 2)
	add_puddle(layer, Vector2(250, 60), 25, 3)


func _exit_tree():
	get_window().snap_2d_transforms_to_pixel = false
	get_window().content_scale_mode = Window.CONTENT_SCALE_MODE_DISABLED
	get_window().size = Vector2i(320, 180)


func background():
	hide()
	var image = await screenshot()
	show()
	return image


func check_matches(words):
	var plain = await background()
	var expected = reference(plain, words)
	check(difference(plain, expected) > 30, "the reference shows something")
	var levels = difference(await screenshot(), expected)
	check(levels <= 3, "%d levels from the C API with %s" % [levels, words])


func test_outside_halfway_and_inside():
	layer.active_group = pool
	for warp in [0.0, 0.4, 1.0, 0.0]:
		layer.warp = warp
		await check_matches(SCENE + STILL_CAMERA + " warp=%f" % warp)


func test_both_effects_under_a_moved_zoomed_and_turned_camera():
	var camera = add(Camera2D.new(), self, {"ignore_rotation": false, "rotation": 0.6})
	camera.position = Vector2(170, 75)
	camera.zoom = Vector2(1.3, 1.3)
	add(Vignette2D.new())
	await check_matches(SCENE + " camera=170,75,1.3,0.6 vignette=0.6")


func test_a_stretched_window_keeps_its_full_resolution():
	add(Vignette2D.new(), self, {"opacity": 0.9})
	await frames()
	get_window().content_scale_mode = Window.CONTENT_SCALE_MODE_CANVAS_ITEMS
	get_window().size = Vector2i(640, 360)
	await frames(5)
	check_equal((await screenshot()).get_size(), Vector2i(640, 360), "the size")
	await check_matches(SCENE + STILL_CAMERA + " ratio=2 vignette=0.9")


func test_new_styles_are_the_default_look():
	layer.style = WarpPuddleStyle.new()
	add(Vignette2D.new(), self, {"style": VignetteStyle.new()})
	await check_matches(SCENE + STILL_CAMERA + " vignette=0.6")


func test_every_property_of_the_styles():
	gradient.colors = [Color(0.1, 0.35, 0.2), Color(0.55, 0.4, 0.3)]
	var vignette = add(Vignette2D.new())
	await frames()
	layer.style = load("res://tests/puddle_style.tres")
	vignette.style = load("res://tests/vignette_style.tres")
	await check_matches(SCENE + STILL_CAMERA + " vignette=0.6 styled")


## Drawing in place clips the light before the edge is laid over it; a layer, only afterwards.
func test_over_a_light_scene_only_the_edges_differ():
	gradient.colors = [Color.WHITE, Color.CORNFLOWER_BLUE]
	await frames()
	var expected = reference(await background(), SCENE + STILL_CAMERA)
	var actual = await screenshot()
	for circle in [Vector3(130, 80, 45), Vector3(175, 100, 30), Vector3(250, 60, 25)]:
		for y in 180:
			for x in 320:
				var distance = Vector2(x + 0.5 - circle.x, y + 0.5 - circle.y).length()
				if absf(distance - circle.z) < 1.6:
					actual.set_pixel(x, y, expected.get_pixel(x, y))
	var levels = difference(actual, expected)
	check(levels <= 3, "%d levels from the C API away from the edges" % levels)


func test_threads_change_no_pixel():
	var alone = await screenshot()
	layer.thread_count = 3
	layer.time += 1
	await frames()
	layer.time = 3.7
	check_equal(difference(await screenshot(), alone), 0, "the difference")


func test_what_has_gone_leaves_no_trace():
	await frames()
	pool.position.x += 70
	await frames()
	pool.hide()
	await check_matches("time=3.7 group member=250,60,25,3" + STILL_CAMERA)
	var plain = await background()
	layer.position.x = 9000
	check_equal(difference(await screenshot(), plain), 0, "the difference with none in view")


func test_modulation_fades_the_light_too():
	var plain = await background()
	modulate.a = 0.0
	check_equal(difference(await screenshot(), plain), 0, "the difference when faded out")
	modulate.a = 1.0
	var full = (await screenshot()).get_pixel(82, 80)
	layer.self_modulate.a = 0.5
	var error = (await screenshot()).get_pixel(82, 80) - full.lerp(plain.get_pixel(82, 80), 0.5)
	check(full.b > 0.5 and absf(error.b) < 0.01, "half of the halo is left")


func test_children_are_drawn_over_the_puddles():
	add(ColorRect.new(), layer, {"color": Color.RED, "size": Vector2(130, 180)})
	check_equal((await screenshot()).get_pixel(120, 80), Color.RED, "the child's pixel")


func test_a_dark_canvas_does_not_dim_the_puddles_and_z_index_counts():
	add(CanvasModulate.new(), self, {"color": Color.BLACK})
	await check_matches(SCENE + STILL_CAMERA)
	add(ColorRect.new(), self, {"size": Vector2(320, 180)})
	check_equal((await screenshot()).get_pixel(120, 80), Color.BLACK, "a covered pixel")
	layer.z_index = 1
	check((await screenshot()).get_pixel(120, 80) != Color.BLACK, "the layer is on top")


func test_pixel_snapping_leaves_no_gap_at_the_border():
	get_window().snap_2d_transforms_to_pixel = true
	get_window().content_scale_mode = Window.CONTENT_SCALE_MODE_CANVAS_ITEMS
	get_window().size = Vector2i(960, 540)
	add(Camera2D.new(), self, {"position": Vector2(160.4, 90.6)})
	layer.active_group = pool
	layer.warp = 1.0
	await frames(5)
	var image = await screenshot()
	for point in [Vector2i(0, 0), Vector2i(959, 539)]:
		check_equal(image.get_pixelv(point), Color.BLACK, "the corner")


func test_a_low_resolution_follows_the_texture_filter():
	layer.resolution_scale = 0.25
	for filter in [TEXTURE_FILTER_NEAREST, TEXTURE_FILTER_LINEAR]:
		texture_filter = filter
		var image = await screenshot()
		var is_block = image.get_pixel(86, 80).is_equal_approx(image.get_pixel(86, 83))
		is_block = is_block and image.get_pixel(130, 32) == image.get_pixel(130, 35)
		check_equal(is_block, filter == TEXTURE_FILTER_NEAREST, "the blockiness")
