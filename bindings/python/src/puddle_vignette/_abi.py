"""The declarations of puddle_vignette.h, under the header's names. The tests compile them against it."""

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

PV_NO_GROUP = -1
PV_VIGNETTE_DEFAULT_OPACITY = 0.6

PV_OK, PV_ERROR_NULL, PV_ERROR_INVALID, PV_ERROR_LIMIT, PV_ERROR_MEMORY, PV_ERROR_INTERNAL = range(6)
PV_FORMAT_RGBA8, PV_FORMAT_BGRA8 = range(2)
PV_ALPHA_PREMULTIPLIED, PV_ALPHA_STRAIGHT, PV_ALPHA_IGNORED, PV_ALPHA_LAYER = range(4)
PV_TARGET_BOTTOM_UP, PV_TARGET_CLEAR, PV_TARGET_CLIP = 1, 2, 4
PV_FRAME_Y_UP, PV_FRAME_VIGNETTE = 1, 2
PV_VIGNETTE_DITHER = 1
PV_PUDDLE_MERGE_RIMS = 1


def _fields(kind: Any, names: str) -> list[tuple[str, Any]]:
    return [(name, kind) for name in names.split()]


class PvRect(Structure):
    _fields_ = _fields(c_int32, "x y width height")


class PvColor(Structure):
    _fields_ = _fields(c_float, "r g b a")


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


class PvFrame(Structure):
    _fields_ = (
        *_fields(c_uint32, "struct_size flags"),
        *_fields(c_void_p, "groups members"),
        *_fields(c_uint32, "group_count member_count"),
        *_fields(c_int64, "active_group_id"),
        *_fields(c_double, "warp_t time camera_x camera_y zoom rotation pixel_ratio"),
    )


class PvVignetteStyle(Structure):
    _fields_ = (
        *_fields(c_uint32, "struct_size flags"),
        *_fields(PvColor, "color"),
        *_fields(c_float, "center_x center_y inner_radius outer_radius roundness smoothness"),
    )


class PvPuddleStyle(Structure):
    _fields_ = (
        *_fields(c_uint32, "struct_size flags"),
        *_fields(PvColor, "halo glow edge arc nebula_base nebula_primary nebula_secondary nebula_accent"),
        *_fields(c_uint32, "nebula_seed arcs_per_member"),
        *_fields(c_float, "halo_reach glow_width edge_width arc_width pulse_depth ripple_alpha"),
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
    "pv_last_error": (c_char_p,),
    "pv_version": (c_uint32,),
}


def _load() -> CDLL:
    names = {"win32": "puddle_vignette.dll", "darwin": "libpuddle_vignette.dylib"}
    path = Path(__file__).with_name(names.get(sys.platform, "libpuddle_vignette.so"))
    try:
        library = CDLL(str(path))  # a CDLL releases the GIL for every call
    except OSError as error:
        raise ImportError(f"puddle_vignette cannot load its native library ({error}); install it with pip") from error
    for name, (result, *parameters) in FUNCTIONS.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, parameters
    return library


lib = _load()
