# Generated from src/style/fields.rs by `PV_BLESS=1 cargo test --test generated`.
"""The part of puddle_vignette.h that follows the style fields."""

from ctypes import Structure, c_float, c_uint32

PV_VIGNETTE_DITHER = 1
PV_PUDDLE_MERGE_RIMS = 1
PV_PUDDLE_PIXELATED = 2


class PvColor(Structure):
    _fields_ = tuple((channel, c_float) for channel in "rgba")


class PvVignetteStyle(Structure):
    _fields_ = (
        ("struct_size", c_uint32),
        ("flags", c_uint32),
        ("color", PvColor),
        ("center_x", c_float),
        ("center_y", c_float),
        ("inner_radius", c_float),
        ("outer_radius", c_float),
        ("roundness", c_float),
        ("smoothness", c_float),
    )


class PvPuddleStyle(Structure):
    _fields_ = (
        ("struct_size", c_uint32),
        ("flags", c_uint32),
        ("halo", PvColor),
        ("glow", PvColor),
        ("edge", PvColor),
        ("arc", PvColor),
        ("nebula_base", PvColor),
        ("nebula_primary", PvColor),
        ("nebula_secondary", PvColor),
        ("nebula_accent", PvColor),
        ("nebula_seed", c_uint32),
        ("arcs_per_member", c_uint32),
        ("halo_reach", c_float),
        ("glow_width", c_float),
        ("edge_width", c_float),
        ("arc_width", c_float),
        ("pulse_depth", c_float),
        ("ripple_alpha", c_float),
        ("glow_softness", c_float),
        ("halo_tint", c_float),
        ("halo_limit", c_float),
        ("arc_limit", c_float),
        ("shadow", PvColor),
        ("shadow_width", c_float),
        ("nebula_detail", c_float),
        ("nebula_scale_minus_one", c_float),
        ("parallax", c_float),
        ("drift_speed_minus_one", c_float),
        ("flicker_speed_minus_one", c_float),
        ("pulse_speed_minus_one", c_float),
        ("fade_in_radius", c_float),
    )
