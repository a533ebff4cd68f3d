extends "../case.gd"
## What the player sees on the way in and across. The suite runs at a fixed 20 frames a second.


## The colours at the points in each frame of half a second.
func film(points):
	var colors = []
	for i in 12:
		var image = await screenshot()
		colors.append(points.map(func(point): return image.get_pixelv(point)))
	return colors


func test_the_void_has_no_seam():
	add_backdrop(Color.WHITE)
	var layer = add(WarpPuddleLayer2D.new(), self, {"style": bare_style(Color.RED), "warp": 0.6})
	add(Camera2D.new(), self, {"ignore_rotation": false, "rotation": 0.3})
	for i in 5:
		# The last two are ellipses of different shapes, whose rectangles overlap.
		var puddle = add_puddle(layer, Vector2(mini(i, 3) * 57 - 110, i * 11 - 30), 14)
		puddle.transform = Transform2D(0.3, Vector2(1, maxi(i - 2, 1)), 0, puddle.position)
	for resolution in [1.0, 0.4, 0.47]:
		layer.resolution_scale = resolution
		var image = await screenshot()
		var wrong = 0
		for y in 180:
			for x in 320:
				var color = image.get_pixel(x, y)
				wrong += int(color.r8 < 101 or color.g8 > 103)
		check_equal(wrong, 0, "the number of pixels with no void or two at %f" % resolution)


func test_the_pool_stays_and_the_next_one_fades_in():
	add_backdrop(Color.GREEN)
	var layer = add(WarpPuddleLayer2D.new())
	var red = add_puddle(layer, Vector2(100, 90), 50)
	red.style = bare_style(Color.RED)
	var blue = add_puddle(layer, Vector2(190, 90), 50)
	blue.style = bare_style(Color.BLUE)
	var points = [Vector2i(100, 90), Vector2i(190, 90), Vector2i(5, 5)]

	layer.enter(red, 0.5)
	var colors = await film(points)
	check(colors.all(func(it): return it[0] == Color.RED), "the pool never changes")
	check_equal(colors[-1], [Color.RED, Color.BLACK, Color.BLACK], "inside")

	layer.enter(blue, 0.5)
	layer.exit_from(red, 0.5)
	colors = await film(points)
	for i in range(1, colors.size()):
		check(absf(colors[i][1].b - colors[i - 1][1].b) < 0.2, "the next pool comes gradually")
		check(absf(colors[i][0].r - colors[i - 1][0].r) < 0.2, "the last one goes gradually")
		check_equal(colors[i][2], Color.BLACK, "the world on the way across")
	check_equal(colors[-1], [Color.BLACK, Color.BLUE, Color.BLACK], "across")
