"""The look of each effect, and its passage to and from the C structs."""

# ruff: noqa: RUF009 (a Color is immutable, so it is a safe default)

from ctypes import Structure, c_float, sizeof
from dataclasses import dataclass, fields
from numbers import Real
from string import hexdigits
from typing import Any, NamedTuple, TypeVar

from . import _abi
from ._errors import UINT32, InvalidError, integer

_Style = TypeVar("_Style", "VignetteStyle", "PuddleStyle")
_FLAGS = {"dither": _abi.PV_VIGNETTE_DITHER, "merge_rims": _abi.PV_PUDDLE_MERGE_RIMS}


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


@dataclass(frozen=True, slots=True, kw_only=True)
class VignetteStyle:
    """The look of the vignette. Vary one with `dataclasses.replace`.

    Attributes:
        color: Its alpha is ignored: that is the renderer's vignette opacity.
        center_x, center_y: As fractions of the picture, from -4 to 5.
        inner_radius: Where the shade begins, as a fraction of the shorter edge, from 0 to 16.
        outer_radius: Where it is full, as a fraction of half the diagonal, from 0 to 16.
        roundness: From 1, circles, down to 0, ellipses of the picture's aspect.
        smoothness: From 0, a linear ramp, up to 1, smoothstep.
        dither: Hides banding with a fixed pattern.
    """

    color: Color = Color(0, 0, 0)
    center_x: float = 0.5
    center_y: float = 0.5
    inner_radius: float = 0.2
    outer_radius: float = 1.0
    roundness: float = 1.0
    smoothness: float = 0.0
    dither: bool = False

    def __post_init__(self) -> None:
        _normalise(self)


@dataclass(frozen=True, slots=True, kw_only=True)
class PuddleStyle:
    """The look of the puddles. Vary one with `dataclasses.replace`.

    Attributes:
        halo, glow, edge, arc: The decorations of the rim. An alpha of 0 turns one off.
        nebula_base, nebula_primary, nebula_secondary, nebula_accent: The nebula's colours; alpha is ignored.
        nebula_seed: Lays out its clouds and stars. A change of any `nebula_` field rebuilds the texture.
        arcs_per_member: From 0 to 64.
        halo_reach: The halo's outer radius, from 1 to 4 times the member's.
        glow_width, edge_width, arc_width: From 0 to 256 view units.
        pulse_depth: How far the glow's width pulses, from 0 to 0.5.
        ripple_alpha: The strength of the second nebula layer, from 0 to 1.
        merge_rims: Draws only the outline of each group, in place of a full ring for each member.
    """

    halo: Color = Color(140 / 255, 70 / 255, 255 / 255, 0.45)
    glow: Color = Color(160 / 255, 90 / 255, 255 / 255, 0.4)
    edge: Color = Color(222 / 255, 196 / 255, 255 / 255, 0.95)
    arc: Color = Color(190 / 255, 215 / 255, 255 / 255, 0.9)
    nebula_base: Color = Color(5 / 255, 4 / 255, 16 / 255)
    nebula_primary: Color = Color(78 / 255, 52 / 255, 190 / 255)
    nebula_secondary: Color = Color(16 / 255, 38 / 255, 122 / 255)
    nebula_accent: Color = Color(132 / 255, 26 / 255, 88 / 255)
    nebula_seed: int = 0x5EED
    arcs_per_member: int = 4
    halo_reach: float = 1.35
    glow_width: float = 8.0
    edge_width: float = 2.0
    arc_width: float = 1.5
    pulse_depth: float = 0.15
    ripple_alpha: float = 0.35
    merge_rims: bool = False

    def __post_init__(self) -> None:
        _normalise(self)


def to_native(style: _Style, expected: type[_Style], native_type: type[Structure]) -> Structure:
    if not isinstance(style, expected):
        raise TypeError(f"style must be a {expected.__name__} or None, not {type(style).__name__}")
    values = {field.name: getattr(style, field.name) for field in fields(style)}
    flags = sum(bit for name, bit in _FLAGS.items() if values.pop(name, False))
    return native_type(struct_size=sizeof(native_type), flags=flags, **values)


def from_native(native: Structure, style_type: type[_Style]) -> _Style:
    def read(name: str) -> Any:
        if name in _FLAGS:
            return native.flags & _FLAGS[name]
        value = getattr(native, name)
        return (value.r, value.g, value.b, value.a) if isinstance(value, _abi.PvColor) else value

    return style_type(**{field.name: read(field.name) for field in fields(style_type)})


def _normalise(style: VignetteStyle | PuddleStyle) -> None:
    """Gives each field the value that the library will keep, so that a style read back equals the one that was set."""
    for field in fields(style):
        name, value = field.name, getattr(style, field.name)
        if field.type is Color:
            value = _color(name, value)
        elif field.type is int:
            value = integer(name, value, UINT32)
        else:
            value = bool(value) if field.type is bool else _single(name, value)
        object.__setattr__(style, name, value)


def _color(name: str, value: Any) -> Color:
    if isinstance(value, str):
        value = Color.from_hex(value)
    if not hasattr(value, "__len__") or len(value) not in (3, 4):
        raise InvalidError(f"{name} must be a Color, or three or four numbers from 0 to 1, not {value!r}")
    channels = [_single(name, channel) for channel in value]
    # A tween's overshoot is clamped, but clamping (255, 128, 0) would quietly turn orange into yellow.
    if any(channel >= 2 for channel in channels):
        raise InvalidError(f"{name} is {value!r}, but channels run from 0 to 1; divide by 255, or use Color.from_hex")
    return Color(*(min(max(channel, 0.0), 1.0) for channel in channels))


def _single(name: str, value: object) -> float:
    """The shortest decimal that is the same C float as `value`: 0.2, and not 0.20000000298023224."""
    if not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {value!r}")
    single = c_float(float(value)).value
    decimals = (float(f"{single:.{digits}g}") for digits in range(6, 10))
    return next((decimal for decimal in decimals if c_float(decimal).value == single), single)
