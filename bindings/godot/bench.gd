extends SceneTree
## Prints the median cost of a 1080p frame: gathering the nodes, drawing and uploading.
## In a project with the addon: godot --rendering-driver opengl3 -s path/to/bench.gd

const FRAMES: int = 100
const LAKE: Array[Vector3] = [Vector3(0, 0, 160), Vector3(140, 80, 110), Vector3(-120, 90, 90)]

var _began: int
var _costs: Array[int] = []
var _viewport: SubViewport = SubViewport.new()


func _initialize() -> void:
	await process_frame
	_viewport.size = Vector2i(1920, 1080)
	root.add_child(_viewport)
	# The nodes do their work on this signal, between this listener and that of _measure.
	RenderingServer.frame_pre_draw.connect(func() -> void: _began = Time.get_ticks_usec())

	var small: Array[Vector3] = [Vector3(0, 0, 20)]
	var lakes: Array[Vector2] = [Vector2(400, 350), Vector2(1000, 700), Vector2(1500, 350)]
	print("| frame | classic | deep | deep, resolution_scale 0.5 |")
	await _row("no puddle in view", LAKE, [Vector2(9000, 0)])
	await _row("one puddle of radius 20", small, [Vector2(960, 540)])
	await _row("two, in opposite corners", small, [Vector2(40, 40), Vector2(1880, 1040)])
	await _row("one that fills the screen", [Vector3(0, 0, 1200)], [Vector2(960, 540)])
	await _row("three lakes", LAKE, lakes)
	await _row("halfway into one of them", LAKE, lakes, 0.5)
	await _row("inside it", LAKE, lakes, 1.0)

	for property: NodePath in [^"opacity", ^"style:roundness"]:
		var vignette: Vignette2D = Vignette2D.new()
		vignette.style = VignetteStyle.new()
		vignette.create_tween().tween_property(vignette, property, 0.5, 100.0)
		print("a vignette whose %s changes: %s" % [property, await _measure(vignette)])
	quit()


## A group of these circles at each place.
func _row(title: String, circles: Array[Vector3], places: Array[Vector2], warp: float = 0) -> void:
	var cells: Array[String] = [title]
	for look: Array in [["classic", 1.0], ["deep", 1.0], ["deep", 0.5]]:
		var layer: WarpPuddleLayer2D = WarpPuddleLayer2D.new()
		layer.style = WarpPuddleStyle.new()
		layer.style.preset = look[0]
		layer.resolution_scale = look[1]
		layer.warp = warp
		for place: Vector2 in places:
			layer.active_group = _add_group(layer, circles, place)
		cells.append(await _measure(layer))
	print("| %s |" % " | ".join(cells))


func _add_group(layer: Node, circles: Array[Vector3], place: Vector2) -> WarpPuddleGroup2D:
	var group: WarpPuddleGroup2D = WarpPuddleGroup2D.new()
	group.position = place
	layer.add_child(group)
	for circle: Vector3 in circles:
		var puddle: WarpPuddle2D = WarpPuddle2D.new()
		puddle.position = Vector2(circle.x, circle.y)
		puddle.radius = circle.z
		group.add_child(puddle)
	return group


## Frees the node.
func _measure(node: Node2D) -> String:
	_viewport.add_child(node)
	RenderingServer.frame_pre_draw.connect(_stop_clock)
	_costs.clear()
	while _costs.size() < FRAMES:
		await process_frame
	RenderingServer.frame_pre_draw.disconnect(_stop_clock)
	node.free()
	_costs.sort()
	return "%.2f ms" % (_costs[FRAMES >> 1] / 1000.0)


func _stop_clock() -> void:
	_costs.append(Time.get_ticks_usec() - _began)
