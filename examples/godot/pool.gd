class_name Pool
extends Area2D
## An area with the shape of the puddles in its group.

@export var group: WarpPuddleGroup2D


func _ready() -> void:
	for puddle: WarpPuddle2D in group.get_children():
		var circle: CircleShape2D = CircleShape2D.new()
		circle.radius = puddle.radius
		var collision: CollisionShape2D = CollisionShape2D.new()
		collision.shape = circle
		add_child(collision)
		collision.global_transform = puddle.global_transform
