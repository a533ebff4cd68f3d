"""Qt's QImage, from PySide or PyQt."""

from typing import Any

from .._errors import InvalidError
from .._target import Alpha, Target
from .address import address_of
from .pixels import Result, Rows, Use, own_order

# By QImage::Format. Those named "32" are words of 0xAARRGGBB, so blue comes first in memory.
_FORMATS: dict[int, tuple[str, Alpha]] = {
    4: ("BGRX", "ignored"),  # RGB32
    5: ("BGRA", "straight"),  # ARGB32
    6: ("BGRA", "premultiplied"),  # ARGB32_Premultiplied
    16: ("RGBX", "ignored"),  # RGBX8888
    17: ("RGBA", "straight"),  # RGBA8888
    18: ("RGBA", "premultiplied"),  # RGBA8888_Premultiplied
    13: ("RGB", "ignored"),  # RGB888
    29: ("BGR", "ignored"),  # BGR888
}


def lend(image: Any, target: Target, use: Use[Result], writing: bool) -> Result:
    if image.isNull():
        raise InvalidError("the QImage is null; check that it was loaded, or give it a size")
    found = image.format()
    layout = _FORMATS.get(getattr(found, "value", found))  # an enum in Qt 6, and an integer in Qt 5
    if layout is None:
        raise InvalidError(f"the image's format is {found}; use image.convertToFormat(QImage.Format.Format_ARGB32)")
    order, alpha = layout
    # `bits` first detaches the image from any that share its pixels, and renews the key that Qt caches it under.
    bits = image.bits() if writing else image.constBits()
    address = address_of(bits) if isinstance(bits, memoryview) else int(bits)  # PySide's form, or PyQt's
    return use(Rows(address, image.width(), image.height(), image.bytesPerLine(), own_order(target, order), alpha))
