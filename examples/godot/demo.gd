extends Node2D
## Walk into a pool to go inside it, and over its rim to come out.

const WARP_SECONDS: float = 0.6

var _warp_tween: Tween

@onready var _layer: WarpPuddleLayer2D = $Puddles


func _ready() -> void:
	for pool: Pool in find_children("*", "Pool"):
		pool.body_entered.connect(_enter.bind(pool).unbind(1))
		pool.body_exited.connect(_leave.bind(pool).unbind(1))


func _enter(pool: Pool) -> void:
	_layer.active_group = pool.group
	_warp_to(1.0)


## The group stays active, so that its inside can fade out.
func _leave(pool: Pool) -> void:
	if _layer.active_group == pool.group and is_inside_tree():
		_warp_to(0.0)


func _warp_to(warp: float) -> void:
	if _warp_tween:
		_warp_tween.kill()
	_warp_tween = create_tween().set_trans(Tween.TRANS_SINE)
	_warp_tween.tween_property(_layer, ^"warp", warp, WARP_SECONDS)
