extends Area2D
## Takes the player into a pool and out again. The pool's puddles keep this area's shapes in step.

@export var layer: WarpPuddleLayer2D
## A WarpPuddleGroup2D, or a lone WarpPuddle2D.
@export var pool: Node2D


func _ready() -> void:
	body_entered.connect(func(_body: Node2D) -> void: layer.enter(pool))
	body_exited.connect(func(_body: Node2D) -> void: layer.exit_from(pool))
