@tool
extends EditorPlugin
## Adds nodes as a user would, checks what the editor shows, and quits.

const SPOT = Vector2(100, 90)

var is_ok = true
var scene


func _ready():
	await settle()
	var packed = PackedScene.new()
	var blank = Node2D.new()
	blank.name = "Scene"
	packed.pack(blank)
	blank.free()
	ResourceSaver.save(packed, "res://edited.tscn")
	EditorInterface.open_scene_from_path("res://edited.tscn")
	EditorInterface.set_main_screen_editor("2D")
	await settle()
	scene = EditorInterface.get_edited_scene_root()

	await check_previews_and_warnings()
	await check_help()
	print("PASSED" if is_ok else "FAILED")
	get_tree().quit()


func check_previews_and_warnings():
	var plain = await color_at(SPOT)
	var puddle = add(WarpPuddle2D.new(), scene)
	puddle.position = SPOT
	check(await color_at(SPOT) != plain, "a puddle shows by itself")
	check("among its ancestors" in warnings(), "a puddle asks for a layer")

	var layer = add(WarpPuddleLayer2D.new(), scene)
	var group = add(WarpPuddleGroup2D.new(), layer)
	await settle()
	check("nothing to draw" in warnings(), "an empty layer says so")
	check("no shape" in warnings(), "an empty group says so")

	puddle.reparent(group)
	check(await color_at(SPOT) != plain, "a layer shows its puddle")
	check(warnings() == "", "a sound scene has no warning")
	var uploads = layer.get_upload_count()
	await settle()
	check(uploads > 0 and layer.get_upload_count() == uploads, "an idle editor uploads nothing")
	check(layer.time == 0, "the saved time stays")

	layer.style = WarpPuddleStyle.new()
	layer.style.nebula_base = Color.RED
	check((await color_at(SPOT)).r > 0.3, "a change of style shows")
	layer.warp = 0.1
	puddle.scale.x = 2
	await settle()
	check("Active Group" in warnings(), "warp asks for a group")
	check("uneven scale" in warnings(), "a puddle stays round")

	add(Vignette2D.new(), scene)
	check((await color_at(Vector2(315, 175))).v < plain.v * 0.6, "the game's corner is shaded")
	check(await color_at(Vector2(330, 190)) == plain, "the editor's own view is not")


func check_help():
	var pages = {
		"WarpPuddle2D": "before the node's scale",
		"WarpPuddleGroup2D": "one pool",
		"WarpPuddleLayer2D": "clock of the animation",
		"WarpPuddleStyle": "sparks along the rim",
		"Vignette2D": "How dark",
		"VignetteStyle": "Hides banding",
	}
	for type in pages:
		EditorInterface.get_script_editor().goto_help("class_name:" + type)
		await get_tree().process_frame
		var labels = EditorInterface.get_script_editor().find_children(
			"*", "RichTextLabel", true, false
		)
		var has_page = labels.any(func(label): return pages[type] in label.get_parsed_text())
		check(has_page, type + " has its help")


func check(condition, what):
	print("ok   " if condition else "FAIL ", what)
	is_ok = is_ok and condition


func add(node, parent):
	parent.add_child(node, true)
	node.owner = scene
	return node


## The scene dock takes half a second to show a change of warnings.
func settle():
	await get_tree().create_timer(0.7).timeout
	for i in 3:
		await get_tree().process_frame


func color_at(point):
	await settle()
	var viewport = EditorInterface.get_editor_viewport_2d()
	return viewport.get_texture().get_image().get_pixelv(viewport.global_canvas_transform * point)


## The tooltips of the warning signs in the scene dock.
func warnings():
	var dock = get_tree().root.find_children("*", "SceneTreeDock", true, false)[0]
	var text = ""
	for tree in dock.find_children("*", "Tree", true, false):
		var item = tree.get_root() if tree.is_visible_in_tree() else null
		while item:
			for button in item.get_button_count(0):
				var tooltip = item.get_button_tooltip_text(0, button)
				if "warning" in tooltip:
					text += " ".join(tooltip.replace("\n", " ").split(" ", false))
			item = item.get_next_in_tree()
	return text
