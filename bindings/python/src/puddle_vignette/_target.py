"""What the caller says about where to draw."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

from . import _abi
from ._errors import INT64, UINT32, InvalidError, flag, integer
from ._pickles import Growable

Order = Literal["RGBA", "BGRA", "RGBX", "BGRX", "RGB", "BGR"]
Alpha = Literal["straight", "premultiplied", "ignored", "layer"]
_LowerCaseOrder = Literal["rgba", "bgra", "rgbx", "bgrx", "rgb", "bgr"]

ORDERS = get_args(Order)
ALPHAS = {
    "straight": _abi.PV_ALPHA_STRAIGHT,
    "premultiplied": _abi.PV_ALPHA_PREMULTIPLIED,
    "ignored": _abi.PV_ALPHA_IGNORED,
    "layer": _abi.PV_ALPHA_LAYER,
}


class Rect(NamedTuple):
    """A rectangle of pixels, from the picture's top left. It is false when it is empty."""

    x: int
    y: int
    width: int
    height: int

    def __bool__(self) -> bool:
        return self.width > 0 and self.height > 0


EMPTY = Rect(0, 0, 0, 0)


def to_rect(name: str, value: Iterable[int]) -> Rect:
    try:
        return Rect(*(integer(name, number, INT64) for number in value))
    except (TypeError, ValueError):
        raise InvalidError(f"{name} must be four integers (x, y, width, height), not {value!r}") from None


def to_size(value: Sequence[int]) -> tuple[int, int]:
    if not hasattr(value, "__len__") or len(value) != 2:
        raise InvalidError(f"size must be (width, height), not {value!r}")
    width, height = value
    return integer("width", width, UINT32), integer("height", height, UINT32)


def intersect(a: Rect, b: Rect) -> Rect:
    left, top = max(a.x, b.x), max(a.y, b.y)
    right, bottom = min(a.x + a.width, b.x + b.width), min(a.y + a.height, b.y + b.height)
    return Rect(left, top, right - left, bottom - top) or EMPTY


def enclose(rects: Iterable[Rect]) -> Rect:
    edges = [(x, y, x + width, y + height) for x, y, width, height in filter(None, rects)]
    if not edges:
        return EMPTY
    lefts, tops, rights, bottoms = zip(*edges, strict=True)
    return Rect(min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops))


@dataclass(frozen=True, eq=False)
class Target(Growable):
    """A picture, with the facts that it cannot tell itself. Pass it wherever a picture is taken.

    It neither copies nor locks the picture, so it may be made once and kept.

    Attributes:
        picture: An array, surface, image or buffer.
        size: Width and height in pixels, for a flat buffer or a window.
        stride: Bytes from one row of a flat buffer to the next, if rows are padded.
        order: The channels of an array or buffer; red comes first unless this says otherwise. OpenCV's is "BGR".
            An X is a byte that is not alpha. A flat buffer has as many bytes a pixel as this has letters.
        alpha: What the fourth byte means. For an array or buffer it is "straight" unless this says otherwise.
            "ignored" is opaque colour, with the byte kept as it is. "layer" is premultiplied, with colour that may
            exceed alpha, for a texture blended with ONE, ONE_MINUS_SRC_ALPHA.
        bottom_up: The first row is the picture's lowest, as in OpenGL.
        window: (x, y, width, height): `picture` holds only this rectangle of a whole picture of the given `size`.
            It gets the bytes that a whole draw would put there. Clips and results are in the whole's coordinates.
        linear: The pixels, with "layer" or "straight" alpha, will be decoded from sRGB and blended in linear light.
    """

    picture: object
    _: KW_ONLY
    size: tuple[int, int] | None = None
    stride: int | None = None
    order: Order | None = None
    alpha: Alpha | None = None
    bottom_up: bool = False
    window: Rect | None = None
    linear: bool = False

    if TYPE_CHECKING:  # the fields are given in more forms than they keep

        def __init__(
            self,
            picture: object,
            *,
            size: Sequence[int] | None = None,
            stride: int | None = None,
            order: Order | _LowerCaseOrder | None = None,
            alpha: Alpha | None = None,
            bottom_up: bool = False,
            window: Iterable[int] | None = None,
            linear: bool = False,
        ) -> None: ...

    def __post_init__(self) -> None:
        if self.size is not None:
            object.__setattr__(self, "size", to_size(self.size))
        if self.stride is not None:
            object.__setattr__(self, "stride", integer("stride", self.stride, UINT32) or None)
        if self.order is not None:
            if str(self.order).upper() not in ORDERS:
                raise InvalidError(f"order must be one of {', '.join(ORDERS)}, not {self.order!r}")
            object.__setattr__(self, "order", self.order.upper())
        if self.alpha is not None:
            if str(self.alpha).lower() not in ALPHAS:
                raise InvalidError(f"alpha must be one of {', '.join(ALPHAS)}, not {self.alpha!r}")
            object.__setattr__(self, "alpha", self.alpha.lower())
        object.__setattr__(self, "bottom_up", flag("bottom_up", self.bottom_up))
        object.__setattr__(self, "linear", flag("linear", self.linear))
        if self.window is not None:
            window = to_rect("window", self.window)
            if self.size is None:
                raise InvalidError("a window needs the whole picture's size; pass size=(width, height)")
            x, y, width, height = window
            if min(window) < 0 or x + width > self.size[0] or y + height > self.size[1]:
                raise InvalidError(f"window is {tuple(window)}, which does not lie inside a size of {self.size}")
            object.__setattr__(self, "window", window)

    def _check_size(self, width: int, height: int) -> None:
        """Refuses pixels that are not of the size that was stated."""
        if self.window is not None:
            if self.window[2:] != (width, height):
                raise InvalidError(f"window is {tuple(self.window)}, but the picture is {width} wide and {height} high")
        elif self.size is not None and self.size != (width, height):
            raise InvalidError(f"size is {self.size}, but the picture is {width} wide and {height} high; omit size")
