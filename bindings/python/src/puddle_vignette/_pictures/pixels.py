"""The two forms in which a picture hands over its pixels."""

from collections.abc import Callable
from ctypes import sizeof
from dataclasses import dataclass
from typing import Any, TypeVar

from .. import _abi
from .._errors import InvalidError
from .._target import ALPHAS, Alpha, Rect, Target
from .address import address_of

_TARGET_SIZE = sizeof(_abi.PvTarget)
_FORMATS = {
    ("R", 4): _abi.PV_FORMAT_RGBA8,
    ("B", 4): _abi.PV_FORMAT_BGRA8,
    ("R", 3): _abi.PV_FORMAT_RGB8,
    ("B", 3): _abi.PV_FORMAT_BGR8,
}


@dataclass(slots=True)
class Rows:
    """Pixels that the library can use where they lie.

    Attributes:
        address: Of the first row.
        step: Bytes from a row to the next. It may be negative.
        order: A letter for each byte of a pixel, such as "BGR", "BGRX" or "RGBA".
        alpha: What an A means, unless the caller's `Target` says otherwise.
        clip: The picture's own, if it has one.
    """

    address: int
    width: int
    height: int
    step: int
    order: str
    alpha: Alpha = "straight"
    clip: Rect | None = None

    def part(self, rect: Rect) -> "Rows":
        address = self.address + rect.y * self.step + rect.x * len(self.order)
        return Rows(address, rect.width, rect.height, self.step, self.order, self.alpha)

    def to_native(self, target: Target) -> _abi.PvTarget:
        """These rows, with what the caller has stated about them."""
        address, width, height, step, order = self.address, self.width, self.height, self.step, self.order
        flags = _abi.PV_TARGET_BOTTOM_UP if (step < 0) != target.bottom_up else 0
        if width == 0 or height == 0:
            address = step = size = 0
        else:
            if step < 0:
                address, step = address + step * (height - 1), -step
            size = step * (height - 1) + width * len(order)
        alpha = ALPHAS[target.alpha or self.alpha] if order[-1] == "A" else _abi.PV_ALPHA_IGNORED
        layout = _FORMATS[order[0], len(order)]
        return _abi.PvTarget(_TARGET_SIZE, flags, address, size, step, width, height, layout, alpha)


@dataclass(slots=True)
class Copied:
    """Pixels that the library cannot reach, or cannot step through, so that rectangles are copied out and back.

    Attributes:
        order, alpha: As for `Rows`, of a copy.
        read: Copies a rectangle, which may be empty, into a new contiguous buffer.
        write: Puts such a buffer back.
    """

    width: int
    height: int
    order: str
    alpha: Alpha
    read: Callable[[Rect], Any]
    write: Callable[[Rect, Any], None]

    def rows_of(self, copy: Any, rect: Rect) -> Rows:
        """The rows of what `read` gave for `rect`. The caller keeps `copy` alive."""
        address = address_of(memoryview(copy))
        return Rows(address, rect.width, rect.height, rect.width * len(self.order), self.order, self.alpha)


Pixels = Rows | Copied
Result = TypeVar("Result")
Use = Callable[[Pixels], Result]


def own_order(target: Target, order: str) -> str:
    """The order of a picture that knows its own, which the caller may not contradict."""
    if target.order is not None and target.order[0] != order[0]:
        raise InvalidError(f"order is {target.order}, but the picture says that it is {order}; omit order")
    return order
