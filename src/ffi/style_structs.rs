//! The styles' C structs. Generated from `src/style/fields.rs` by `PV_BLESS=1 cargo test --test generated`.

use super::check::PvColor;

/// `PvPuddleStyle.flags`: Draws only the outline of each group's union, in place of a full ring for each member. No
/// ring, glow, shadow or arc shows where it lies inside another member, and coincident members keep one rim.
pub const PV_PUDDLE_MERGE_RIMS: u32 = 1;

/// `PvPuddleStyle.flags`: Pixel art: no anti-aliasing and no filtering. Changing it repaints a nebula that has detail.
pub const PV_PUDDLE_PIXELATED: u32 = 2;

/// The look of the puddles. An alpha of 0 turns a decoration off. Get it or parse it, change it, and set it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PvPuddleStyle {
    /// `sizeof(PvPuddleStyle)`.
    pub struct_size: u32,
    /// Any of `PV_PUDDLE_MERGE_RIMS` and `PV_PUDDLE_PIXELATED`; none by default.
    pub flags: u32,
    /// The light that fades outwards from a puddle.
    pub halo: PvColor,
    /// The wide, pulsing ring of light.
    pub glow: PvColor,
    /// The crisp ring.
    pub edge: PvColor,
    /// The electric arcs.
    pub arc: PvColor,
    /// The dark behind the clouds. Changing it repaints the nebula. Its alpha is ignored.
    pub nebula_base: PvColor,
    /// The first colour of cloud, and of bright cores. Changing it repaints the nebula. Its alpha is ignored.
    pub nebula_primary: PvColor,
    /// The second, dimmer colour of cloud. Changing it repaints the nebula. Its alpha is ignored.
    pub nebula_secondary: PvColor,
    /// The third colour of cloud, and of bright cores. Changing it repaints the nebula. Its alpha is ignored.
    pub nebula_accent: PvColor,
    /// Places the clouds and stars. Changing it repaints the nebula. From 0 to 4294967295; 24301 by default.
    pub nebula_seed: u32,
    /// How many arcs a member has at once. With an arc limit, how many a circle of that radius has. From 0 to 64; 4 by
    /// default.
    pub arcs_per_member: u32,
    /// Where the halo ends, in radii from the centre. From 1 to 4; 1.35 by default.
    pub halo_reach: f32,
    /// The glow's width at the height of its pulse, in view units. From 0 to 256; 8 by default.
    pub glow_width: f32,
    /// The crisp ring's width, in view units. From 0 to 256; 2 by default.
    pub edge_width: f32,
    /// An arc's width, in view units. From 0 to 256; 1.5 by default.
    pub arc_width: f32,
    /// How far the glow pulses: its width is scaled by 1 - depth + depth * sin(2.4 * time * pulse speed). From 0 to
    /// 0.5; 0.15 by default.
    pub pulse_depth: f32,
    /// The strength of the second layer of the nebula or the picture, which drifts against the first. From 0 to 1; 0.35
    /// by default.
    pub ripple_alpha: f32,
    /// From a flat band at 0 to light that falls off smoothly, around the arcs too, at 1. From 0 to 1; 0 by default.
    pub glow_softness: f32,
    /// From added light at 0, which turns white on snow, to colour laid over the ground at 1. From 0 to 1; 0 by
    /// default.
    pub halo_tint: f32,
    /// The halo's greatest width, in view units; 0 is no limit. From 0 to 1024; 0 by default.
    pub halo_limit: f32,
    /// An arc's greatest length, in view units; 0 is no limit. With one, arcs hug the rim, crackle at one size on any
    /// circle, are as dense on a lake as on a puddle, and differ between members that share a seed. From 0 to 1024; 0
    /// by default.
    pub arc_limit: f32,
    /// A shade inside the outline, which gives the window depth.
    pub shadow: PvColor,
    /// How far the shadow reaches inwards, in view units. In a small puddle it is narrower. From 0 to 256; 0 by
    /// default.
    pub shadow_width: f32,
    /// From the classic round clouds at 0 to filaments, dust and stars of several sizes at 1. Above 0 the second layer
    /// is mixed in rather than added, so a pale palette does not clip to white. Changing it repaints the nebula. From 0
    /// to 1; 0 by default.
    pub nebula_detail: f32,
    /// `nebula_scale` minus one. `nebula_scale`: View units a texel, of the nebula or the picture. From 0.125 to 16; 1
    /// by default.
    pub nebula_scale_minus_one: f32,
    /// From fixed to the screen at 0 to fixed to the world at 1. What is seen through the window follows the camera's
    /// position by this share, and grows by the zoom to this power about the view's centre. It never turns. From 0 to
    /// 1; 0 by default.
    pub parallax: f32,
    /// `drift_speed` minus one. `drift_speed`: Multiplies the speed at which the nebula or the picture drifts; 0 is
    /// still. From 0 to 16; 1 by default.
    pub drift_speed_minus_one: f32,
    /// `flicker_speed` minus one. `flicker_speed`: Multiplies the rate at which the arcs jump, which is 20 times a
    /// second at 1; 0 is still. From 0 to 16; 1 by default.
    pub flicker_speed_minus_one: f32,
    /// `pulse_speed` minus one. `pulse_speed`: Multiplies the speed of the glow's pulse; 0 is still. From 0 to 16; 1 by
    /// default.
    pub pulse_speed_minus_one: f32,
    /// Below this radius, in view units, a member's rim is fainter, so that one that grows from nothing is no bright
    /// dot. From 0 to 256; 0 by default.
    pub fade_in_radius: f32,
}

/// `PvVignetteStyle.flags`: Hides banding with a fixed pattern of pixel position, which never moves a channel by more
/// than one level.
pub const PV_VIGNETTE_DITHER: u32 = 1;

/// The look of the vignette. Get it or parse it, change it, and set it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PvVignetteStyle {
    /// `sizeof(PvVignetteStyle)`.
    pub struct_size: u32,
    /// Any of `PV_VIGNETTE_DITHER`; none by default.
    pub flags: u32,
    /// The colour that the edges fade to. Its alpha is ignored.
    pub color: PvColor,
    /// The centre, as a fraction of the target's width, from the left. From -4 to 5; 0.5 by default.
    pub center_x: f32,
    /// The centre, as a fraction of the target's height, from the top. From -4 to 5; 0.5 by default.
    pub center_y: f32,
    /// Where the shade begins, as a fraction of the shorter edge. From 0 to 16; 0.2 by default.
    pub inner_radius: f32,
    /// Where the shade reaches the opacity, as a fraction of the half-diagonal. If that is not past the inner radius,
    /// there is a hard edge at the inner radius. From 0 to 16; 1 by default.
    pub outer_radius: f32,
    /// From ellipses of the target's aspect at 0 to circles at 1. The corners keep their distance. From 0 to 1; 1 by
    /// default.
    pub roundness: f32,
    /// From a linear ramp at 0 to smoothstep at 1. From 0 to 1; 0 by default.
    pub smoothness: f32,
}
