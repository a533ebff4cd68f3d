//! The library's two styles as resources. Defaults come from the library, and it checks the ranges.

use godot::prelude::*;
use puddle_vignette::ffi::{PV_PUDDLE_MERGE_RIMS, PV_VIGNETTE_DITHER, PvColor, PvPuddleStyle, PvVignetteStyle};

use crate::library::Renderer;

fn to_godot(PvColor { r, g, b, a }: PvColor) -> Color {
    Color { r, g, b, a }
}

fn to_library(Color { r, g, b, a }: Color) -> PvColor {
    PvColor { r, g, b, a }
}

/// The look of the puddles in a [WarpPuddleLayer2D].
///
/// Widths are in the viewport's pixels before any stretch, and do not change with the camera's zoom. A change to a
/// `nebula_` property paints the nebula again, which is too slow to animate; all the others are free to change.
#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct WarpPuddleStyle {
    /// Draws only the outline of each group, in place of a full ring for each puddle.
    #[export]
    merge_rims: bool,
    /// The strength of the second layer of nebula, which drifts against the first.
    #[export(range = (0.0, 1.0, 0.01))]
    ripple_alpha: f32,

    /// The light around a puddle. Alpha 0 turns it off.
    #[export_group(name = "Halo", prefix = "halo_")]
    #[export]
    halo_color: Color,
    /// How far the halo reaches from the centre, in radii.
    #[export(range = (1.0, 4.0, 0.01))]
    halo_reach: f32,

    /// The soft ring on the rim. Alpha 0 turns it off.
    #[export_group(name = "Glow", prefix = "glow_")]
    #[export]
    glow_color: Color,
    /// The glow's width at the height of its pulse.
    #[export(range = (0.0, 256.0, 0.1, suffix = "px"))]
    glow_width: f32,
    /// How much the glow narrows as it pulses. At 0 it is steady.
    #[export(range = (0.0, 0.5, 0.01))]
    pulse_depth: f32,

    /// The sharp ring on the rim. Alpha 0 turns it off.
    #[export_group(name = "Edge", prefix = "edge_")]
    #[export]
    edge_color: Color,
    /// The sharp ring's width.
    #[export(range = (0.0, 256.0, 0.1, suffix = "px"))]
    edge_width: f32,

    /// The sparks along the rim. Alpha 0 turns them off.
    #[export_group(name = "Arcs", prefix = "arc_")]
    #[export]
    arc_color: Color,
    /// The width of a spark.
    #[export(range = (0.0, 256.0, 0.1, suffix = "px"))]
    arc_width: f32,
    /// The number of sparks on each puddle.
    #[export(range = (0.0, 64.0, 1.0))]
    arcs_per_member: i64,

    /// The dark behind the clouds.
    #[export_group(name = "Nebula", prefix = "nebula_")]
    #[export(color_no_alpha)]
    nebula_base: Color,
    /// The first colour of cloud.
    #[export(color_no_alpha)]
    nebula_primary: Color,
    /// The second colour of cloud.
    #[export(color_no_alpha)]
    nebula_secondary: Color,
    /// The third colour of cloud.
    #[export(color_no_alpha)]
    nebula_accent: Color,
    /// Picks the places of the clouds and stars. Only the lowest 32 bits count.
    #[export]
    nebula_seed: i64,
}

#[godot_api]
impl IResource for WarpPuddleStyle {
    fn init(_: Base<Resource>) -> Self {
        let style = Renderer::shared().puddle_style();
        Self {
            merge_rims: style.flags & PV_PUDDLE_MERGE_RIMS != 0,
            ripple_alpha: style.ripple_alpha,
            halo_color: to_godot(style.halo),
            halo_reach: style.halo_reach,
            glow_color: to_godot(style.glow),
            glow_width: style.glow_width,
            pulse_depth: style.pulse_depth,
            edge_color: to_godot(style.edge),
            edge_width: style.edge_width,
            arc_color: to_godot(style.arc),
            arc_width: style.arc_width,
            arcs_per_member: style.arcs_per_member.into(),
            nebula_base: to_godot(style.nebula_base),
            nebula_primary: to_godot(style.nebula_primary),
            nebula_secondary: to_godot(style.nebula_secondary),
            nebula_accent: to_godot(style.nebula_accent),
            nebula_seed: style.nebula_seed.into(),
        }
    }
}

impl WarpPuddleStyle {
    pub fn raw(&self) -> PvPuddleStyle {
        PvPuddleStyle {
            struct_size: size_of::<PvPuddleStyle>() as u32,
            flags: if self.merge_rims { PV_PUDDLE_MERGE_RIMS } else { 0 },
            halo: to_library(self.halo_color),
            glow: to_library(self.glow_color),
            edge: to_library(self.edge_color),
            arc: to_library(self.arc_color),
            nebula_base: to_library(self.nebula_base),
            nebula_primary: to_library(self.nebula_primary),
            nebula_secondary: to_library(self.nebula_secondary),
            nebula_accent: to_library(self.nebula_accent),
            nebula_seed: self.nebula_seed as u32,
            arcs_per_member: self.arcs_per_member.try_into().unwrap_or(u32::MAX),
            halo_reach: self.halo_reach,
            glow_width: self.glow_width,
            edge_width: self.edge_width,
            arc_width: self.arc_width,
            pulse_depth: self.pulse_depth,
            ripple_alpha: self.ripple_alpha,
        }
    }
}

/// The colour and shape of a [Vignette2D].
#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct VignetteStyle {
    /// The colour that the edges fade to.
    #[export(color_no_alpha)]
    color: Color,
    /// The middle of the clear area, from (0, 0) at the viewport's top left to (1, 1) at its bottom right. Each part
    /// may be from -4 to 5.
    #[export]
    center: Vector2,
    /// Where the shade begins, as a share of the viewport's shorter edge, up to 16.
    #[export(range = (0.0, 1.0, 0.01, or_greater))]
    inner_radius: f32,
    /// Where the shade is full, as a share of half the viewport's diagonal, up to 16.
    #[export(range = (0.0, 2.0, 0.01, or_greater))]
    outer_radius: f32,
    /// From an ellipse of the viewport's shape at 0 to a circle at 1.
    #[export(range = (0.0, 1.0, 0.01))]
    roundness: f32,
    /// From a straight ramp at 0 to one that eases in and out at 1.
    #[export(range = (0.0, 1.0, 0.01))]
    smoothness: f32,
    /// Hides banding with a fixed pattern of noise.
    #[export]
    dither: bool,
}

#[godot_api]
impl IResource for VignetteStyle {
    fn init(_: Base<Resource>) -> Self {
        let style = Renderer::shared().vignette_style();
        Self {
            color: to_godot(style.color).with_alpha(1.0),
            center: Vector2::new(style.center_x, style.center_y),
            inner_radius: style.inner_radius,
            outer_radius: style.outer_radius,
            roundness: style.roundness,
            smoothness: style.smoothness,
            dither: style.flags & PV_VIGNETTE_DITHER != 0,
        }
    }
}

impl VignetteStyle {
    pub fn raw(&self) -> PvVignetteStyle {
        PvVignetteStyle {
            struct_size: size_of::<PvVignetteStyle>() as u32,
            flags: if self.dither { PV_VIGNETTE_DITHER } else { 0 },
            color: to_library(self.color),
            center_x: self.center.x,
            center_y: self.center.y,
            inner_radius: self.inner_radius,
            outer_radius: self.outer_radius,
            roundness: self.roundness,
            smoothness: self.smoothness,
        }
    }
}
