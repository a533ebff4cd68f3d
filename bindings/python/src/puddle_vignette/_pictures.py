"""Finds the pixels of each kind of picture, and says what to do about those that cannot be drawn on."""

import sys
from collections.abc import Callable, Iterable
from typing import Any

from ._abi import PvTarget
from ._buffer import address_of
from ._draw import Draw
from ._errors import InvalidError
from ._target import Target

_NOTHING_STATED = Target(None)
_BYTE_FORMATS = {"B", "c"}
_WORD_FORMATS = {"I", "i", "L", "l"}
_PYGAME_ORDERS = {(0xFF, 0xFF00, 0xFF0000): "RGB", (0xFF0000, 0xFF00, 0xFF): "BGR"}
_PILLOW_MODES = {
    "RGBA": ("RGBA", "straight"),
    "RGBa": ("RGBa", "premultiplied"),
    "RGBX": ("RGBX", "ignored"),
    "RGB": ("RGBX", "ignored"),
}


def draw_on(picture: Any, call: Callable[[PvTarget], int], clip: Iterable[int] | None, clear: bool) -> None:
    """Makes the library call with a PvTarget for the picture."""
    if isinstance(picture, Target):
        draw, picture = Draw(call, picture, clip, clear), picture.picture
    else:
        draw = Draw(call, _NOTHING_STATED, clip, clear)

    if is_instance(picture, "numpy", "ndarray"):
        _on_buffer(draw, picture)
    elif is_instance(picture, "pygame", "Surface"):
        _on_pygame(draw, picture)
    elif is_instance(picture, "cairo", "ImageSurface"):
        _on_cairo(draw, picture)
    elif is_instance(picture, "PIL.Image", "Image"):
        _on_pillow(draw, picture)
    else:
        _on_buffer(draw, picture)


def is_instance(value: object, module: str, name: str) -> bool:
    """`isinstance` without an import: nobody holds an object of a module that has not been loaded."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def _on_pygame(draw: Draw, surface: Any) -> None:
    order, (width, height) = _pygame_order(surface), surface.get_size()
    own_clip = surface.get_clip()
    if own_clip.size != (width, height):
        draw.clip = own_clip.clip(draw.visible(width, height))
    with memoryview(surface.get_view("2")) as view:  # locks the surface
        if view.itemsize == 3:
            draw.on_packed_rows(address_of(view), width, height, surface.get_pitch(), order)
        else:
            draw.in_place(address_of(view), width, height, surface.get_pitch(), order, "straight")


def _pygame_order(surface: Any) -> str:
    red_mask, green_mask, blue_mask, alpha_mask = surface.get_masks()
    order = _PYGAME_ORDERS.get((red_mask, green_mask, blue_mask))
    if order is None:
        raise InvalidError(
            f"the pixels of this {surface.get_bitsize()}-bit surface are not RGB(A) or BGR(A) bytes; "
            "draw on surface.convert_alpha()"
        )
    # Neither sign of alpha is enough alone: a macOS window has the mask, and set_alpha gives any surface the flag.
    has_alpha = alpha_mask and surface.get_flags() & sys.modules["pygame"].SRCALPHA
    return order + "A" if has_alpha else order


def _on_cairo(draw: Draw, surface: Any) -> None:
    cairo = sys.modules["cairo"]
    order = {cairo.FORMAT_ARGB32: "BGRA", cairo.FORMAT_RGB24: "BGRX"}.get(surface.get_format())
    if order is None:
        raise InvalidError(f"the surface's format is {surface.get_format()!r}; use FORMAT_ARGB32 or FORMAT_RGB24")
    surface.flush()
    try:
        surface.mark_dirty()  # refuses a finished surface, whose freed memory get_data would still hand out
    except cairo.Error as error:
        raise InvalidError(f"{error}; draw before finish() or the end of its with block") from None
    with surface.get_data() as view:
        width, height = surface.get_width(), surface.get_height()
        draw.in_place(address_of(view), width, height, surface.get_stride(), order, "premultiplied")
    surface.mark_dirty()


def _on_pillow(draw: Draw, image: Any) -> None:
    if image.mode not in _PILLOW_MODES:
        raise InvalidError(f'the image\'s mode is {image.mode}; draw on image.convert("RGBA") or image.convert("RGB")')
    raw_mode, alpha = _PILLOW_MODES[image.mode]
    copy = bytearray(image.tobytes("raw", raw_mode))
    width, height = image.size
    draw.on_copy(copy, width, height, raw_mode.upper(), alpha)
    if draw.visible(width, height):
        box = draw.stored(width, height)
        drawn = sys.modules["PIL.Image"].frombytes(image.mode, image.size, copy, "raw", raw_mode)
        image.paste(drawn if draw.clip is None else drawn.crop(box), box)


def _on_buffer(draw: Draw, picture: Any) -> None:
    try:
        view = memoryview(picture)
    except TypeError:
        raise TypeError(
            f"cannot draw on an object of type {type(picture).__name__}; pass a NumPy array, a pygame Surface, "
            "a cairo ImageSurface, a Pillow Image or a writable buffer"
        ) from None
    with view:  # stops a bytearray from being resized, or an mmap closed, while the GIL is released
        if view.readonly:
            raise InvalidError(
                "the picture is read-only; draw on a writable copy, such as array.copy() or bytearray(data)"
            )
        item = view.format.lstrip("@=<")
        is_words = item in _WORD_FORMATS and view.itemsize == 4
        if view.ndim == 3 and item in _BYTE_FORMATS:
            _on_channels(draw, picture, view)
        elif view.ndim == 2 and is_words and draw.target.stride is None:
            _on_words(draw, picture, view)
        elif view.ndim in (1, 2) and (is_words or item in _BYTE_FORMATS or item == "b"):
            _on_flat(draw, view)
        elif item in _BYTE_FORMATS:
            raise _wrong_shape(view)
        else:
            raise InvalidError(
                f"the picture's items are {getattr(picture, 'dtype', repr(view.format))}, not uint8; "
                "scale them to 0-255 and use array.astype(numpy.uint8), or view them as bytes if they are packed pixels"
            )


def _on_channels(draw: Draw, picture: Any, view: memoryview) -> None:
    """An array of bytes indexed by row, column and channel."""
    (height, width, channels), (row_step, pixel_step, channel_step) = view.shape or (), view.strides or ()
    if channels not in (3, 4):
        raise _wrong_shape(view)
    order = draw.target.order or "RGBA"
    if channels == 4:
        if channel_step != 1 and width and height:
            raise _wrong_strides(view)
        step = _checked_row_step(view, width, height, row_step, pixel_step, 4)
        draw.in_place(address_of(view), width, height, step, order.ljust(4, "A"), "straight")
    elif is_instance(picture, "numpy", "ndarray"):
        width_first = abs(row_step) < abs(pixel_step) and _pygame_surface_behind(picture) is not None
        draw.on_channels(picture.swapaxes(0, 1) if width_first else picture, order)
    elif (surface := _pygame_surface_behind(picture)) is not None and abs(row_step) < abs(pixel_step):
        raise InvalidError(f"this is a view of {surface!r}; draw on the surface itself")
    elif channel_step != 1:
        raise _wrong_strides(view)
    else:
        step = _checked_row_step(view, width, height, row_step, pixel_step, 3)
        draw.on_packed_rows(address_of(view), width, height, step, order)


def _on_words(draw: Draw, picture: Any, view: memoryview) -> None:
    """An array with a 32-bit integer for each pixel."""
    (height, width), (row_step, pixel_step) = view.shape or (), view.strides or ()
    if (surface := _pygame_surface_behind(picture)) is not None:
        order = _pygame_order(surface)
        if abs(row_step) < abs(pixel_step):
            width, height, row_step, pixel_step = height, width, pixel_step, row_step
    elif draw.target.order is not None:
        order = draw.target.order
    else:
        raise InvalidError(
            "the picture's items are 32-bit integers, not uint8; "
            'if each is a pixel, state its byte order: Target(picture, order="BGRA") for 0xAARRGGBB'
        )
    step = _checked_row_step(view, width, height, row_step, pixel_step, 4)
    draw.in_place(address_of(view), width, height, step, order, "straight")


def _on_flat(draw: Draw, view: memoryview) -> None:
    """A run of bytes, of which the target gives the size."""
    target = draw.target
    if target.size is None:
        if view.ndim > 1:
            raise _wrong_shape(view)
        raise InvalidError("a flat buffer does not tell its size; pass Target(buffer, size=(width, height))")
    if not view.c_contiguous:
        raise _wrong_strides(view)
    width, height = target.size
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
    if len(order) == 3 and needed:
        draw.on_packed_rows(address_of(view), width, height, stride, order)
    else:
        draw.in_place(address_of(view), width, height, stride if needed else 0, order, "straight")


def _pygame_surface_behind(array: Any) -> Any:
    """The surface that an array is a view of, if any. Unlike all other arrays, pygame's are indexed [x, y]."""
    while array is not None and not is_instance(array, "pygame", "BufferProxy"):
        array = array.obj if isinstance(array, memoryview) else getattr(array, "base", None)
    return array.parent if array is not None and is_instance(array.parent, "pygame", "Surface") else None


def _checked_row_step(view: memoryview, width: int, height: int, row_step: int, pixel_step: int, pixel: int) -> int:
    """The step between rows, if each is one unbroken run. An axis that is never stepped along may have any stride."""
    if width == 0 or height == 0:
        return 0
    if (width > 1 and pixel_step != pixel) or (height > 1 and abs(row_step) < width * pixel):
        raise _wrong_strides(view)
    return row_step if height > 1 else width * pixel


def _wrong_shape(view: memoryview) -> InvalidError:
    return InvalidError(
        f"the picture's shape is {view.shape}, not (height, width, 3 or 4); "
        "convert grey to colour, put the channels last, and draw one frame at a time"
    )


def _wrong_strides(view: memoryview) -> InvalidError:
    return InvalidError(
        f"the picture's strides are {view.strides}, so a row is not one run of pixels; "
        'draw on numpy.ascontiguousarray(picture), or, rather than reverse channels, use Target(picture, order="BGRA")'
    )
