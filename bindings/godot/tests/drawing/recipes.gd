extends "../case.gd"
## Runs the scripts of docs/godot.md, each in the tree that the page describes.

var level
var layer


func _ready():
	level = Node2D.new()
	add(
		ColorRect.new(), level, {"name": "Ground", "color": Color.GREEN, "size": Vector2(2000, 180)}
	)
	layer = add(
		WarpPuddleLayer2D.new(), level, {"name": "Puddles", "style": bare_style(Color.BLUE)}
	)


## The first script under a heading.
func recipe(heading):
	var page = FileAccess.get_file_as_string(OS.get_environment("GODOT_PAGE"))
	var script = GDScript.new()
	var section = page.get_slice("# %s\n" % heading, 1)
	script.source_code = section.get_slice("```gdscript\n", 1).get_slice("```", 0)
	check_equal(script.reload(), OK, "the status of " + heading)
	return script


func add_figure(parent, figure_name, place, color):
	var figure = add(Node2D.new(), parent, {"name": figure_name, "position": place})
	add(
		ColorRect.new(),
		figure,
		{"color": color, "size": Vector2(20, 20), "position": Vector2(-10, -10)}
	)
	return figure


func test_going_in_and_out():
	var player = add(CharacterBody2D.new(), level, {"position": Vector2(0, 90)})
	add(CollisionShape2D.new(), player, {"shape": CircleShape2D.new(), "shape:radius": 2.0})
	var pools = []
	for x in [100, 180]:
		var area = add(Area2D.new(), layer)
		pools.append(add_puddle(area, Vector2(x, 90), 50))
		pools[-1].collision_shape = add(CollisionShape2D.new(), area)
		area.set_script(recipe("Going in and out"))
		area.layer = layer
		area.pool = pools[-1]
	add(level)

	for stop in [[100, 0], [140, 1], [100, 0], [140, 1], [180, 1], [300, null]]:
		player.position.x = stop[0]
		await frames(15)
		var pool = null if stop[1] == null else pools[stop[1]]
		check_equal([layer.get_active_pool(), layer.warp], [pool, float(pool != null)], "the state")


func test_y_sorted_characters():
	layer.position.y = 150
	add_puddle(layer, Vector2(100, -100), 40)
	add_figure(level, "Player", Vector2(100, 50), Color.RED)
	level.y_sort_enabled = true
	add(level)
	check_equal(
		(await screenshot()).get_pixel(100, 50), Color.BLUE, "the player without the recipe"
	)
	level.set_script(recipe("Y-sorted characters"))
	remove_child(level)
	level.request_ready()
	add(level)
	var image = await screenshot()
	check_equal([image.get_pixel(100, 50), image.get_pixel(100, 75)], [Color.RED, Color.BLUE], "it")


func test_hiding_the_world_but_keeping_the_player():
	var pool = add_puddle(layer, Vector2(100, 90), 40)
	add_figure(add(Node2D.new(), level, {"name": "Scenery"}), "Tree", Vector2(200, 90), Color.WHITE)
	add_figure(level, "Player", Vector2(100, 90), Color.RED)
	level.set_script(recipe("Hiding the world but keeping the player"))
	add(level)
	check_equal((await screenshot()).get_pixel(200, 90), Color.WHITE, "the tree from outside")
	layer.enter(pool, 0.2)
	await layer.entered
	var image = await screenshot()
	var colors = [200, 100, 125, 300].map(func(x): return image.get_pixel(x, 90))
	check_equal(colors, [Color.BLACK, Color.RED, Color.BLUE, Color.BLACK], "the view from inside")


func test_split_screen():
	var near = add_puddle(layer, Vector2(80, 90), 30)
	add_puddle(layer, Vector2(1040, 90), 30)
	var screen = HBoxContainer.new()
	var views = []
	for side in ["Left", "Right"]:
		var container = add(SubViewportContainer.new(), screen, {"name": side})
		views.append(
			add(SubViewport.new(), container, {"name": "View", "size": Vector2i(158, 180)})
		)
	add(level, views[0], {"name": "Level"})
	add(WarpPuddleLayer2D.new(), views[1], {"name": "Puddles"})
	var camera = add(Camera2D.new(), views[1], {"position": Vector2(1000, 90)})
	screen.set_script(recipe("Split screen"))
	add(screen)

	layer.enter(near, 0)
	await frames()
	var left = await screenshot(views[0])
	var right = await screenshot(views[1])
	check_equal([left.get_pixel(80, 90), left.get_pixel(5, 5)], [Color.BLUE, Color.BLACK], "left")
	check_equal(
		[right.get_pixel(120, 90), right.get_pixel(60, 90)], [Color.BLUE, Color.GREEN], "right"
	)
	camera.position.x = 80
	check_equal((await screenshot(views[1])).get_pixel(5, 5), Color.GREEN, "the other's void")
