"""One draw, on whichever pixels a picture lends: in place, or on copies of only the rectangles that will change."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from . import _abi
from ._pictures import with_pixels
from ._pictures.pixels import Copied, Pixels, Rows
from ._target import EMPTY, Rect, Target, enclose, intersect, to_rect

Call = Callable[[_abi.PvTarget], Rect]
Find = Callable[[tuple[int, int]], list[Rect]]

# A copy passes through several temporary buffers. At this size they stay in the cache, and their memory is used again.
_STRIP_PIXELS = 2**18


def draw(picture: object, call: Call, find: Find | None, clip: Iterable[int] | None, clear: bool) -> Rect:
    """Draws on the picture, and returns a rectangle round what was drawn.

    Args:
        call: Draws on a PvTarget, and returns such a rectangle.
        find: Tells where `call` would draw, from the picture's width and height. None stands for everywhere.
    """
    clip_rect = None if clip is None else to_rect("clip", clip)

    def use(target: Target, pixels: Pixels) -> Rect:
        held = Rect(0, 0, pixels.width, pixels.height) if target.window is None else target.window
        job = _Draw(call, target, held, clear)
        visible = held if clip_rect is None else intersect(held, clip_rect)
        if isinstance(pixels, Rows):
            return job.in_place(pixels, visible)
        found = [visible] if find is None or clear else find(job.size)
        return job.on_copies(pixels, [strip for rect in found for strip in _strips(intersect(rect, visible))])

    return with_pixels(picture, use, writing=True)


def _strips(rect: Rect) -> list[Rect]:
    x, y, width, height = rect
    rows = max(_STRIP_PIXELS // max(width, 1), 1)
    return [Rect(x, y + top, width, min(rows, height - top)) for top in range(0, height, rows)]


@dataclass(slots=True)
class _Draw:
    """A draw on pixels that hold the rectangle `held` of the whole picture: all of it, unless they are a window."""

    call: Call
    target: Target
    held: Rect
    clear: bool

    @property
    def size(self) -> tuple[int, int]:
        """The whole picture's."""
        return self.target.size or self.held[2:]

    def in_place(self, rows: Rows, visible: Rect) -> Rect:
        if rows.clip is not None:
            visible = intersect(visible, self.placed(rows.clip))
        return self.on_window(rows if visible is self.held else rows.part(self.stored(visible)), visible)

    def on_copies(self, pixels: Copied, rects: list[Rect]) -> Rect:
        """Writes back nothing but `rects`, so that threads may draw disjoint clips of any picture."""
        if not rects:  # the library still checks the call
            return self.on_window(Rows(0, 0, 0, 0, pixels.order, pixels.alpha), EMPTY)
        copies = {rect: pixels.read(self.stored(rect)) for rect in rects}
        drawn = [self.on_window(pixels.rows_of(copy, rect), rect) for rect, copy in copies.items()]
        for rect, copy in copies.items():  # last, so that a refusal writes nothing
            pixels.write(self.stored(rect), copy)
        return enclose(drawn)

    def on_window(self, rows: Rows, rect: Rect) -> Rect:
        """Draws the rectangle `rect` of the whole picture, which is all that `rows` hold."""
        native = rows.to_native(self.target)
        if self.clear:
            native.flags |= _abi.PV_TARGET_CLEAR
        if self.target.linear:
            native.flags |= _abi.PV_TARGET_LINEAR
        if rect and rect[2:] != self.size:
            native.flags |= _abi.PV_TARGET_WINDOW
            native.clip = rect
            native.width, native.height = self.size
        return self.call(native)

    def stored(self, rect: Rect) -> Rect:
        """Where the pixels keep a rectangle of the whole picture."""
        return self.flipped(rect._replace(x=rect.x - self.held.x, y=rect.y - self.held.y))

    def placed(self, stored: Rect) -> Rect:
        """The reverse of `stored`."""
        rect = self.flipped(stored)
        return rect._replace(x=rect.x + self.held.x, y=rect.y + self.held.y)

    def flipped(self, rect: Rect) -> Rect:
        return rect._replace(y=self.held.height - rect.y - rect.height) if self.target.bottom_up else rect


def read(picture: object, call: Callable[[_abi.PvTarget], None]) -> None:
    """Makes a call that only reads the picture, which may therefore be read-only."""

    def use(target: Target, pixels: Pixels) -> None:
        if isinstance(pixels, Copied):
            whole = Rect(0, 0, pixels.width, pixels.height)
            copy = pixels.read(whole)
            pixels = pixels.rows_of(copy, whole)
        call(pixels.to_native(target))

    with_pixels(picture, use, writing=False)
