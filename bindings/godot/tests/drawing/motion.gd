extends "../case.gd"
## A puddle against a sibling that the engine places. The suite runs at a fixed 20 frames a second.

var carrier
var puddle
var square
var step = Vector2.ZERO


func _ready():
	add_backdrop(Color.BLACK)
	var layer = add(WarpPuddleLayer2D.new(), self, {"style": bare_style(Color.RED)})
	layer.position = Vector2(0.3, 0.4)
	carrier = add(Node2D.new(), layer, {"position": Vector2(40.4, 60.3)})
	puddle = add_puddle(carrier, Vector2(0.3, 0.3), 14)
	square = add(Polygon2D.new(), carrier, {"color": Color.GREEN, "position": puddle.position})
	square.polygon = [Vector2(-3, -3), Vector2(3, -3), Vector2(3, 3), Vector2(-3, 3)]


func _exit_tree():
	get_tree().physics_interpolation = false
	Engine.physics_ticks_per_second = 60
	get_window().snap_2d_transforms_to_pixel = false


func _physics_process(_delta):
	carrier.position += step


## Returns the centre of the square.
func check_together(tolerance):
	var image = await screenshot()
	var disc = Vector3.ZERO
	var inner = Vector3.ZERO
	for y in range(30, 110):
		for x in 320:
			var color = image.get_pixel(x, y)
			disc += Vector3(x + 0.5, y + 0.5, 1) * (color.r + color.g)
			inner += Vector3(x + 0.5, y + 0.5, 1) * color.g
	var gap = (disc / disc.z).distance_to(inner / inner.z)
	check(gap < tolerance, "the puddle is %f pixels from its sibling" % gap)
	return Vector2(inner.x, inner.y) / inner.z


func test_physics_interpolation():
	get_tree().physics_interpolation = true
	# Several frames to a tick, and then several ticks to a frame.
	for ticks in [7, 47]:
		Engine.physics_ticks_per_second = ticks
		step = Vector2(9, 0)
		var greatest_lag = 0.0
		for i in 7:
			var center = await check_together(0.8)
			greatest_lag = maxf(greatest_lag, square.global_position.x - center.x)
		check(greatest_lag > 3, "the engine interpolates")
		carrier.position.x = 40
		carrier.reset_physics_interpolation()
		await check_together(0.8)
	step = Vector2.ZERO
	await check_together(0.8)


func test_physics_interpolation_of_a_rigid_body():
	get_tree().physics_interpolation = true
	Engine.physics_ticks_per_second = 7
	var body = add(RigidBody2D.new(), carrier.get_parent(), {"gravity_scale": 0.0})
	body.linear_velocity = Vector2(80, 0)
	carrier.reparent(body)
	for i in 10:
		await check_together(0.8)
	check(body.position.x > 10, "the body moved")


func test_pixel_snapping():
	get_window().snap_2d_transforms_to_pixel = true
	var camera = add(Camera2D.new(), self, {"position": Vector2(160, 90)})
	for i in 8:
		carrier.position += Vector2(0.37, 0.21)
		camera.position += Vector2(0.29, -0.13)
		camera.zoom = Vector2.ONE * (1.0 if i < 4 else 1.05)
		carrier.y_sort_enabled = i % 2 == 0
		square.scale = Vector2.ONE / camera.zoom
		await check_together(0.05 if i < 4 else 0.6)
