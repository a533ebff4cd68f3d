extends Node
## An autoload that plays the demo: into the lake and out again.
## With SCREENSHOT set, it saves both views side by side.


func _ready() -> void:
	await get_tree().create_timer(0.2).timeout
	var layer: WarpPuddleLayer2D = get_tree().current_scene.get_node("Puddles")
	var outside: Image = await screenshot()
	await walk(&"ui_right")
	var inside: Image = await screenshot()
	var went_in: bool = layer.warp == 1.0 and layer.active_group == layer.get_node("Lake/Group")
	await walk(&"ui_left")
	var is_dark: bool = outside.get_pixel(20, 270).g > 0.15 and inside.get_pixel(20, 270).g == 0.0

	if OS.has_environment("SCREENSHOT"):
		var both: Image = Image.create_empty(1920, 540, false, outside.get_format())
		both.blit_rect(outside, Rect2i(0, 0, 960, 540), Vector2i.ZERO)
		both.blit_rect(inside, Rect2i(0, 0, 960, 540), Vector2i(960, 0))
		both.convert(Image.FORMAT_RGB8)
		both.save_png(OS.get_environment("SCREENSHOT"))
	print("PASSED" if went_in and is_dark and layer.warp == 0.0 else "FAILED")
	get_tree().quit()


func walk(action: StringName) -> void:
	Input.action_press(action)
	await get_tree().create_timer(1.0, true, true).timeout
	Input.action_release(action)
	await get_tree().create_timer(0.8).timeout


func screenshot() -> Image:
	await RenderingServer.frame_post_draw
	return get_viewport().get_texture().get_image()
