"""The declarations of puddle_vignette.h, under the header's names. The tests compile them against it.

Those that follow the style fields are generated, in _style_structs.py.
"""

import sys
from ctypes import (
    CDLL,
    POINTER,
    Structure,
    c_char_p,
    c_double,
    c_float,
    c_int32,
    c_int64,
    c_size_t,
    c_uint32,
    c_uint64,
    c_void_p,
)
from pathlib import Path
from typing import Any

from ._style_structs import PvColor as PvColor
from ._style_structs import PvPuddleStyle, PvVignetteStyle

PV_NO_GROUP = -1
PV_VIGNETTE_DEFAULT_OPACITY = 0.6
PV_STYLE_SLOTS = 64
PV_STYLE_TEXT_MAX = 4096

PV_OK, PV_ERROR_NULL, PV_ERROR_INVALID, PV_ERROR_LIMIT, PV_ERROR_MEMORY, PV_ERROR_INTERNAL = range(6)
PV_FORMAT_RGBA8, PV_FORMAT_BGRA8, PV_FORMAT_RGB8, PV_FORMAT_BGR8 = range(4)
PV_ALPHA_PREMULTIPLIED, PV_ALPHA_STRAIGHT, PV_ALPHA_IGNORED, PV_ALPHA_LAYER = range(4)
PV_TARGET_BOTTOM_UP, PV_TARGET_CLEAR, PV_TARGET_CLIP, PV_TARGET_WINDOW, PV_TARGET_LINEAR = 1, 2, 4, 8, 16
PV_FRAME_Y_UP, PV_FRAME_VIGNETTE, PV_FRAME_SMOOTH_WARP, PV_FRAME_NO_VOID = 1, 2, 4, 8


def _fields(kind: Any, names: str) -> list[tuple[str, Any]]:
    return [(name, kind) for name in names.split()]


class PvRect(Structure):
    _fields_ = _fields(c_int32, "x y width height")


class PvTarget(Structure):
    _fields_ = (
        *_fields(c_uint32, "struct_size flags"),
        *_fields(c_void_p, "pixels"),
        *_fields(c_size_t, "size stride"),
        *_fields(c_uint32, "width height format alpha"),
        *_fields(PvRect, "clip"),
    )


class PvMember(Structure):
    _fields_ = (*_fields(c_double, "x y radius"), *_fields(c_uint32, "color_seed reserved"))


class PvGroup(Structure):
    _fields_ = (
        *_fields(c_int64, "id"),
        *_fields(c_uint32, "first_member member_count"),
        *_fields(c_double, "min_x min_y max_x max_y"),
        *_fields(c_uint64, "reserved"),
    )


class PvGroupState(Structure):
    _fields_ = (*_fields(c_uint32, "style"), *_fields(c_float, "fade inside"), *_fields(c_uint32, "reserved"))


class PvFrame(Structure):
    _fields_ = (
        *_fields(c_uint32, "struct_size flags"),
        *_fields(c_void_p, "groups members"),
        *_fields(c_uint32, "group_count member_count"),
        *_fields(c_int64, "active_group_id"),
        *_fields(c_double, "warp_t time camera_x camera_y zoom rotation pixel_ratio"),
        *_fields(PvColor, "void_color"),
        *_fields(c_double, "y_scale"),
        *_fields(c_void_p, "states"),
        *_fields(c_size_t, "reserved"),
    )


_Status = c_int32
_Renderer = c_void_p

# The result of each function, then its parameters.
FUNCTIONS: dict[str, tuple[Any, ...]] = {
    "pv_draw_vignette": (_Status, _Renderer, POINTER(PvTarget)),
    "pv_set_vignette_opacity": (c_double, _Renderer, c_double),
    "pv_get_vignette_opacity": (c_double, _Renderer),
    "pv_init_vignette_from_url": (_Status, _Renderer, c_char_p),
    "pv_render_warp_puddles": (_Status, _Renderer, POINTER(PvTarget), POINTER(PvFrame), POINTER(PvRect)),
    "pv_find_warp_puddles": (
        *(_Status, _Renderer, c_uint32, c_uint32, POINTER(PvFrame)),
        *(POINTER(PvRect), c_uint32, POINTER(c_uint32)),
    ),
    "pv_resize_warp_puddles": (_Status, _Renderer, c_uint32, c_uint32),
    "pv_prepare": (_Status, _Renderer),
    "pv_dispose": (None, _Renderer),
    "pv_default_renderer": (_Renderer,),
    "pv_renderer_create": (_Status, POINTER(_Renderer)),
    "pv_renderer_destroy": (None, _Renderer),
    "pv_set_threads": (_Status, _Renderer, c_uint32),
    "pv_get_vignette_style": (_Status, _Renderer, POINTER(PvVignetteStyle)),
    "pv_set_vignette_style": (_Status, _Renderer, POINTER(PvVignetteStyle)),
    "pv_get_puddle_style": (_Status, _Renderer, POINTER(PvPuddleStyle)),
    "pv_set_puddle_style": (_Status, _Renderer, POINTER(PvPuddleStyle)),
    "pv_get_puddle_style_at": (_Status, _Renderer, c_uint32, POINTER(PvPuddleStyle)),
    "pv_set_puddle_style_at": (_Status, _Renderer, c_uint32, POINTER(PvPuddleStyle)),
    "pv_set_puddle_picture": (_Status, _Renderer, c_uint32, POINTER(PvTarget)),
    "pv_parse_vignette_style": (_Status, c_char_p, POINTER(PvVignetteStyle)),
    "pv_format_vignette_style": (_Status, POINTER(PvVignetteStyle), c_char_p, c_size_t),
    "pv_parse_puddle_style": (_Status, c_char_p, POINTER(PvPuddleStyle)),
    "pv_format_puddle_style": (_Status, POINTER(PvPuddleStyle), c_char_p, c_size_t),
    "pv_last_error": (c_char_p,),
    "pv_version": (c_uint32,),
}


_LIBRARY_NAMES = {"win32": "puddle_vignette.dll", "darwin": "libpuddle_vignette.dylib"}
LIBRARY_PATH = Path(__file__).with_name(_LIBRARY_NAMES.get(sys.platform, "libpuddle_vignette.so"))


def _load() -> CDLL:
    try:
        library = CDLL(str(LIBRARY_PATH))  # a CDLL releases the GIL for every call
    except OSError as error:
        raise ImportError(
            f"puddle_vignette cannot load its native library ({error}).\n"
            "A frozen program must bundle that file, whose path before freezing is puddle_vignette.LIBRARY_PATH. "
            "PyInstaller does so by itself; give Nuitka --include-data-files=LIBRARY_PATH=puddle_vignette/\n"
            "If the program is not frozen, install the package for this platform with pip."
        ) from error
    for name, (result, *parameters) in FUNCTIONS.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, parameters
    return library


lib = _load()
