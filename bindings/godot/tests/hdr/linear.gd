extends "../case.gd"
## With HDR 2D, in a renderer that then blends in linear light, against the same scene without it.

var backdrop
var layer
var puddle


func _ready():
	backdrop = add_backdrop(Color(0.5, 0.5, 0.5))
	layer = add(WarpPuddleLayer2D.new(), self, {"style": WarpPuddleStyle.new(), "speed_scale": 0.0})
	puddle = add_puddle(layer, Vector2(160, 90), 50)


func check_alike(what, most):
	var plain = await screenshot()
	get_window().use_hdr_2d = true
	var levels = difference(await screenshot(), plain)
	get_window().use_hdr_2d = false
	check(levels <= most, "%s differs by %d levels" % [what, levels])


func test_this_renderer_blends_in_linear_light():
	add(ColorRect.new(), self, {"color": Color(0, 0, 0, 0.5), "size": Vector2(20, 20)})
	var plain = (await screenshot()).get_pixel(5, 5)
	get_window().use_hdr_2d = true
	check((await screenshot()).get_pixel(5, 5).r > plain.r + 0.08, "a plain shade is fainter")
	get_window().use_hdr_2d = false


func test_the_puddles():
	for preset in ["classic", "ember"]:
		layer.style.preset = preset
		await check_alike(preset, 8)


func test_the_void():
	layer.enter(puddle, 0)
	for warp in [0.3, 0.7, 1.0]:
		layer.warp = warp
		layer.void_color = Color(0.1, 0, 0.2) * warp
		await check_alike("the void at %f" % warp, 8)


func test_the_vignette_at_any_opacity_with_one_upload():
	layer.hide()
	var vignette = add(Vignette2D.new(), self, {"style": VignetteStyle.new()})
	for grey in [0.25, 0.5, 1.0]:
		backdrop.color = Color(grey, grey, grey)
		for opacity in [0.3, 1.0]:
			vignette.opacity = opacity
			await check_alike("a vignette of %f over %f" % [opacity, grey], 8)
	check_equal(vignette.get_upload_count(), 1, "the uploads")
	backdrop.color = Color(0.5, 0.5, 0.5)
	vignette.style.color = Color.DARK_RED
	vignette.opacity = 0.6
	await check_alike("a red vignette", 8)
