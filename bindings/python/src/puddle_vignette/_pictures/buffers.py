"""NumPy's arrays, and whatever else has the buffer protocol."""

from typing import Any

from .._errors import InvalidError
from .._optional import is_instance, loaded
from .._target import Rect, Target
from . import pygame
from .address import address_of
from .pixels import Copied, Pixels, Result, Rows, Use, own_order

_BYTE_FORMATS = {"B", "c"}
_WORD_FORMATS = {"I", "i", "L", "l"}


def lend(picture: Any, target: Target, use: Use[Result], writing: bool) -> Result:
    # The view stops a bytearray from being resized, or an mmap closed, while the GIL is released.
    with _view_of(picture) as view:
        if writing and view.readonly:
            raise InvalidError(
                "the picture is read-only; draw on a writable copy, such as array.copy() or bytearray(data)"
            )
        return use(_pixels_of(picture, view, target))


def _view_of(picture: Any) -> memoryview:
    try:
        return memoryview(picture)
    except TypeError:
        raise TypeError(
            f"cannot use an object of type {type(picture).__name__}; pass a NumPy array, a pygame Surface, "
            "a cairo ImageSurface, a Pillow Image, a QImage or a buffer"
        ) from None


def _pixels_of(picture: Any, view: memoryview, target: Target) -> Pixels:
    surface = pygame.surface_behind(picture)
    if surface is not None:
        pygame.refuse_color_key(surface)
    item = view.format.lstrip("@=<")
    is_words = item in _WORD_FORMATS and view.itemsize == 4
    if view.ndim == 3 and item in _BYTE_FORMATS:
        return _channels(picture, view, target, surface)
    if view.ndim == 2 and is_words and target.stride is None:
        return _words(view, target, surface)
    if view.ndim in (1, 2) and (is_words or item in _BYTE_FORMATS or item == "b"):
        return _flat(view, target)
    if item in _BYTE_FORMATS:
        raise _wrong_shape(view)
    raise InvalidError(
        f"the picture's items are {getattr(picture, 'dtype', repr(view.format))}, not uint8; "
        "scale them to 0-255 and use array.astype(numpy.uint8), or view them as bytes if they are packed pixels"
    )


def _channels(picture: Any, view: memoryview, target: Target, surface: Any) -> Pixels:
    """An array of bytes indexed by row, column and channel."""
    (height, width, channels), (row_step, pixel_step, channel_step) = view.shape or (), view.strides or ()
    if channels not in (3, 4):
        raise _wrong_shape(view)
    address, order = address_of(view), (target.order or "RGB").ljust(4, "A")[:channels]
    is_array = is_instance(picture, "numpy", "ndarray")

    if channels == 3 and surface is not None and not is_array and abs(row_step) < abs(pixel_step):
        raise InvalidError(f"this is a view of {surface!r}; use the surface itself")
    if channels == 3 and channel_step == -1:  # such as bgr[..., ::-1]
        address, order, channel_step = address - 2, order[::-1], 1
    if channels == 3 and channel_step == 1 and surface is not None:
        if abs(row_step) < abs(pixel_step):  # pygame's arrays are indexed [x, y]
            width, height, row_step, pixel_step = height, width, pixel_step, row_step
        order += pygame.hidden_byte(surface, address)

    step = _row_step(width, height, row_step, pixel_step, len(order))
    if step == 0 or (step is not None and channel_step == 1):
        return Rows(address, width, height, step, order)
    if not is_array:
        raise _wrong_strides(view)
    return _strided(address, (height, width, len(order)), (row_step, pixel_step, channel_step), order)


class _Memory:
    """Bytes at an address, in the form that NumPy makes an array of."""

    def __init__(self, address: int, shape: tuple[int, ...], strides: tuple[int, ...]) -> None:
        self.__array_interface__ = dict(version=3, typestr="|u1", data=(address, False), shape=shape, strides=strides)


def _strided(address: int, shape: tuple[int, int, int], strides: tuple[int, int, int], order: str) -> Copied:
    """Pixels that are not side by side in rows, which NumPy gathers and scatters."""
    np = loaded("numpy")
    array = np.asarray(_Memory(address, shape, strides))
    height, width, channels = shape

    def part(rect: Rect) -> Any:
        return array[rect.y : rect.y + rect.height, rect.x : rect.x + rect.width]

    def assign(to: Any, source: Any) -> Any:
        # A channel at a time is several times faster than NumPy's inner loop over all of them.
        for channel in range(channels):
            to[..., channel] = source[..., channel]
        return to

    def read(rect: Rect) -> Any:
        return assign(np.empty((rect.height, rect.width, channels), np.uint8), part(rect))

    def write(rect: Rect, copy: Any) -> None:
        assign(part(rect), copy)

    return Copied(width, height, order, "straight", read, write)


def _words(view: memoryview, target: Target, surface: Any) -> Rows:
    """An array with a 32-bit integer for each pixel."""
    (height, width), (row_step, pixel_step) = view.shape or (), view.strides or ()
    if surface is not None:
        order = own_order(target, pygame.order_of(surface))
        if abs(row_step) < abs(pixel_step):
            width, height, row_step, pixel_step = height, width, pixel_step, row_step
    elif target.order is not None:
        order = target.order
    else:
        raise InvalidError(
            "the picture's items are 32-bit integers, not uint8; "
            'if each is a pixel, state its byte order: Target(picture, order="BGRA") for 0xAARRGGBB'
        )
    step = _row_step(width, height, row_step, pixel_step, 4)
    if step is None:
        raise _wrong_strides(view)
    return Rows(address_of(view), width, height, step, order.ljust(4, "X"))


def _flat(view: memoryview, target: Target) -> Rows:
    """A run of bytes, of which the target gives the size."""
    if target.size is None:
        if view.ndim > 1:
            raise _wrong_shape(view)
        raise InvalidError("a flat buffer does not tell its size; pass Target(buffer, size=(width, height))")
    if not view.c_contiguous:
        raise _wrong_strides(view)
    width, height = target.size if target.window is None else target.window[2:]
    order = (target.order or "RGBA").ljust(view.itemsize, "X")
    row = width * len(order)
    stride = target.stride or row
    if stride < row:
        raise InvalidError(f"stride is {stride}, but a row of {width} {order} pixels is {row} bytes; give it in bytes")
    needed = stride * (height - 1) + row if width and height else 0
    if view.nbytes < needed:
        raise InvalidError(
            f"the buffer has {view.nbytes} bytes, but {width}x{height} {order} pixels need {needed}; "
            "check size, stride and order"
        )
    return Rows(address_of(view), width, height, stride, order)


def _row_step(width: int, height: int, row_step: int, pixel_step: int, pixel: int) -> int | None:
    """The step between rows, if each is one unbroken run. An axis that is never stepped along may have any stride."""
    if width == 0 or height == 0:
        return 0
    if (width > 1 and pixel_step != pixel) or (height > 1 and abs(row_step) < width * pixel):
        return None
    return row_step if height > 1 else width * pixel


def _wrong_shape(view: memoryview) -> InvalidError:
    return InvalidError(
        f"the picture's shape is {view.shape}, not (height, width, 3 or 4); "
        "convert grey to colour, put the channels last, and draw one frame at a time"
    )


def _wrong_strides(view: memoryview) -> InvalidError:
    return InvalidError(
        f"the picture's strides are {view.strides}, so a row is not one run of pixels; "
        "use numpy.ascontiguousarray(picture)"
    )
