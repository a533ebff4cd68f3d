"""What the caller says about where to draw."""

from dataclasses import KW_ONLY, dataclass
from typing import Literal, NamedTuple, get_args

from . import _abi
from ._errors import UINT32, InvalidError, integer

Order = Literal["RGBA", "BGRA", "RGBX", "BGRX", "RGB", "BGR"]
Alpha = Literal["straight", "premultiplied", "ignored", "layer"]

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


@dataclass(frozen=True, slots=True, eq=False)
class Target:
    """A picture, with the facts that it cannot tell itself. Pass it wherever a picture is taken.

    It neither copies nor locks the picture, so it may be made once and kept.

    Attributes:
        picture: An array, surface, image or writable buffer.
        size: Width and height in pixels, for a flat buffer.
        stride: Bytes from one row of a flat buffer to the next, if rows are padded.
        order: The channels of an array or buffer; red comes first unless this says otherwise. OpenCV's is "BGR".
            An X is a byte that is not alpha. A flat buffer has as many bytes a pixel as this has letters.
        alpha: What the fourth byte means. For an array or buffer it is "straight" unless this says otherwise.
            "ignored" is opaque colour, with the byte kept as it is. "layer" is premultiplied, with colour that may
            exceed alpha, for a texture blended with ONE, ONE_MINUS_SRC_ALPHA.
        bottom_up: The first row is the picture's lowest, as in OpenGL.
    """

    picture: object
    _: KW_ONLY
    size: tuple[int, int] | None = None
    stride: int | None = None
    order: Order | None = None
    alpha: Alpha | None = None
    bottom_up: bool = False

    def __post_init__(self) -> None:
        if self.size is not None:
            if not hasattr(self.size, "__len__") or len(self.size) != 2:
                raise InvalidError(f"size must be (width, height), not {self.size!r}")
            width, height = self.size
            object.__setattr__(self, "size", (integer("width", width, UINT32), integer("height", height, UINT32)))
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
