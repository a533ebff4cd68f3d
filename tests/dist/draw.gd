extends SceneTree
## Draws the scene of draw.c over black, and saves it as opaque RGBA.


func _initialize() -> void:
	var view := SubViewport.new()
	view.size = Vector2i(320, 180)
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	RenderingServer.set_default_clear_color(Color.BLACK)
	root.add_child(view)

	var layer := WarpPuddleLayer2D.new()
	layer.time = 1.5
	layer.speed_scale = 0
	var puddle := WarpPuddle2D.new()
	puddle.position = view.size / 2
	puddle.radius = 60
	puddle.color_seed = 7
	layer.add_child(puddle)
	view.add_child(layer)
	view.add_child(Vignette2D.new())

	for _frame: int in 3:
		await RenderingServer.frame_post_draw
	var image := view.get_texture().get_image()
	image.convert(Image.FORMAT_RGBA8)
	FileAccess.open("res://picture", FileAccess.WRITE).store_buffer(image.get_data())
	quit()
