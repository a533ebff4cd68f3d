"""Finds the pixels of each kind of picture, and says what to do about those that cannot be used.

Each kind has a module with one function, `lend(picture, target, use, writing)`. It pins the pixels, calls `use` with
them, and lets go. A callback, unlike a context manager written in Python, leaves no gap in which Ctrl-C skips that.
"""

from collections.abc import Callable
from types import ModuleType

from .._optional import is_instance
from .._target import Target
from . import buffers, cairo, pillow, pygame, qt
from .pixels import Pixels, Result

_NOTHING_STATED = Target(None)
_KINDS = (
    ("numpy", "ndarray", buffers),
    ("pygame", "Surface", pygame),
    ("cairo", "ImageSurface", cairo),
    ("PIL.Image", "Image", pillow),
    ("PySide6.QtGui", "QImage", qt),
    ("PyQt6.QtGui", "QImage", qt),
    ("PyQt5.QtGui", "QImage", qt),
)


def with_pixels(picture: object, use: Callable[[Target, Pixels], Result], *, writing: bool) -> Result:
    """Calls `use` with what the caller stated about the picture, and with its pixels, which stay put meanwhile."""
    target = _NOTHING_STATED
    if isinstance(picture, Target):
        target, picture = picture, picture.picture

    def use_if_it_fits(pixels: Pixels) -> Result:
        target._check_size(pixels.width, pixels.height)
        return use(target, pixels)

    result: Result = _kind_of(picture).lend(picture, target, use_if_it_fits, writing)
    return result


def _kind_of(picture: object) -> ModuleType:
    for module, name, kind in _KINDS:
        if is_instance(picture, module, name):
            return kind
    return buffers
