"""pygame's surfaces."""

from typing import Any

from .._errors import InvalidError
from .._optional import is_instance, loaded
from .._target import Rect, Target
from .address import address_of
from .pixels import Result, Rows, Use, own_order

_ORDERS = {(0xFF, 0xFF00, 0xFF0000): "RGB", (0xFF0000, 0xFF00, 0xFF): "BGR"}


def lend(surface: Any, target: Target, use: Use[Result], writing: bool) -> Result:
    refuse_color_key(surface)
    order, size, clip = own_order(target, order_of(surface)), surface.get_size(), surface.get_clip()
    own_clip = None if clip.size == size else Rect(*clip)
    with memoryview(surface.get_view("2")) as view:  # locks the surface
        return use(Rows(address_of(view), size[0], size[1], surface.get_pitch(), order, clip=own_clip))


def refuse_color_key(surface: Any) -> None:
    if surface.get_colorkey() is not None:
        raise InvalidError(
            "the surface has a colour key, which would turn opaque wherever it is drawn on; use surface.convert_alpha()"
        )


def order_of(surface: Any) -> str:
    order = _ORDERS.get(surface.get_masks()[:3])
    if order is None:
        raise InvalidError(
            f"the pixels of this {surface.get_bitsize()}-bit surface are not RGB(A) or BGR(A) bytes; "
            "use surface.convert_alpha()"
        )
    return order + "A" if has_alpha(surface) else order.ljust(surface.get_bytesize(), "X")


def has_alpha(surface: Any) -> bool:
    # Neither sign of alpha is enough alone: a macOS window has the mask, and set_alpha gives any surface the flag.
    return bool(surface.get_masks()[3] and surface.get_flags() & loaded("pygame").SRCALPHA)


def hidden_byte(surface: Any, address: int) -> str:
    """The letter of the byte, if any, that follows the three that a view such as pixels3d shows from this address."""
    if surface.get_bytesize() != 4 or surface.get_width() == 0:
        return ""
    if (address - surface._pixels_address) % surface.get_pitch() % 4 == 0:
        return order_of(surface)[3]
    if has_alpha(surface):
        raise InvalidError("this view hides its surface's alpha; use surface.convert_alpha()")
    return ""


def surface_behind(array: Any) -> Any:
    """The surface that an array or buffer is a view of, or None."""
    while array is not None and not is_instance(array, "pygame", "BufferProxy"):
        array = array.obj if isinstance(array, memoryview) else getattr(array, "base", None)
    return array.parent if array is not None and is_instance(array.parent, "pygame", "Surface") else None
