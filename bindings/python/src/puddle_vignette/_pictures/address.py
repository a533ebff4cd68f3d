"""The one thing that a memoryview does not tell: where its memory is."""

from ctypes import PYFUNCTYPE, c_int, c_void_p, py_object, pythonapi
from itertools import chain

# Room for a Py_buffer, whose first field is the address. Its layout is part of CPython's stable ABI.
_PyBuffer = c_void_p * 11
_PYBUF_RECORDS_RO = 0x1C

# Prototypes of our own, since the attributes of `pythonapi` are shared with every other module.
_get_buffer = PYFUNCTYPE(c_int, py_object, _PyBuffer, c_int)(("PyObject_GetBuffer", pythonapi))
_release_buffer = PYFUNCTYPE(None, _PyBuffer)(("PyBuffer_Release", pythonapi))


def address_of(view: memoryview) -> int:
    """The address of the view's first item, whatever its strides. It is valid until the view is released."""
    buffer = _PyBuffer()
    # Ctrl-C can strike between any two lines, even in a `finally`, and an unreleased buffer is pinned for good.
    # So `list` makes both calls from C, with no bytecode between them.
    list(chain(map(_get_buffer, [view], [buffer], [_PYBUF_RECORDS_RO]), map(_release_buffer, [buffer])))
    return buffer[0] or 0
