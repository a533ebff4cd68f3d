extends SceneTree
## Prints the median cost of a 1080p frame: gathering the nodes, drawing and uploading.
## In a project with the addon: godot --rendering-driver opengl3 -s path/to/bench.gd

const FRAMES: int = 200

var _began: int
var _costs: Array[int] = []


func _initialize() -> void:
	# The nodes do their work on this signal, between these two listeners.
	RenderingServer.frame_pre_draw.connect(func() -> void: _began = Time.get_ticks_usec())
	await process_frame
	var viewport: SubViewport = SubViewport.new()
	viewport.size = Vector2i(1920, 1080)
	root.add_child(viewport)
	var layer: WarpPuddleLayer2D = WarpPuddleLayer2D.new()
	var vignette: Vignette2D = Vignette2D.new()
	viewport.add_child(layer)
	viewport.add_child(vignette)
	for place: Vector2 in [Vector2(400, 350), Vector2(1000, 700), Vector2(1500, 350)]:
		layer.active_group = _add_group(layer, place)
	RenderingServer.frame_pre_draw.connect(
		func() -> void: _costs.append(Time.get_ticks_usec() - _began)
	)

	for scale: float in [1.0, 0.5]:
		print("resolution_scale ", scale)
		layer.resolution_scale = scale
		vignette.resolution_scale = scale
		for warp: float in [0.0, 0.5, 1.0]:
			layer.warp = warp
			await _measure("warp %.1f" % warp)
		layer.warp = 0.0
		layer.position.x = 9000.0
		await _measure("no puddle in view")
		var fade: Tween = create_tween()
		fade.tween_property(vignette, ^"opacity", 1.0, 1000.0)
		await _measure("a changing vignette")
		fade.kill()
		layer.position.x = 0.0
	quit()


func _add_group(layer: WarpPuddleLayer2D, place: Vector2) -> WarpPuddleGroup2D:
	var group: WarpPuddleGroup2D = WarpPuddleGroup2D.new()
	group.position = place
	layer.add_child(group)
	for circle: Vector3 in [Vector3(0, 0, 160), Vector3(140, 80, 110), Vector3(-120, 90, 90)]:
		var puddle: WarpPuddle2D = WarpPuddle2D.new()
		puddle.position = Vector2(circle.x, circle.y)
		puddle.radius = circle.z
		group.add_child(puddle)
	return group


func _measure(title: String) -> void:
	_costs.clear()
	while _costs.size() < FRAMES:
		await process_frame
	_costs.sort()
	print("  %-20s %5.2f ms" % [title, _costs[FRAMES >> 1] / 1000.0])
