extends "../case.gd"
## Kept shapes and has_point, against the physics server.

var layer
var area
var group
var puddle


func _ready():
	layer = add(WarpPuddleLayer2D.new(), self, {"position": Vector2(7, 3)})
	area = add(Area2D.new(), layer, {"rotation": 0.4})
	group = add(WarpPuddleGroup2D.new(), layer, {"scale": Vector2(2, 2)})
	var shared = CircleShape2D.new()
	for center in [Vector2(30, 5), Vector2.ZERO]:
		puddle = add_puddle(group, center, 20)
		puddle.collision_shape = add(CollisionShape2D.new(), area, {"shape": shared})


## Returns how many points of a grid are inside.
func check_agree(what):
	await physics_frames(3)
	var query = PhysicsPointQueryParameters2D.new()
	query.collide_with_areas = true
	var inside = 0
	var wrong = 0
	for i in 900:
		query.position = Vector2(i % 30 * 7.3 - 90, floori(i / 30.0) * 6.1 - 80)
		var is_hit = not get_world_2d().direct_space_state.intersect_point(query).is_empty()
		inside += int(is_hit)
		wrong += int(is_hit != group.has_point(query.position))
	check_equal(wrong, 0, "the number of disagreements " + what)
	return inside


func test_the_shapes_follow_every_change():
	var changes = [
		[puddle, "radius", 31.0],
		[puddle, "position", Vector2(-12, 9)],
		[group, "scale", Vector2(1.5, 1.5)],
		[layer, "y_scale", 0.5],
		[puddle, "radius", 0.0],
		[puddle, "radius", 12.0],
		[puddle, "visible", false],
		[puddle, "visible", true],
	]
	var inside = await check_agree("at first")
	for change in changes:
		change[0].set(change[1], change[2])
		var before = inside
		inside = await check_agree("after a change of " + change[1])
		check(inside > 0 and inside != before, change[1] + " changes the shape")
	area.position.x += 50
	check_equal(await check_agree("when the body moves alone"), inside, "the points inside")
	puddle.free()
	check(await check_agree("when a puddle is freed") < inside, "its shape has gone too")


func test_a_shape_may_be_freed_or_lie_above_its_puddle():
	puddle.collision_shape.free()
	puddle.radius = 5
	check_equal(puddle.collision_shape, null, "the freed shape")
	var shape = add(CollisionShape2D.new(), area)
	add_puddle(shape, Vector2(4, 0), 9).collision_shape = shape
	await physics_frames(3)
	check_equal([shape.shape.radius, shape.position], [9.0, Vector2.ZERO], "the shape")
