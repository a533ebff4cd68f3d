"""Colours, however they are given."""

from collections.abc import Collection
from string import hexdigits
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsFloat

from ._errors import InvalidError, real

ColorLike = str | Collection[SupportsFloat]


class Color(NamedTuple):
    """Straight sRGB and alpha, each from 0 to 1."""

    r: float
    g: float
    b: float
    a: float = 1.0

    @classmethod
    def from_hex(cls, text: str) -> "Color":
        """Reads "#rgb", "#rgba", "#rrggbb" or "#rrggbbaa"."""
        digits = text.strip().removeprefix("#")
        if len(digits) in (3, 4):
            digits = "".join(digit * 2 for digit in digits)
        if len(digits) not in (6, 8) or digits.strip(hexdigits):
            raise InvalidError(f'{text!r} is not a colour such as "#8c46ff" or "#8c46ff80"')
        return cls(*(byte / 255 for byte in bytes.fromhex(digits)))


if TYPE_CHECKING:

    class ColorField:
        """A field that is given any colour and holds a `Color`. Type checkers learn that from a descriptor."""

        def __init__(self, r: float, g: float, b: float, a: float) -> None: ...
        def __get__(self, instance: object, owner: type | None = None) -> Color: ...
        def __set__(self, instance: object, value: ColorLike) -> None: ...

else:
    ColorField = Color


def to_color(name: str, value: Any) -> Color:
    if isinstance(value, str):
        value = Color.from_hex(value)
    if not hasattr(value, "__len__") or len(value) not in (3, 4):
        raise InvalidError(f"{name} must be a Color, or three or four numbers from 0 to 1, not {value!r}")
    channels = [real(name, channel) for channel in value]
    # A tween's overshoot is clamped, but clamping (255, 128, 0) would quietly turn orange into yellow.
    if any(channel >= 2 for channel in channels):
        raise InvalidError(f"{name} is {value!r}, but channels run from 0 to 1; divide by 255, or use Color.from_hex")
    return Color(*(min(max(channel, 0.0), 1.0) for channel in channels))
