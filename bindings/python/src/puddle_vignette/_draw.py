"""One draw call, carried out on rows of pixels: in place, or through a copy if they have 3 bytes each."""

from collections.abc import Callable, Iterable
from ctypes import c_char, sizeof
from dataclasses import dataclass
from typing import Any

from . import _abi
from ._buffer import address_of
from ._errors import INT64, InvalidError, check, integer
from ._target import ALPHAS, Rect, Target

_TARGET_SIZE = sizeof(_abi.PvTarget)


@dataclass(slots=True)
class Draw:
    """A draw that is waiting for its pixels.

    In the methods, `address` is that of the first row, `step` is the bytes from a row to the next (it may be negative),
    and `order` and `alpha` are what the picture itself says.
    """

    call: Callable[[_abi.PvTarget], int]
    target: Target
    clip: Iterable[int] | None
    clear: bool

    def visible(self, width: int, height: int) -> Rect:
        """The part of the picture that the clip leaves."""
        if self.clip is None:
            return Rect(0, 0, width, height)
        try:
            x, y, clip_width, clip_height = (integer("clip", value, INT64) for value in self.clip)
        except (TypeError, ValueError):
            raise InvalidError(f"clip must be four integers (x, y, width, height), not {self.clip!r}") from None
        self.clip = x, y, clip_width, clip_height  # an iterator could not be read again
        left, top = min(max(x, 0), width), min(max(y, 0), height)
        right, bottom = min(x + clip_width, width), min(y + clip_height, height)
        return Rect(left, top, max(right - left, 0), max(bottom - top, 0))

    def stored(self, width: int, height: int) -> tuple[int, int, int, int]:
        """The left, top, right and bottom of the visible part, with rows counted as the picture stores them.

        Only this part of a copy is written back, so that threads may draw disjoint clips of any picture.
        """
        left, top, columns, rows = self.visible(width, height)
        if self.target.bottom_up:
            top = height - top - rows
        return left, top, left + columns, top + rows

    def in_place(self, address: int, width: int, height: int, step: int, order: str, alpha: str) -> None:
        """Draws on 4-byte pixels. The caller keeps them alive and in place until this returns."""
        target = self.target
        if target.size is not None and target.size != (width, height):
            raise InvalidError(f"size is {target.size}, but the picture is {width} wide and {height} high; omit size")
        if target.order is not None and target.order[0] != order[0]:
            raise InvalidError(f"order is {target.order}, but the picture says that it is {order}; omit order")
        if order[3:] != "A":
            alpha = "ignored"
        elif target.alpha is not None:
            alpha = target.alpha

        flags = _abi.PV_TARGET_CLEAR if self.clear else 0
        if (step < 0) != bool(target.bottom_up):
            flags |= _abi.PV_TARGET_BOTTOM_UP
        if step < 0:
            address, step = address + step * (height - 1), -step
        size = step * (height - 1) + width * 4 if width and height else 0
        layout = _abi.PV_FORMAT_BGRA8 if order[0] == "B" else _abi.PV_FORMAT_RGBA8
        native = _abi.PvTarget(_TARGET_SIZE, flags, address, size, step, width, height, layout, ALPHAS[alpha])
        if self.clip is not None:
            native.flags |= _abi.PV_TARGET_CLIP
            native.clip = self.visible(width, height)
        check(self.call(native))

    def on_copy(self, copy: Any, width: int, height: int, order: str, alpha: str = "ignored") -> None:
        """Draws on a contiguous buffer of 4-byte pixels."""
        self.in_place(address_of(memoryview(copy)), width, height, width * 4, order, alpha)

    def on_packed_rows(self, address: int, width: int, height: int, step: int, order: str) -> None:
        """Draws on rows of 3-byte pixels, with the standard library alone."""
        left, top, right, bottom = self.stored(width, height)
        copy = bytearray(width * height * 4)
        Row = c_char * ((right - left) * 3)
        rows = [(Row.from_address(address + y * step + left * 3), y * width * 4) for y in range(top, bottom)]

        for row, start in rows:
            packed = bytearray(row)
            for channel in range(3):
                copy[start + left * 4 + channel : start + right * 4 : 4] = packed[channel::3]
        self.on_copy(copy, width, height, order[:3])
        for row, start in rows:
            for channel in range(3):
                packed[channel::3] = copy[start + left * 4 + channel : start + right * 4 : 4]
            row.raw = bytes(packed)

    def on_channels(self, array: Any, order: str) -> None:
        """Draws on a NumPy array of 3 channels, whatever its strides."""
        import numpy as np

        height, width, _ = array.shape
        left, top, right, bottom = self.stored(width, height)
        copy = np.zeros((height, width, 4), np.uint8)
        theirs, ours = np.asarray(array)[top:bottom, left:right], copy[top:bottom, left:right]

        # A channel at a time is several times faster than NumPy's inner loop over all three.
        for channel in range(3):
            ours[..., channel] = theirs[..., channel]
        self.on_copy(copy, width, height, order[:3])
        for channel in range(3):
            theirs[..., channel] = ours[..., channel]
