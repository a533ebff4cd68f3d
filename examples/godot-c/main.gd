extends Sprite2D
## Shows what the extension draws. The scene's material blends it as a premultiplied layer.

var _image: Image = Image.create_empty(640, 360, false, Image.FORMAT_RGBA8)
var _texture: ImageTexture = ImageTexture.create_from_image(_image)
var _time: float = 0.0


func _ready() -> void:
	texture = _texture


func _process(delta: float) -> void:
	_time += delta
	PuddleExample.draw(_image, _time)
	_texture.update(_image)
