"""Pillow's images, which do not lend their memory."""

from typing import Any

from .._errors import InvalidError
from .._optional import loaded
from .._target import Alpha, Rect, Target
from .pixels import Copied, Result, Use, own_order

# Each mode's raw mode, and its alpha. Pillow keeps RGB in four bytes, so RGBX is the cheapest copy.
_MODES: dict[str, tuple[str, Alpha]] = {
    "RGBA": ("RGBA", "straight"),
    "RGBa": ("RGBa", "premultiplied"),
    "RGBX": ("RGBX", "ignored"),
    "RGB": ("RGBX", "ignored"),
}


def lend(image: Any, target: Target, use: Use[Result], writing: bool) -> Result:
    image.load()  # a file's mode and transparency may not be known before
    if image.mode not in _MODES:
        raise InvalidError(f"the image's mode is {image.mode}; use {_conversion(image)}")
    if image.mode == "RGB" and "transparency" in image.info:
        raise InvalidError(f"the image has a transparent colour (as in a PNG's tRNS); use {_conversion(image)}")
    raw_mode, alpha = _MODES[image.mode]

    def read(rect: Rect) -> bytearray:
        part = image if rect[2:] == image.size else image.crop(_box(rect))
        return bytearray(part.tobytes("raw", raw_mode))

    def write(rect: Rect, copy: bytearray) -> None:
        image.paste(loaded("PIL.Image").frombytes(image.mode, rect[2:], copy, "raw", raw_mode), _box(rect))

    return use(Copied(image.width, image.height, own_order(target, raw_mode.upper()), alpha, read, write))


def _box(rect: Rect) -> tuple[int, int, int, int]:
    return rect.x, rect.y, rect.x + rect.width, rect.y + rect.height


def _conversion(image: Any) -> str:
    """Code that makes a usable image of the same look. `convert` alone clips deep greys to white."""
    key = image.info.get("transparency")
    if image.mode.startswith("I") and isinstance(key, int):
        grey = 'image.convert("I").point([v // 257 for v in range(65536)], "L")'
        alpha = f'image.convert("I").point([255 * (v != {key}) for v in range(65536)], "L")'
        return f'Image.merge("LA", [{grey}, {alpha}]).convert("RGBA")'
    if image.mode.startswith("I;16"):
        return 'image.convert("I").point(lambda v: v / 257).convert("RGB")'
    if image.mode in ("I", "F"):
        return 'image.point(lambda v: v * 255 / white).convert("RGB"), where white is such as 1, 255 or 65535'
    if image.mode == "La":
        return 'image.convert("LA").convert("RGBA")'
    has_alpha = key is not None or image.mode in ("P", "PA", "LA")  # a palette may hold alpha
    return 'image.convert("RGBA")' if has_alpha else 'image.convert("RGB")'
