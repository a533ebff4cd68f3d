extends "../case.gd"
## Runs inside a copy of examples/godot-c.


func test_its_scene_shows_what_the_c_api_draws():
	# Over any other colour, sparks drawn in place would clip before the vignette dims them.
	RenderingServer.set_default_clear_color(Color.BLACK)
	var plain = await screenshot()
	var sprite = add(load("res://main.tscn").instantiate())
	sprite.set_process(false)
	sprite._process(2.5)
	var expected = reference(plain, "time=2.5 group= member=0,0,120,0 vignette=0.6")
	check(difference(await screenshot(), expected) <= 3, "it is within 3 levels")


func test_it_refuses_all_but_an_rgba_image():
	var rgb = Image.create_empty(8, 8, false, Image.FORMAT_RGB8)
	var texture = ImageTexture.create_from_image(
		Image.create_empty(8, 8, false, Image.FORMAT_RGBA8)
	)
	for wrong in [rgb, texture, null, 5]:
		PuddleExample.draw(wrong, 0.0)
		check_one_complaint("RGBA8")
