# Generated from src/style/fields.rs by `PV_BLESS=1 cargo test --test generated`.
"""The look of each effect."""

# ruff: noqa: RUF009 (a colour is immutable, so it is a safe default)

from dataclasses import dataclass
from typing import ClassVar

from . import _style_structs
from ._abi import lib
from ._color import ColorField
from ._style_base import Style

PUDDLE_PRESETS: tuple[str, ...] = (
    "classic",
    "deep",
    "ember",
    "frost",
    "calm",
    "pixel",
)


@dataclass(frozen=True, kw_only=True)
class VignetteStyle(Style):
    """The look of the vignette. Vary one with `dataclasses.replace`.

    Attributes:
        dither: Hides banding with a fixed pattern of pixel position, which never moves a channel by more than one
            level.
        color: The colour that the edges fade to. Its alpha is ignored.
        center_x: The centre, as a fraction of the target's width, from the left. From -4 to 5; 0.5 by default.
        center_y: The centre, as a fraction of the target's height, from the top. From -4 to 5; 0.5 by default.
        inner_radius: Where the shade begins, as a fraction of the shorter edge. From 0 to 16; 0.2 by default.
        outer_radius: Where the shade reaches the opacity, as a fraction of the half-diagonal. If that is not past
            the inner radius, there is a hard edge at the inner radius. From 0 to 16; 1 by default.
        roundness: From ellipses of the target's aspect at 0 to circles at 1. The corners keep their distance. From
            0 to 1; 1 by default.
        smoothness: From a linear ramp at 0 to smoothstep at 1. From 0 to 1; 0 by default.
    """

    dither: bool = False
    color: ColorField = ColorField(0.0, 0.0, 0.0, 1.0)
    center_x: float = 0.5
    center_y: float = 0.5
    inner_radius: float = 0.2
    outer_radius: float = 1.0
    roundness: float = 1.0
    smoothness: float = 0.0

    _struct = _style_structs.PvVignetteStyle
    _parse = lib.pv_parse_vignette_style
    _format = lib.pv_format_vignette_style
    _flags: ClassVar[dict[str, int]] = {
        "dither": _style_structs.PV_VIGNETTE_DITHER,
    }


@dataclass(frozen=True, kw_only=True)
class PuddleStyle(Style):
    """The look of the puddles. An alpha of 0 turns a decoration off. Vary one with `dataclasses.replace`.

    Attributes:
        merge_rims: Draws only the outline of each group's union, in place of a full ring for each member. No ring,
            glow, shadow or arc shows where it lies inside another member, and coincident members keep one rim.
        halo: The light that fades outwards from a puddle.
        glow: The wide, pulsing ring of light.
        edge: The crisp ring.
        arc: The electric arcs.
        nebula_base: The dark behind the clouds. Changing it repaints the nebula. Its alpha is ignored.
        nebula_primary: The first colour of cloud, and of bright cores. Changing it repaints the nebula. Its alpha
            is ignored.
        nebula_secondary: The second, dimmer colour of cloud. Changing it repaints the nebula. Its alpha is ignored.
        nebula_accent: The third colour of cloud, and of bright cores. Changing it repaints the nebula. Its alpha is
            ignored.
        nebula_seed: Places the clouds and stars. Changing it repaints the nebula. From 0 to 4294967295; 24301 by
            default.
        arcs_per_member: How many arcs a member has at once. With an arc limit, how many a circle of that radius
            has. From 0 to 64; 4 by default.
        halo_reach: Where the halo ends, in radii from the centre. From 1 to 4; 1.35 by default.
        glow_width: The glow's width at the height of its pulse, in view units. From 0 to 256; 8 by default.
        edge_width: The crisp ring's width, in view units. From 0 to 256; 2 by default.
        arc_width: An arc's width, in view units. From 0 to 256; 1.5 by default.
        pulse_depth: How far the glow pulses: its width is scaled by 1 - depth + depth * sin(2.4 * time * pulse
            speed). From 0 to 0.5; 0.15 by default.
        ripple_alpha: The strength of the second layer of the nebula or the picture, which drifts against the first.
            From 0 to 1; 0.35 by default.
        pixelated: Pixel art: no anti-aliasing and no filtering. Changing it repaints a nebula that has detail.
        glow_softness: From a flat band at 0 to light that falls off smoothly, around the arcs too, at 1. From 0 to
            1; 0 by default.
        halo_tint: From added light at 0, which turns white on snow, to colour laid over the ground at 1. From 0 to
            1; 0 by default.
        halo_limit: The halo's greatest width, in view units; 0 is no limit. From 0 to 1024; 0 by default.
        arc_limit: An arc's greatest length, in view units; 0 is no limit. With one, arcs hug the rim, crackle at
            one size on any circle, are as dense on a lake as on a puddle, and differ between members that share a seed.
            From 0 to 1024; 0 by default.
        shadow: A shade inside the outline, which gives the window depth.
        shadow_width: How far the shadow reaches inwards, in view units. In a small puddle it is narrower. From 0 to
            256; 0 by default.
        nebula_detail: From the classic round clouds at 0 to filaments, dust and stars of several sizes at 1. Above
            0 the second layer is mixed in rather than added, so a pale palette does not clip to white. Changing it
            repaints the nebula. From 0 to 1; 0 by default.
        nebula_scale: View units a texel, of the nebula or the picture. From 0.125 to 16; 1 by default.
        parallax: From fixed to the screen at 0 to fixed to the world at 1. What is seen through the window follows
            the camera's position by this share, and grows by the zoom to this power about the view's centre. It never
            turns. From 0 to 1; 0 by default.
        drift_speed: Multiplies the speed at which the nebula or the picture drifts; 0 is still. From 0 to 16; 1 by
            default.
        flicker_speed: Multiplies the rate at which the arcs jump, which is 20 times a second at 1; 0 is still. From
            0 to 16; 1 by default.
        pulse_speed: Multiplies the speed of the glow's pulse; 0 is still. From 0 to 16; 1 by default.
        fade_in_radius: Below this radius, in view units, a member's rim is fainter, so that one that grows from
            nothing is no bright dot. From 0 to 256; 0 by default.
    """

    merge_rims: bool = False
    halo: ColorField = ColorField(0.54901963, 0.27450982, 1.0, 0.45)
    glow: ColorField = ColorField(0.627451, 0.3529412, 1.0, 0.4)
    edge: ColorField = ColorField(0.87058824, 0.76862746, 1.0, 0.95)
    arc: ColorField = ColorField(0.74509805, 0.84313726, 1.0, 0.9)
    nebula_base: ColorField = ColorField(0.019607844, 0.015686275, 0.0627451, 1.0)
    nebula_primary: ColorField = ColorField(0.30588236, 0.20392157, 0.74509805, 1.0)
    nebula_secondary: ColorField = ColorField(0.0627451, 0.14901961, 0.47843137, 1.0)
    nebula_accent: ColorField = ColorField(0.5176471, 0.101960786, 0.34509805, 1.0)
    nebula_seed: int = 24301
    arcs_per_member: int = 4
    halo_reach: float = 1.35
    glow_width: float = 8.0
    edge_width: float = 2.0
    arc_width: float = 1.5
    pulse_depth: float = 0.15
    ripple_alpha: float = 0.35
    pixelated: bool = False
    glow_softness: float = 0.0
    halo_tint: float = 0.0
    halo_limit: float = 0.0
    arc_limit: float = 0.0
    shadow: ColorField = ColorField(0.0, 0.0, 0.0, 0.0)
    shadow_width: float = 0.0
    nebula_detail: float = 0.0
    nebula_scale: float = 1.0
    parallax: float = 0.0
    drift_speed: float = 1.0
    flicker_speed: float = 1.0
    pulse_speed: float = 1.0
    fade_in_radius: float = 0.0

    _struct = _style_structs.PvPuddleStyle
    _parse = lib.pv_parse_puddle_style
    _format = lib.pv_format_puddle_style
    _flags: ClassVar[dict[str, int]] = {
        "merge_rims": _style_structs.PV_PUDDLE_MERGE_RIMS,
        "pixelated": _style_structs.PV_PUDDLE_PIXELATED,
    }
