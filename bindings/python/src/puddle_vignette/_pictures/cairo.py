"""pycairo's image surfaces."""

from typing import Any

from .._errors import InvalidError
from .._optional import loaded
from .._target import Target
from .address import address_of
from .pixels import Result, Rows, Use, own_order


def lend(surface: Any, target: Target, use: Use[Result], writing: bool) -> Result:
    cairo = loaded("cairo")
    order = {cairo.FORMAT_ARGB32: "BGRA", cairo.FORMAT_RGB24: "BGRX"}.get(surface.get_format())
    if order is None:
        raise InvalidError(f"the surface's format is {surface.get_format()!r}; use FORMAT_ARGB32 or FORMAT_RGB24")
    surface.flush()
    try:
        surface.mark_dirty()  # refuses a finished surface, whose freed memory get_data would still hand out
    except cairo.Error as error:
        raise InvalidError(f"{error}; use it before finish() or the end of its with block") from None
    width, height, step = surface.get_width(), surface.get_height(), surface.get_stride()
    with surface.get_data() as view:
        result = use(Rows(address_of(view), width, height, step, own_order(target, order), "premultiplied"))
    surface.mark_dirty()
    return result
